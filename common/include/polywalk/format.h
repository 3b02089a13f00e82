/* Checking the bytes of a .pwk file without loading them. */
#ifndef POLYWALK_FORMAT_H
#define POLYWALK_FORMAT_H

#include <polywalk/status.h>

#include <stdbool.h>
#include <stddef.h>

#define PWK_FORMAT_VERSION 1

/* Whether the bytes begin like a baked mesh, whole or not. */
PWK_API bool pwk_format_recognise(const void *data, size_t size);

/* Checks every checksum, count and index, as loading does. `data` is aligned to 8 bytes. */
PWK_API pwk_status pwk_format_validate(const void *data, size_t size, pwk_error *error);

#endif
