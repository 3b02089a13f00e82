/* A layer as one filter sees it. */
#ifndef POLYWALK_GRID_TERRAIN_H
#define POLYWALK_GRID_TERRAIN_H

#include "query/grid/src/grid.h"

typedef struct pwk_terrain {
    const pwk_grid *grid;
    const pwk_layer *layer;
    const pwk_filter *filter;
    bool restricts; /* Whether the filter closes cells that are open in the layer. */

    /* From pwk_read_costs. */
    bool reweighs;       /* Whether the filter makes some cells dearer than others. */
    bool is_uniform;     /* Then every weight is 1. */
    double scale;        /* What a weight of 1 costs. */
    double least_weight; /* No cell has less. */
    bool has_bad_weight; /* The filter's callback has given one. */
} pwk_terrain;

/* Enough to tell where the agent may go. Weights are the layer's own. */
pwk_terrain pwk_terrain_for(const pwk_grid *grid, const pwk_layer *layer, const pwk_filter *filter);

/* Brings in the filter's costs; PWK_ERROR_COST if they are out of range. */
pwk_status pwk_read_costs(pwk_terrain *self);

/* These two take a cell that is open in the layer. */
bool pwk_filter_allows_cell(const pwk_terrain *self, pwk_cell cell);
double pwk_filtered_weight(pwk_terrain *self, pwk_cell cell);

/* The cell may lie one beyond the map. */
static inline bool pwk_can_stand(const pwk_terrain *self, pwk_cell cell)
{
    return pwk_is_open_in(self->layer, cell) && (!self->restricts || pwk_filter_allows_cell(self, cell));
}

static inline double pwk_weight_at(pwk_terrain *self, pwk_cell cell)
{
    if (self->reweighs) {
        return pwk_filtered_weight(self, cell);
    }
    return self->is_uniform ? 1 : (double)self->layer->weights[pwk_cell_index(self->grid, cell)];
}

/* The sum of weights times lengths along a line that the agent can walk, in cells. */
double pwk_line_weight(pwk_terrain *self, pwk_point from, pwk_point to);

#endif
