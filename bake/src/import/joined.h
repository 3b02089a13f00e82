/* Imports the polygons of another navigation mesh, which says itself what joins what. Unlike in pwk_import,
 * touching or overlapping means nothing. */
#ifndef POLYWALK_BAKE_IMPORT_JOINED_H
#define POLYWALK_BAKE_IMPORT_JOINED_H

#include "bake/src/import/web.h"

#include <polywalk/import.h>

typedef struct pwk_joined_polygon {
    uint32_t first_corner, corner_count;     /* 3 to 32, counter-clockwise. */
    uint32_t first_triangle, triangle_count; /* 1 to 255. */
    pwk_area area;                           /* PWK_AREA_NOT_WALKABLE leaves it out, with its joins. */
} pwk_joined_polygon;

/* Joins two polygons, both ways, along the stretch that the edges from these corners share. */
typedef struct pwk_join {
    uint32_t polygons[2];
    uint32_t corners[2]; /* Among all corners. */
} pwk_join;

/* The caller vouches for every index, and for coordinates within 1e8 of zero. */
typedef struct pwk_joined_set {
    PWK_ARRAY(pwk_joined_polygon) polygons;
    PWK_ARRAY(pwk_vec3) corners;
    PWK_ARRAY(pwk_web_triangle) triangles;
    PWK_ARRAY(pwk_join) joins;
    PWK_ARRAY(pwk_link) links; /* They come after the config's. */
    double widest_gap;         /* In plan, between two edges that become a portal. */
    float agent_radius, max_climb;
} pwk_joined_set;

/* A polygon without area is skipped, and counted in baked->degenerate_triangles; its neighbours stay joined.
 * A join that cannot be a portal becomes a link, and is counted in `bridge_count`. */
PWK_API pwk_status pwk_import_joined(const pwk_joined_set *set, const pwk_import_config *config,
                                     pwk_baked *baked, uint32_t *bridge_count, pwk_error *error);

#endif
