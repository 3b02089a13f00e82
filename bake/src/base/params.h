/* A config in the units of the grid, which the stages work in. It corresponds to Recast's rcConfig. */
#ifndef POLYWALK_BAKE_BASE_PARAMS_H
#define POLYWALK_BAKE_BASE_PARAMS_H

#include <polywalk/bake.h>

enum {
    PWK_MAX_RADIUS_CELLS = 250,
    PWK_MAX_SUBDIVISION = 128,
    PWK_HEIGHT_TOLERANCE = 2,   /* Height units by which a step may be too high, or a ceiling too low. */
    PWK_HEIGHT_LIMIT = 1 << 28, /* Height units from the origin; sums of a few stay within 32 bits. */
    PWK_NO_CEILING = 1 << 30
};

/* Cells. A wall can be this far from the cells that it leaves free. */
#define PWK_CELL_DIAGONAL 1.4142135623730951

typedef struct pwk_bake_params {
    pwk_mesh_settings settings;
    double height_unit;      /* World units; a power of two, so that converting is exact. */
    int32_t climb, headroom; /* Height units, with room for rounding. */
    int32_t slope_rise;      /* Height units by which the steepest ground rises across one cell. */
    double radius;           /* Cells; a whole number of lattice units. */
    double roughness;    /* Cells by which raw contours may stray, where erosion leaves the voxels' steps. */
    int32_t subdivision; /* Units of the lattice, on which all vertices lie, in one cell. */
    int32_t margin;      /* Cells round a tile that it needs to see. */
    int32_t tile_size;
} pwk_bake_params;

/* 1 if counter-clockwise triangles face outward, -1 if the others do, and 0 if there is no telling. */
static inline int32_t pwk_outward_sign(const pwk_bake_params *params)
{
    return (params->settings.winding == PWK_WINDING_CCW) - (params->settings.winding == PWK_WINDING_CW);
}

#endif
