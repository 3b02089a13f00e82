/* The searches that go from cell to cell. Each takes one unit from the budget for each cell that it closes.
 * It returns PWK_OK once it has closed the goal, PWK_PARTIAL if no cell is open, or PWK_OUT_OF_BUDGET. */
#ifndef POLYWALK_GRID_ASTAR_H
#define POLYWALK_GRID_ASTAR_H

#include "query/grid/src/terrain.h"

/* The closed cell that is nearest to a point. */
typedef struct pwk_closest {
    pwk_point point;
    pwk_cell cell;
    double distance_squared;
} pwk_closest;

/* It stays in the frontier's box. `closest` may be NULL. */
pwk_status pwk_run_astar(pwk_frontier *frontier, pwk_terrain *terrain, pwk_closest *closest,
                         uint32_t *budget);

/* The box must be the whole map. A cell's parent may be far off: the way from there is diagonal and then
 * straight, or with PWK_MOVES_FOUR along the column and then along the row. */
pwk_status pwk_run_jumps(pwk_frontier *frontier, const pwk_terrain *terrain, uint32_t *budget);

/* Begins a search that has no goal, and closes all that it can reach. */
static inline pwk_status pwk_begin_flood(pwk_frontier *frontier, pwk_cell_box box, pwk_cell start)
{
    return pwk_frontier_begin(frontier, box, start, (pwk_cell){-1, -1}, 0);
}

#endif
