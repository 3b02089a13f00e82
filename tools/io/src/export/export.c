#include <polywalk/export.h>
#include <polywalk/file.h>

#include "common/src/fail.h"
#include "tools/io/src/containers.h"
#include "tools/io/src/export/formats.h"

#include <math.h>
#include <string.h>

enum {
    SMALLEST_PICTURE = 64,
    LARGEST_PICTURE = 8192
};

static const struct {
    const char *extension;
    pwk_format_writer *write;
} formats[] = {
    {".json", pwk_export_json},
    {".obj", pwk_export_obj},
    {".png", pwk_export_png},
    {".svg", pwk_export_svg},
};

pwk_export_options pwk_export_options_default(void)
{
    return (pwk_export_options){.picture_size = 1600, .view = PWK_MESH_AREAS};
}

static bool equals_in_any_case(const char *text, const char *lower_case)
{
    for (; *lower_case; text++, lower_case++) {
        const int lowered = *text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text;
        if (lowered != *lower_case) {
            return false;
        }
    }
    return *text == '\0';
}

static pwk_format_writer *find_writer(const char *path)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < sizeof formats / sizeof *formats; i++) {
        if (equals_in_any_case(extension, formats[i].extension)) {
            return formats[i].write;
        }
    }
    return NULL;
}

static pwk_status check_options(const pwk_export_options *options, pwk_error *error)
{
    if (options->picture_size < SMALLEST_PICTURE || options->picture_size > LARGEST_PICTURE) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "picture_size is %u; it must be from %d to %d",
                        options->picture_size, SMALLEST_PICTURE, LARGEST_PICTURE);
    }
    if (options->view != PWK_MESH_AREAS && options->view != PWK_MESH_ISLANDS) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT,
                        "view is %d; it must be PWK_MESH_AREAS or PWK_MESH_ISLANDS", (int)options->view);
    }
    if (options->path_point_count > 0 && !options->path_points) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "path_point_count is %u, but path_points is NULL",
                        options->path_point_count);
    }
    for (uint32_t i = 0; i < options->path_point_count; i++) {
        const pwk_vec3 point = options->path_points[i];
        if (!isfinite(point.x) || !isfinite(point.y) || !isfinite(point.z)) {
            return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "path_points[%u] is not finite", i);
        }
    }
    return PWK_OK;
}

pwk_status pwk_export_mesh(const pwk_mesh *mesh, const char *path, const pwk_export_options *options,
                           pwk_error *error)
{
    if (!mesh || !path) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "pwk_export_mesh needs a mesh and a path");
    }
    pwk_format_writer *write = find_writer(path);
    if (!write) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT,
                        "%s: unknown format; end the name in .json, .obj, .png or .svg", path);
    }
    const pwk_export_options chosen = options ? *options : pwk_export_options_default();
    PWK_TRY(check_options(&chosen, error));

    pwk_output file = {0};
    const bool whole = write(mesh, &chosen, &file) == PWK_OK && !file.out_of_memory;
    const pwk_status status =
        whole ? pwk_file_write(path, file.bytes, arrlenu(file.bytes), error) : PWK_FAIL_MEMORY(error);
    pwk_output_free(&file);
    return status;
}
