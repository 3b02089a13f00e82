/* A loaded navigation mesh. Any number of threads may read it at once, but none while one of the
 * functions that take it without `const` runs. */
#ifndef POLYWALK_MESH_H
#define POLYWALK_MESH_H

#include <polywalk/draw.h>
#include <polywalk/memory.h>
#include <polywalk/path.h>
#include <polywalk/tiles.h>

#include <stdbool.h>

typedef struct pwk_mesh pwk_mesh;

/* Start from pwk_load_options_default(). */
typedef struct pwk_load_options {
    /* Use the bytes in place, as from a read-only mapping, instead of copying them. They must be aligned
     * to 8 and outlive the mesh. [false] */
    bool borrow;
    pwk_allocator allocator; /* [malloc] */
    const char *profile;     /* Which of the file's meshes to load. [NULL: the first] */
    /* Build the search tables at once. If not, that is left to pwk_mesh_update_tables. [true] */
    bool builds_tables;
    /* From this many polygons on, the tables include a hierarchy, which long paths in PWK_PATH_FAST follow.
     * Loading then builds that alone. [30,000] */
    uint32_t hierarchy_threshold;
} pwk_load_options;

PWK_API pwk_load_options pwk_load_options_default(void);

/* Validates and loads the bytes of a .pwk file. `options` may be NULL. */
PWK_API pwk_status pwk_mesh_load(const void *data, size_t size, const pwk_load_options *options,
                                 pwk_mesh **mesh, pwk_error *error);

/* A mesh with the settings, links and seeds of a catalogue, and no tiles yet. Of the options, which may be
 * NULL, `borrow`, `profile` and `builds_tables` do not apply. */
PWK_API pwk_status pwk_mesh_create(const pwk_catalogue *catalogue, const pwk_load_options *options,
                                   pwk_mesh **mesh, pwk_error *error);
PWK_API void pwk_mesh_destroy(pwk_mesh *mesh);

/* Hidden islands are left out of everything but `tile_count`, `stored_polygon_count` and `byte_count`. */
typedef struct pwk_mesh_info {
    pwk_mesh_settings settings;
    pwk_frame frame;
    pwk_bounds bounds;
    uint32_t tile_count;
    uint32_t polygon_count;
    uint32_t stored_polygon_count;
    uint32_t island_count;
    uint32_t link_count;
    double plan_area;    /* Square world units. */
    uint64_t byte_count; /* Of the file that it was loaded from. */
    const char *profile; /* Its name. */
} pwk_mesh_info;

/* Owned by the mesh, which keeps it up to date. */
PWK_API const pwk_mesh_info *pwk_mesh_get_info(const pwk_mesh *mesh);

/* The built-in or stored name, else one like "area_17"; NULL beyond PWK_AREA_COUNT. Owned by the mesh. */
PWK_API const char *pwk_mesh_area_name(const pwk_mesh *mesh, pwk_area area);

/* Visits all polygons: start with the id zero, and stop when zero comes back. */
PWK_API pwk_polygon_id pwk_mesh_next_polygon(const pwk_mesh *mesh, pwk_polygon_id previous);

typedef struct pwk_polygon_info {
    pwk_area area;
    uint32_t island; /* Below island_count; equal for polygons joined without links. A swap may change it. */
    uint32_t flags;  /* From pwk_mesh_set_flags. */
    uint32_t corner_count;
    uint32_t portal_count;
    uint32_t triangle_count; /* Of its height detail. */
} pwk_polygon_info;

/* The part of an edge that leads into another polygon; a to b runs in the polygon's own direction. */
typedef struct pwk_portal {
    pwk_polygon_id to;
    pwk_vec3 a, b;
} pwk_portal;

/* An index is below its count in pwk_polygon_info. Corners, of the polygon and of its height triangles, run
 * counter-clockwise seen from above. An id that names nothing gives PWK_ERROR_STALE_ID. */
PWK_API pwk_status pwk_mesh_get_polygon(const pwk_mesh *mesh, pwk_polygon_id polygon, pwk_polygon_info *info);
PWK_API pwk_status pwk_mesh_get_corner(const pwk_mesh *mesh, pwk_polygon_id polygon, uint32_t index,
                                       pwk_vec3 *corner);
