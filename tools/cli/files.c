#define _POSIX_C_SOURCE 200809L
#include "tools/cli/files.h"

#include <polywalk/format.h>

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

pwk_status mesh_from_bytes(const pwk_file_bytes *bytes, const char *path, pwk_mesh **mesh, pwk_error *error)
{
    if (!pwk_format_recognise(bytes->data, bytes->size)) {
        return PWK_FAIL(error, PWK_ERROR_FORMAT,
                        "%.300s: this is not a baked mesh; \"polywalk bake\" makes one from a level", path);
    }
    pwk_error cause;
    const pwk_status status = pwk_mesh_load(bytes->data, bytes->size, NULL, mesh, &cause);
    return status == PWK_OK ? PWK_OK : PWK_FAIL(error, status, "%.250s: %s", path, cause.message);
}

pwk_status load_mesh(const char *path, pwk_mesh **mesh, pwk_error *error)
{
    pwk_file_bytes bytes;
    PWK_TRY(pwk_file_read(path, &bytes, error));
    const pwk_status status = mesh_from_bytes(&bytes, path, mesh, error);
    pwk_file_bytes_free(&bytes);
    return status;
}

static bool names_file(const char *path, const struct stat *file)
{
    struct stat named;
    return stat(path, &named) == 0 && named.st_dev == file->st_dev && named.st_ino == file->st_ino;
}

pwk_status protect_input(cli_call *call, const char *input, const char *output)
{
    struct stat file;
    if (input && output && stat(input, &file) == 0 && S_ISREG(file.st_mode) && names_file(output, &file)) {
        return FAIL_USAGE(call, "the output would replace the input, %.300s", input);
    }
    return PWK_OK;
}

pwk_status require_extension(cli_call *call, const char *path, const char *const *extensions)
{
    const char *dot = strrchr(path, '.');
    for (const char *const *extension = extensions; dot && *extension; extension++) {
        if (pwk_name_matches(*extension, dot, strlen(dot))) {
            return PWK_OK;
        }
    }
    return FAIL_USAGE(call, "the output's name must end in %s, and %.250s does not",
                      pwk_list_words(extensions).text, path);
}

FILE *report_stream(const char *output)
{
    struct stat file;
    return fstat(STDOUT_FILENO, &file) == 0 && !S_ISCHR(file.st_mode) && names_file(output, &file) ? stderr
                                                                                                   : stdout;
}
