/* Checking the bytes of a .pwk file without loading them. */
#ifndef POLYWALK_FORMAT_H
#define POLYWALK_FORMAT_H

#include <polywalk/settings.h>
#include <polywalk/status.h>

#include <stdbool.h>
#include <stddef.h>

/* The version of the files that this release writes. It reads all earlier ones too. */
#define PWK_FORMAT_VERSION 1

/* Whether the bytes begin like a baked mesh, whole or not. */
PWK_API bool pwk_format_recognise(const void *data, size_t size);

/* Checks every checksum, count and index, as loading does. `data` is aligned to 8 bytes. */
PWK_API pwk_status pwk_format_validate(const void *data, size_t size, pwk_error *error);

/* Lists a file's profiles in their order; the names point into `data`, which is aligned to 8 bytes. It looks
 * at no tile, so it is quick on a large file that is mapped into memory. */
PWK_API pwk_status pwk_format_list_profiles(const void *data, size_t size,
                                            pwk_profile profiles[PWK_MAX_PROFILES], uint32_t *count,
                                            pwk_error *error);

#endif
