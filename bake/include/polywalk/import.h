/* Makes a navigation mesh without voxels: of ready polygons, which are taken as they are, of a map of cells,
 * or of another navigation mesh. The result is a .pwk file of one tile. */
#ifndef POLYWALK_IMPORT_H
#define POLYWALK_IMPORT_H

#include <polywalk/bake.h>
#include <polywalk/cells.h>

/* A closed line, in either direction. It may touch itself, but not cross itself. */
typedef struct pwk_outline {
    const uint32_t *corners; /* Indices of vertices, from 0. */
    uint32_t corner_count;   /* 3 or more. */
} pwk_outline;

/* A piece of ground, convex or not. */
typedef struct pwk_import_face {
    pwk_outline outline;
    const pwk_outline *holes; /* They may touch the outline and each other. */
    uint32_t hole_count;
    pwk_area area; /* PWK_AREA_NOT_WALKABLE leaves the face out. */
    uint32_t line; /* In the file it came from, or 0. Messages then say "face 1 (line 9)", not "faces[0]". */
} pwk_import_face;

/* Faces in mesh space, within 1e8 of zero. The arrays stay the caller's. */
typedef struct pwk_face_set {
    const pwk_vec3 *vertices;
    uint32_t vertex_count;
    const pwk_import_face *faces;
    uint32_t face_count;
    const pwk_frame *frame; /* How the vertices were derived, recorded in the file; may be NULL. */
} pwk_face_set;

/* Start from pwk_import_config_default(). Defaults are in brackets. */
typedef struct pwk_import_config {
    /* Vertex welding. A corner within both of these of another corner, or of an edge, joins it. Whatever they
     * are, so does one that is off only by the rounding of floats. */
    float weld_distance; /* World units in plan; 0 or more. [0.002] */
    float weld_height;   /* World units up or down; 0 or more. [0.01] */

    float agent_height;    /* World units. Sets how far links reach, and how points choose a storey. [2] */
    const pwk_link *links; /* Kept in the file. An end with no ground near it is an error. */
    uint32_t link_count;
    const char *area_names[PWK_AREA_COUNT]; /* Names for the user's own areas, kept in the file. */
    pwk_allocator allocator;                /* [malloc] */

    /* For pwk_import: how far the faces already lie from the walls. It becomes the baked radius. [0] */
    float agent_radius;
} pwk_import_config;

PWK_API pwk_import_config pwk_import_config_default(void);

/* Joins faces wherever they share a stretch of edge, and splits them into convex polygons. Faces with no area
 * in plan are skipped, and counted in baked->degenerate_triangles.
 *
 * PWK_ERROR_ARGUMENT names the faces at fault: one that is malformed or crosses itself, two that overlap on
 * the same storey, or an upright one that is the step between two others. `config` may be NULL for the
 * defaults. On failure `baked` is left empty. The same input gives the same bytes on any machine.
 *
 * - Faces that touch at a single point are not joined. Those on both sides of a skipped sliver are. A slit
 *   that leads to a hole is a wall only if it is wider than `weld_distance`.
 * - Both weld tolerances are raised to the rounding of the coordinates: at most 0.0006 for each 1,000
 *   units of the mesh's width or its distance from the origin.
 * - Corners are rounded in plan to a lattice, on which all tests are exact. Its step is 1/8192 of the
 *   least power of two that fits the ground into 1,024 cells: 0.12 mm on a map 1 km wide.
 * - Time is close to linear in the corners. Only the search for overlaps among thousands of long, sloping
 *   faces side by side on several storeys is quadratic. */
PWK_API pwk_status pwk_import(const pwk_face_set *faces, const pwk_import_config *config, pwk_baked *baked,
                              pwk_error *error);

/* Makes a mesh of a map of cells, for exact paths at any angle. The ground is wherever the centre of a square
 * agent, `agent_radius` from its centre to each side, keeps clear of blocked cells, of those with
 * PWK_AREA_NOT_WALKABLE and of the map's border. The radius is in world units, and may be 0. A gap must be
 * wider than the agent, so there is no way between cells that touch only at a corner.
 *
 * Polygons take the areas of their cells. The map's `costs` cannot be kept: give such cells an area, and that
 * a cost in the filter. `config` may be NULL, and its weld is not used. PWK_ERROR_EMPTY means that the agent
 * fits nowhere. On failure `baked` is left empty. The same input gives the same bytes on any machine.
 *
 * The radius is rounded up to 1/8192 of a cell; that step doubles with each doubling of the map's longer
 * side beyond 1,024 cells. */
PWK_API pwk_status pwk_import_cells(const pwk_cell_map *map, float agent_radius,
                                    const pwk_import_config *config, pwk_baked *baked, pwk_error *error);

/* ---- The polygons of another navigation mesh, with their adjacency ---- */

typedef struct pwk_joined_polygon {
    /* 3 to 32 corners, counter-clockwise. They follow those of the polygon before, with no gap. */
    uint32_t first_corner, corner_count;
    uint32_t first_triangle, triangle_count; /* Its detail mesh: 1 to 255 triangles. */
    pwk_area area;                           /* PWK_AREA_NOT_WALKABLE leaves it out, with its joins. */
} pwk_joined_polygon;

/* Makes two polygons neighbours, both ways, along the stretch that two of their edges share. */
typedef struct pwk_join {
    uint32_t polygons[2];
    uint32_t corners[2]; /* Where the edges start, as indices into the set's `corners`. */
} pwk_join;

/* In mesh space, within 1e8 of zero. The arrays stay the caller's. */
typedef struct pwk_joined_set {
    const pwk_joined_polygon *polygons;
    uint32_t polygon_count;
    const pwk_vec3 *corners;
    uint32_t corner_count;
    const pwk_vec3 *triangles; /* Three points for each. */
    uint32_t triangle_count;
    const pwk_join *joins; /* Of two that claim the same stretch of an edge, the earlier gets it. */
    uint32_t join_count;
    const pwk_link *links; /* Stored after the config's. */
    uint32_t link_count;
    float widest_gap; /* World units in plan between two edges that become a portal; 0 or more. */
    float agent_radius, max_climb; /* What the polygons were made for; only recorded in the file. */
} pwk_joined_set;

/* Imports polygons whose adjacency is given. Unlike in pwk_import, touching or overlapping means nothing.
 *
 * A polygon without area is skipped, and counted in baked->degenerate_triangles; its neighbours stay joined.
 * A join that cannot be a portal becomes an off-mesh link, and is counted in `bridge_count`, which may be
 * NULL. `config` may be NULL, and its weld is not used. On failure `baked` is left empty. */
PWK_API pwk_status pwk_import_joined(const pwk_joined_set *set, const pwk_import_config *config,
                                     pwk_baked *baked, uint32_t *bridge_count, pwk_error *error);

#endif
