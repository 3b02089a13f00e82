/* The cells and tiles that a convex shape covers in plan. */
#ifndef POLYWALK_BAKE_EDIT_FOOTPRINT_H
#define POLYWALK_BAKE_EDIT_FOOTPRINT_H

#include "bake/src/plan.h"

#include <polywalk/tiles.h>

/* In cells of the world. */
typedef struct pwk_segment {
    pwk_point a, b;
} pwk_segment;

/* All that lies within `radius` of a convex polygon. A cell is covered if any of its inside is, so the cells
 * of the thinnest shape still form a chain without gaps. */
typedef struct pwk_footprint {
    const pwk_segment *segments; /* The polygon's edges in any order, and any others that lie within it. */
    uint32_t segment_count;
    double radius;
    pwk_rectangle cells; /* Cut off well beyond the grid's limit. */
} pwk_footprint;

pwk_footprint pwk_footprint_of(const pwk_segment *segments, uint32_t count, double radius);

/* The bounds of the cells that are covered in some rows; empty if there are none. */
pwk_rectangle pwk_footprint_rows(const pwk_footprint *footprint, int32_t first_z, int32_t last_z);

/* All the places whose squares may hold voxels. */
static inline pwk_rectangle pwk_grid_places(const pwk_rules *rules)
{
    return pwk_places_near(rules->tile_size, (pwk_rectangle){0}, PWK_GRID_LIMIT + rules->margin);
}

/* The cells of a tile and its margin, which are all that it depends on. */
static inline pwk_rectangle pwk_place_square(const pwk_rules *rules, pwk_tile_place place)
{
    return pwk_rectangle_grown(pwk_tile_cells(rules, place.x, place.z), rules->margin);
}

static inline uint64_t pwk_place_key(pwk_tile_place place)
{
    return pwk_tile_key(place.x, place.z);
}

static inline pwk_tile_place pwk_place_of_key(uint64_t key)
{
    return (pwk_tile_place){(int32_t)((int64_t)pwk_key_index(key) + INT32_MIN),
                            (int32_t)((int64_t)pwk_key_rank(key) + INT32_MIN)};
}

static inline bool pwk_rectangles_meet(pwk_rectangle a, pwk_rectangle b)
{
    return !pwk_rectangle_is_empty(pwk_rectangle_overlap(a, b));
}

/* Empty, and no part of any union. */
static inline pwk_rectangle pwk_no_rectangle(void)
{
    return (pwk_rectangle){INT32_MAX / 2, INT32_MAX / 2, INT32_MIN / 2, INT32_MIN / 2};
}

#endif
