#define _POSIX_C_SOURCE 200809L
#include "tools/cli/files.h"

#include "tools/cli/arguments.h"

#include <polywalk/detour.h>
#include <polywalk/format.h>

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const cli_flag profile_flag = {"profile", "NAME", "Which of the mesh's agent profiles; the first by default",
                               0};

pwk_status mesh_from_bytes(const pwk_file_bytes *bytes, const char *path, const char *profile,
                           pwk_mesh **mesh, pwk_error *error)
{
    if (pwk_detour_recognise(bytes->data, bytes->size)) {
        return PWK_FAIL(error, PWK_ERROR_FORMAT,
                        "%.300s: this is Detour's file; \"polywalk import\" makes a mesh from a tile set",
                        path);
    }
    if (!pwk_format_recognise(bytes->data, bytes->size)) {
        return PWK_FAIL(error, PWK_ERROR_FORMAT,
                        "%.300s: this is not a baked mesh; \"polywalk bake\" makes one from a level", path);
    }
    pwk_load_options options = pwk_load_options_default();
    options.profile = profile;
    pwk_error cause;
    const pwk_status status = pwk_mesh_load(bytes->data, bytes->size, &options, mesh, &cause);
    return status == PWK_OK ? PWK_OK : PWK_FAIL(error, status, "%.250s: %s", path, cause.message);
}

pwk_status operand_mesh_from_bytes(cli_call *call, const pwk_file_bytes *bytes, pwk_mesh **mesh)
{
    return mesh_from_bytes(bytes, call->operand, flag_value(call, &profile_flag), mesh, &call->error);
}

pwk_status load_operand_mesh(cli_call *call, pwk_mesh **mesh)
{
    pwk_file_bytes bytes;
    PWK_TRY(pwk_file_read(call->operand, &bytes, &call->error));
    const pwk_status status = operand_mesh_from_bytes(call, &bytes, mesh);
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

const char *find_extension(const char *path, const char *const *extensions)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (const char *const *extension = extensions; dot && *extension; extension++) {
        if (pwk_name_matches(*extension, dot, strlen(dot))) {
            return *extension;
        }
    }
    return NULL;
}

pwk_status require_extension(cli_call *call, const char *path, const char *const *extensions)
{
    if (find_extension(path, extensions)) {
        return PWK_OK;
    }
    return FAIL_USAGE(call, "the output's name must end in %s, and %.250s does not",
                      pwk_list_words(extensions).text, path);
}

pwk_status refuse_misleading_name(cli_call *call, const char *path, const char *contents)
{
    static const char *const extensions[] = {".obj", ".gltf", ".glb", ".fbx", ".gset", ".json",
                                             ".map", ".scen", ".png", ".svg", NULL};
    const char *extension = find_extension(path, extensions);
    return extension
               ? FAIL_USAGE(call, "%.250s cannot end in %s, as it would hold %s", path, extension, contents)
               : PWK_OK;
}

bool names_map(const char *path)
{
    return find_extension(path, (const char *[]){".map", ".png", NULL});
}

bool has_own_frame(const pwk_config *config)
{
    const pwk_frame *frame = &pwk_config_obj_options(config)->frame;
    return frame->up != PWK_UP_Y || frame->scale != 1 || frame->origin.x != 0 || frame->origin.y != 0 ||
           frame->origin.z != 0;
}

FILE *report_stream(const char *output)
{
    struct stat file;
    return fstat(STDOUT_FILENO, &file) == 0 && !S_ISCHR(file.st_mode) && names_file(output, &file) ? stderr
                                                                                                   : stdout;
}
