/* Whole files in and out, and parts of large ones. */
#ifndef POLYWALK_FILE_H
#define POLYWALK_FILE_H

#include <polywalk/tiles.h>

#include <stddef.h>

typedef struct pwk_file_bytes {
    char *data; /* Aligned like malloc, and followed by a zero byte. */
    size_t size;
} pwk_file_bytes;

/* Reads a file or a pipe to its end. On failure `bytes` is left empty, and freeing that is harmless. */
PWK_API pwk_status pwk_file_read(const char *path, pwk_file_bytes *bytes, pwk_error *error);
PWK_API void pwk_file_bytes_free(pwk_file_bytes *bytes);

/* The file appears whole or not at all: a failure or a kill leaves an earlier one as it was. */
PWK_API pwk_status pwk_file_write(const char *path, const void *data, size_t size, pwk_error *error);

/* Opens a regular file for pwk_catalogue_create. Any number of threads may read at once. The reader goes on
 * seeing the same bytes if pwk_file_write replaces the file. On failure it is left empty. */
PWK_API pwk_status pwk_file_open_reader(const char *path, pwk_reader *reader, pwk_error *error);

/* Empties a reader that pwk_file_open_reader filled; harmless on an empty one. */
PWK_API void pwk_file_close_reader(pwk_reader *reader);

#endif
