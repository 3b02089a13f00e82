/* A map of square cells, as tile-based games keep it. A grid is made of one (pwk_grid_create), and so is a
 * navigation mesh (pwk_import_cells).
 *
 * Columns run along x and rows along z, so a 2D point (x, y) is (x, 0, y) in mesh space. */
#ifndef POLYWALK_CELLS_H
#define POLYWALK_CELLS_H

#include <polywalk/area.h>
#include <polywalk/geometry.h>

#define PWK_MAX_MAP_SIDE 16384u     /* Columns or rows. */
#define PWK_MAX_MAP_CELLS 67108864u /* As in 8192 by 8192. */

/* Start from pwk_cell_map_default(). Each array has an entry for each cell, row by row, and may be NULL. They
 * stay the caller's. */
typedef struct pwk_cell_map {
    uint32_t columns, rows;
    const uint8_t *blocked; /* Not zero for a wall. [NULL: none] */
    const pwk_area *areas;  /* Nobody enters PWK_AREA_NOT_WALKABLE. [NULL: all PWK_AREA_WALKABLE] */
    const float *costs;     /* For each world unit walked in the cell; from 1e-6 to 1e6. [NULL: all 1] */
    float cell_size;        /* World units, or pixels; from 1e-6 to 1e6. [1] */
    pwk_vec3 origin;        /* The outer corner of the first cell. Its y is the ground's height. [0] */
} pwk_cell_map;

PWK_API pwk_cell_map pwk_cell_map_default(uint32_t columns, uint32_t rows);

#endif
