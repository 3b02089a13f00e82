/* The cells and tiles that a convex shape covers in plan. */
#ifndef POLYWALK_BAKE_BASE_FOOTPRINT_H
#define POLYWALK_BAKE_BASE_FOOTPRINT_H

#include "bake/src/base/grid.h"

/* All that lies within `radius` of a convex polygon. A cell is covered if any of its inside is, so the cells
 * of the thinnest shape still form a chain without gaps. */
typedef struct pwk_footprint {
    const pwk_grid_segment
        *segments; /* The polygon's edges in any order, and any others that lie within it. */
    uint32_t segment_count;
    double radius;
    pwk_rectangle cells; /* Cut off well beyond the grid's limit. */
} pwk_footprint;

pwk_footprint pwk_footprint_of(const pwk_grid_segment *segments, uint32_t count, double radius);

/* The bounds of the cells that are covered in some rows; empty if there are none. */
pwk_rectangle pwk_footprint_rows(const pwk_footprint *footprint, int32_t first_z, int32_t last_z);

#endif
