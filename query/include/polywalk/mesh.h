/* A loaded navigation mesh. It is read-only, so any number of threads may use it at once. */
#ifndef POLYWALK_MESH_H
#define POLYWALK_MESH_H

#include <polywalk/draw.h>
#include <polywalk/memory.h>
#include <polywalk/settings.h>

#include <stdbool.h>

typedef struct pwk_mesh pwk_mesh;

/* Names a polygon of one mesh. A value of zero is none. */
typedef struct pwk_polygon_id {
    uint64_t value;
} pwk_polygon_id;

typedef struct pwk_load_options {
    /* Use the bytes in place, as from a read-only mapping, instead of copying them. They must be aligned
     * to 8 and outlive the mesh. [false] */
    bool borrow;
    pwk_allocator allocator; /* [malloc] */
} pwk_load_options;

PWK_API pwk_load_options pwk_load_options_default(void);

/* Validates and loads the bytes of a .pwk file. `options` may be NULL. */
PWK_API pwk_status pwk_mesh_load(const void *data, size_t size, const pwk_load_options *options,
                                 pwk_mesh **mesh, pwk_error *error);
PWK_API void pwk_mesh_destroy(pwk_mesh *mesh);

/* Hidden islands are left out of everything but `stored_polygon_count` and `byte_count`. */
typedef struct pwk_mesh_info {
    pwk_mesh_settings settings;
    pwk_frame frame;
    pwk_bounds bounds;
    uint32_t tile_count;
    uint32_t polygon_count;
    uint32_t stored_polygon_count;
    uint32_t island_count;
    double plan_area;    /* Square world units. */
    uint64_t byte_count; /* Of the file. */
} pwk_mesh_info;

/* Owned by the mesh. */
PWK_API const pwk_mesh_info *pwk_mesh_get_info(const pwk_mesh *mesh);

/* The built-in or stored name, else one like "area_17"; NULL beyond PWK_AREA_COUNT. Owned by the mesh. */
PWK_API const char *pwk_mesh_area_name(const pwk_mesh *mesh, pwk_area area);

/* Visits all polygons: start with the id zero, and stop when it comes back. */
PWK_API pwk_polygon_id pwk_mesh_next_polygon(const pwk_mesh *mesh, pwk_polygon_id previous);

typedef struct pwk_polygon_info {
    pwk_area area;
    uint32_t island; /* Below island_count; equal for polygons that can reach each other. */
    uint32_t corner_count;
    uint32_t portal_count;
    uint32_t triangle_count;
} pwk_polygon_info;

/* The part of an edge that leads into another polygon; a to b runs in the polygon's own direction. */
typedef struct pwk_portal {
    pwk_polygon_id to;
    pwk_vec3 a, b;
} pwk_portal;

/* Corners, of the polygon and of its height triangles, run counter-clockwise seen from above. */
PWK_API pwk_status pwk_mesh_get_polygon(const pwk_mesh *mesh, pwk_polygon_id polygon, pwk_polygon_info *info);
PWK_API pwk_status pwk_mesh_get_corner(const pwk_mesh *mesh, pwk_polygon_id polygon, uint32_t index,
                                       pwk_vec3 *corner);
PWK_API pwk_status pwk_mesh_get_portal(const pwk_mesh *mesh, pwk_polygon_id polygon, uint32_t index,
                                       pwk_portal *portal);
PWK_API pwk_status pwk_mesh_get_triangle(const pwk_mesh *mesh, pwk_polygon_id polygon, uint32_t index,
                                         pwk_vec3 corners[3]);

typedef enum pwk_mesh_view {
    PWK_MESH_AREAS,
    PWK_MESH_ISLANDS
} pwk_mesh_view;

/* Draws the height triangles, coloured by `view`, and all three kinds of line along the ground. */
PWK_API void pwk_draw_mesh(const pwk_mesh *mesh, pwk_mesh_view view, const pwk_drawer *drawer);

#endif
