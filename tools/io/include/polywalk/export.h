/* Writes a mesh as data or as a picture, in the level's own coordinates, and a map of cells as a picture. */
#ifndef POLYWALK_EXPORT_H
#define POLYWALK_EXPORT_H

#include <polywalk/cells.h>
#include <polywalk/mesh.h>

/* Where one agent has walked, in mesh space. */
typedef struct pwk_track {
    const pwk_vec3 *points;
    uint32_t point_count;
} pwk_track;

/* Start from pwk_export_options_default(). They matter to pictures alone. */
typedef struct pwk_export_options {
    const pwk_vec3 *path_points; /* A path to draw, in mesh space. [NULL] */
    uint32_t path_point_count;
    const pwk_track *tracks; /* Drawn as thin lines of many colours. [NULL] */
    uint32_t track_count;
    uint32_t picture_size; /* Pixels along the longer side of the map, 64 to 8192. [1600] */
    pwk_mesh_view view;    /* [PWK_MESH_AREAS] */
    const char *title;     /* UTF-8; a long one ends in dots. [NULL] */
} pwk_export_options;

PWK_API pwk_export_options pwk_export_options_default(void);

/* Picks the format by the extension of `path`, in any case; another is PWK_ERROR_ARGUMENT.
 *
 *   .json  the polygons, each with its corners, portals, height triangles and area
 *   .obj   the height triangles, with a group and a material name for each area
 *   .svg   a map seen from above, with a legend beside it
 *   .png   the same map; its lettering is ASCII, with a box for any other character
 *
 * The file appears whole or not at all. `options` may be NULL. */
PWK_API pwk_status pwk_export_mesh(const pwk_mesh *mesh, const char *path, const pwk_export_options *options,
                                   pwk_error *error);

/* The same for a map of cells, as .png or .svg. It shows walls and areas, whatever the view, but no costs. */
PWK_API pwk_status pwk_export_cells(const pwk_cell_map *map, const char *path,
                                    const pwk_export_options *options, pwk_error *error);

#endif
