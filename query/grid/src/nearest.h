/* Finds the nearest open cell or spot of ground to a point, in rings of blocks round it. */
#ifndef POLYWALK_GRID_NEAREST_H
#define POLYWALK_GRID_NEAREST_H

#include "query/grid/src/ground.h"

typedef struct pwk_nearest_search {
    const pwk_terrain *terrain;
    pwk_point point;
    uint32_t island;  /* The only one that counts, or PWK_NONE. */
    bool finds_spots; /* Any spot of the ground will do, not just the middle of a cell. */
    int32_t ring, visited;

    bool is_found;
    pwk_spot spot;
    double distance_squared; /* To that, or else the reach. */
} pwk_nearest_search;

/* In the layer's cells. */
pwk_nearest_search pwk_nearest_search_for(const pwk_terrain *terrain, pwk_point point, double reach);

/* Takes a unit for each block. Returns PWK_OK if it has found one, PWK_OFF_MESH or PWK_OUT_OF_BUDGET. */
pwk_status pwk_continue_nearest(pwk_nearest_search *self, uint32_t *budget);

#endif