PWK_API pwk_status pwk_mesh_get_portal(const pwk_mesh *mesh, pwk_polygon_id polygon, uint32_t index,
                                       pwk_portal *portal);
PWK_API pwk_status pwk_mesh_get_triangle(const pwk_mesh *mesh, pwk_polygon_id polygon, uint32_t index,
                                         pwk_vec3 corners[3]);

/* ---- Changes at run time ---- */

/* Rises with each change, so that holders of paths can tell when to check them. */
PWK_API uint64_t pwk_mesh_revision(const pwk_mesh *mesh);

/* Adds, replaces and removes tiles, all at once or not at all, and copies their bytes. Each place may come
 * once. The mesh is then what loading a file of its tiles would give, small and unseeded islands and links
 * included. The ids of polygons that were replaced or hidden go stale, and all others stay good. */
PWK_API pwk_status pwk_mesh_swap_tiles(pwk_mesh *mesh, const pwk_placed_tile *tiles, uint32_t count,
                                       pwk_error *error);

/* Adds the tiles of another file, and those of its links and seeds that are new; all or none. Its settings
 * must be the same, and its tiles' places free. `profile` may be NULL for its first. */
PWK_API pwk_status pwk_mesh_join(pwk_mesh *mesh, const void *data, size_t size, const char *profile,
                                 pwk_error *error);

/* The size is zero where there is none. The bytes last until that tile is replaced. */
PWK_API pwk_placed_tile pwk_mesh_get_tile(const pwk_mesh *mesh, pwk_tile_place place);

/* New tiles and links may be shortcuts that the search tables do not know, so searches go without them, and
 * slower, until this has rebuilt them. It does about `budget` units of work, each like a step of a search,
 * and returns PWK_OUT_OF_BUDGET if there is more to do. UINT32_MAX is no limit. */
PWK_API pwk_status pwk_mesh_update_tables(pwk_mesh *mesh, uint32_t budget);

/* Replaces a polygon's flags, which are zero at first. PWK_FLAG_CLOSED shuts a door. When its tile is
 * replaced, they pass to the polygons of the same area that take its place. */
PWK_API pwk_status pwk_mesh_set_flags(pwk_mesh *mesh, pwk_polygon_id polygon, uint32_t flags);

/* Returns PWK_OFF_MESH if an end has no ground near it. `id` may be NULL. If a swap later takes that ground
 * away, the link sleeps until it is back: its id stays good, but it is not walked, counted or visited. */
PWK_API pwk_status pwk_mesh_add_link(pwk_mesh *mesh, const pwk_link *link, pwk_link_id *id, pwk_error *error);
PWK_API pwk_status pwk_mesh_remove_link(pwk_mesh *mesh, pwk_link_id link);

/* A link starts enabled. While disabled it keeps its id, and paths do not take it. */
PWK_API pwk_status pwk_mesh_enable_link(pwk_mesh *mesh, pwk_link_id link, bool enabled);

/* Visits all links, those from the file first: start with the id zero, and stop when zero comes back. */
PWK_API pwk_link_id pwk_mesh_next_link(const pwk_mesh *mesh, pwk_link_id previous);

typedef struct pwk_link_info {
    pwk_link link;                             /* With its ends snapped and its cost resolved. */
    pwk_polygon_id start_polygon, end_polygon; /* Zero while it sleeps. */
    bool enabled;
} pwk_link_info;

/* PWK_ERROR_STALE_ID once the link is removed. */
PWK_API pwk_status pwk_mesh_get_link(const pwk_mesh *mesh, pwk_link_id link, pwk_link_info *info);

/* ---- Debug drawing ---- */

typedef enum pwk_mesh_view {
    PWK_MESH_AREAS,
    PWK_MESH_ISLANDS
} pwk_mesh_view;

/* Draws the height triangles, coloured by `view`, the lines along the ground, and the enabled links. */
PWK_API void pwk_draw_mesh(const pwk_mesh *mesh, pwk_mesh_view view, const pwk_drawer *drawer);

#endif
