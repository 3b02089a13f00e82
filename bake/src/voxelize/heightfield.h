/* The heightfield of one tile, whose installed name is pwk_voxels. Each column of cells has spans: the ranges
 * of height that triangles pass through. */
#ifndef POLYWALK_BAKE_VOXELIZE_HEIGHTFIELD_H
#define POLYWALK_BAKE_VOXELIZE_HEIGHTFIELD_H

#include "bake/src/base/context.h"
#include "bake/src/base/occupancy.h"

/* The `low` of a column without spans; its `high` is the negative. */
#define PWK_NO_SPAN (1 << 30)

/* Spans that are this many height units apart still merge, as each was rounded. */
#define PWK_SPAN_MERGE_GAP 1

#define PWK_SPANS_IN_PAGE 256u

typedef struct pwk_span {
    int32_t low, high; /* Height units. */
    uint32_t older;    /* The column's next span in `overflow`, or 0. */
    int32_t area;
} pwk_span;

typedef struct pwk_span_page {
    pwk_span *spans;
} pwk_span_page;

/* Each column's newest span lies in flat arrays, where a whole row can be merged at once. A span that does
 * not touch it takes its place, and the old one moves to `overflow`. Those may overlap and are in no order;
 * only their union has meaning, and that is the same for any order of the triangles. */
typedef struct pwk_span_set {
    int32_t *lows, *highs;
    int32_t *areas; /* NULL where all are 0. */
    uint32_t *older;
    struct {
        PWK_ARRAY(pwk_span_page) pages; /* One array would leave its outgrown copies behind. */
        uint32_t count;                 /* The first is a sentinel that ends every chain. */
    } overflow;
} pwk_span_set;

/* The columns of a tile that are worth keeping: those with ground, and an empty ring round them. */
typedef struct pwk_window {
    const pwk_plan *context;
    const pwk_tile_input *tile;
    int32_t first_x, first_z; /* Cells from the tile's corner. */
    int32_t width, depth;
    pwk_coarse_grid grid;
    pwk_coarse_box *boxes; /* For each triangle of the tile. Those of the ground are a cell wider, and if it
                              slopes, a step deeper. */
} pwk_window;

struct pwk_voxels {
    pwk_window window;
    pwk_span_set ground;       /* Of triangles that pass the slope filter. */
    pwk_span_set solid;        /* Of all others. */
    pwk_occupancy near_ground; /* Where those can be a step, a wall or a ceiling. The rest get no spans. */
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

/* The cell of the world at the tile's corner. */
static inline pwk_grid_cell pwk_window_origin(const pwk_window *window)
{
    const int32_t size = window->context->params.tile_size;
    return (pwk_grid_cell){window->tile->x * size, window->tile->z * size};
}

static inline pwk_rectangle pwk_window_in_world(const pwk_window *window)
{
    return pwk_rectangle_grown(window->tile->ground.cells, 1);
}

/* By its number in the tile. */
static inline pwk_grid_triangle pwk_window_triangle(const pwk_window *window, uint32_t number)
{
    return pwk_ordered_triangle(window->context, pwk_tile_triangles(window->context, window->tile)[number]);
}

/* The window's cells that belong to the tile itself. */
static inline pwk_rectangle pwk_window_interior(const pwk_window *window)
{
    return pwk_rectangle_overlap(pwk_window_cells(window), pwk_tile_cells(&window->context->params, 0, 0));
}

/* Visit a column's spans with:
 * for (pwk_span span = pwk_newest_span(set, column); pwk_is_span(span); span = pwk_older_span(set, span))
 */
static inline pwk_span pwk_newest_span(const pwk_span_set *set, uint32_t column)
{
    return (pwk_span){set->lows[column], set->highs[column], set->older[column],
                      set->areas ? set->areas[column] : 0};
}

static inline pwk_span *pwk_overflow_span(const pwk_span_set *set, uint32_t index)
{
    return &set->overflow.pages.items[index / PWK_SPANS_IN_PAGE].spans[index % PWK_SPANS_IN_PAGE];
}

static inline pwk_span pwk_older_span(const pwk_span_set *set, pwk_span span)
{
    return *pwk_overflow_span(set, span.older);
}

pwk_status pwk_add_overflow_page(pwk_span_set *set, pwk_arena *arena);

/* Makes way for another span in a column that has one. */
static inline pwk_status pwk_move_to_overflow(pwk_span_set *set, uint32_t column, pwk_arena *arena)
{
    const uint32_t index = set->overflow.count;
    if (index % PWK_SPANS_IN_PAGE == 0) {
        PWK_TRY(pwk_add_overflow_page(set, arena));
    }
    *pwk_overflow_span(set, index) = pwk_newest_span(set, column);
    set->older[column] = index;
    set->overflow.count = index + 1;
    return PWK_OK;
}

static inline bool pwk_is_span(pwk_span span)
{
    return span.low != PWK_NO_SPAN;
}

/* Without boxes. */
pwk_window pwk_window_of(const pwk_plan *context, const pwk_tile_input *tile);

pwk_status pwk_box_triangles(pwk_window *window, pwk_arena *arena);

/* Without spans, but with a map of where the ground of the window's tile will be. The window needs its boxes.
 */
pwk_status pwk_heightfield_create(pwk_window window, pwk_arena *arena, pwk_voxels **voxels);

/* Turns a shallow copy into a deep one, so that spans can be added to it alone. */
pwk_status pwk_heightfield_unshare(pwk_voxels *voxels, pwk_arena *arena);

#endif
