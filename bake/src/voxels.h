/* The voxels of one tile: for each column of cells, the ranges of height that triangles pass through. */
#ifndef POLYWALK_BAKE_VOXELS_H
#define POLYWALK_BAKE_VOXELS_H

#include "bake/src/plan.h"

/* The `low` of a column without spans; its `high` is the negative. */
#define PWK_NO_SPAN (1 << 30)

/* Spans that are this many height units apart still touch, as each was rounded. */
#define PWK_TOUCH 1

typedef struct pwk_span {
    int32_t low, high; /* Height units. */
    uint32_t older;    /* The column's next span in `shelved`, or 0. */
    int32_t area;
} pwk_span;

/* Each column's newest span lies in flat arrays, where a whole row can be merged at once. A span that
 * does not touch it takes its place, and the old one is shelved. Shelved spans may overlap and are in no
 * order; only their union has meaning, and that is the same for any order of the triangles. */
typedef struct pwk_span_layer {
    int32_t *lows, *highs;
    int32_t *areas; /* NULL where all are 0. */
    uint32_t *older;
    PWK_ARRAY(pwk_span) shelved; /* The first is no span, and ends every chain. */
} pwk_span_layer;

/* The columns of a tile that are worth keeping: those with ground, and an empty ring round them. */
typedef struct pwk_window {
    const pwk_plan *plan;
    const pwk_planned_tile *tile;
    int32_t first_x, first_z; /* Cells from the tile's corner. */
    int32_t width, depth;
} pwk_window;

struct pwk_voxels {
    pwk_window window;
    pwk_span_layer ground; /* Of triangles that pass the slope filter. */
    pwk_span_layer solid;  /* Of all others. */
};

static inline uint32_t pwk_window_column_count(const pwk_window *window)
{
    return (uint32_t)(window->width * window->depth);
}

/* x and z count from the tile's corner. */
static inline uint32_t pwk_window_column(const pwk_window *window, int32_t x, int32_t z)
{
    return (uint32_t)((z - window->first_z) * window->width + x - window->first_x);
}

static inline pwk_rectangle pwk_window_cells(const pwk_window *window)
{
    return (pwk_rectangle){window->first_x, window->first_z, window->first_x + window->width - 1,
                           window->first_z + window->depth - 1};
}

/* The window's cells that belong to the tile itself. */
static inline pwk_rectangle pwk_window_interior(const pwk_window *window)
{
    return pwk_rectangle_overlap(pwk_window_cells(window), pwk_tile_cells(&window->plan->rules, 0, 0));
}

/* Visit a column's spans with:
 * for (pwk_span span = pwk_newest_span(layer, column); pwk_is_span(span); span = pwk_older_span(layer, span))
 */
static inline pwk_span pwk_newest_span(const pwk_span_layer *layer, uint32_t column)
{
    return (pwk_span){layer->lows[column], layer->highs[column], layer->older[column],
                      layer->areas ? layer->areas[column] : 0};
}

static inline pwk_span pwk_older_span(const pwk_span_layer *layer, pwk_span span)
{
    return layer->shelved.items[span.older];
}

static inline bool pwk_is_span(pwk_span span)
{
    return span.low != PWK_NO_SPAN;
}

/* Gives a copy of the struct spans of its own, so that more can be added to it alone. */
pwk_status pwk_unshare_voxels(pwk_voxels *voxels, pwk_arena *arena);

/* The twins of rasterize.c, which fill both layers from the tile's triangles. */
pwk_status pwk_rasterize_plain(pwk_voxels *voxels, pwk_arena *arena);
pwk_status pwk_rasterize_avx2(pwk_voxels *voxels, pwk_arena *arena);

#endif
