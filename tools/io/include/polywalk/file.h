/* Whole files in and out. */
#ifndef POLYWALK_FILE_H
#define POLYWALK_FILE_H

#include <polywalk/status.h>

#include <stddef.h>

typedef struct pwk_file_bytes {
    char *data; /* Aligned like malloc, and followed by a zero byte. */
    size_t size;
} pwk_file_bytes;

PWK_API pwk_status pwk_file_read(const char *path, pwk_file_bytes *bytes, pwk_error *error);
PWK_API void pwk_file_bytes_free(pwk_file_bytes *bytes);

/* The file appears whole or not at all: a failure or a kill leaves an earlier one as it was. */
PWK_API pwk_status pwk_file_write(const char *path, const void *data, size_t size, pwk_error *error);

#endif
