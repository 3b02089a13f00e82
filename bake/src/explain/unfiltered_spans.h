/* Unfiltered spans: the top of everything in the level that some agent could stand on, cell by cell, each
 * with its fate in the bake. They come from a heightfield in which nearly any triangle is ground, made tile
 * by tile as needed. */
#ifndef POLYWALK_BAKE_EXPLAIN_UNFILTERED_SPANS_H
#define POLYWALK_BAKE_EXPLAIN_UNFILTERED_SPANS_H

#include "bake/src/explain/inquiry.h"
#include "bake/src/filter/compact_heightfield.h"

typedef enum pwk_span_fate {
    PWK_FATE_WALKABLE,
    PWK_FATE_ERODED,
    PWK_FATE_LEDGE,
    PWK_FATE_FORBIDDEN, /* By its area. This and those before it are in the compact heightfield. */
    PWK_FATE_NO_HEADROOM,
    PWK_FATE_NOT_GROUND, /* Too steep, or wound the wrong way. */
    PWK_FATE_WALL_TOP    /* Of a wall lower than the agent. */
} pwk_span_fate;

/* What a search has met on its way to a span. */
typedef struct pwk_route_cost {
    uint32_t cost;
    uint16_t severity; /* Of the last step. */
    uint16_t worst[4]; /* The same for the whole way: of erosion, headroom, climbing, and all else. */
} pwk_route_cost;

typedef struct pwk_unfiltered_span {
    pwk_grid_cell cell;        /* Of the world. */
    int32_t low, top, ceiling; /* Height units. */
    uint8_t fate;              /* A pwk_span_fate. */
    bool is_closed;
    uint32_t parent; /* PWK_NONE at first, like the route's cost. */
    pwk_route_cost route;
} pwk_unfiltered_span;

enum {
    PWK_SPANS_IN_CHUNK = 4096
};

typedef struct pwk_unfiltered_chunk {
    pwk_unfiltered_span *spans;
} pwk_unfiltered_chunk;

typedef struct pwk_unfiltered_tile {
    uint32_t *firsts; /* For each column, and the end after the last. NULL until the tile is needed. */
} pwk_unfiltered_tile;

typedef struct pwk_unfiltered_field {
    const pwk_inquiry *inquiry;
    const pwk_bake_params *params;
    pwk_plan *lenient; /* With both windings, and slopes up to PWK_WALL_SLOPE. */
    pwk_arena *scratch;
    pwk_table lenient_tiles, strict_tiles;  /* From places to those of the two contexts. */
    pwk_unfiltered_tile *tiles;             /* For each of the lenient context's. */
    PWK_ARRAY(pwk_unfiltered_chunk) chunks; /* So that spans never move. */
    uint32_t count;
} pwk_unfiltered_field;

/* Free it whether or not this succeeds. */
pwk_status pwk_unfiltered_create(const pwk_inquiry *inquiry, pwk_unfiltered_field *self);
void pwk_unfiltered_free(pwk_unfiltered_field *self);

/* The spans of a column, from the lowest up. */
pwk_status pwk_unfiltered_column(pwk_unfiltered_field *self, pwk_grid_cell cell, pwk_span_range *range);

static inline pwk_unfiltered_span *pwk_unfiltered_at(const pwk_unfiltered_field *self, uint32_t index)
{
    return &self->chunks.items[index / PWK_SPANS_IN_CHUNK].spans[index % PWK_SPANS_IN_CHUNK];
}

/* A span that only erosion can have removed. */
static inline bool pwk_passed_filters(const pwk_unfiltered_span *span)
{
    return span->fate <= PWK_FATE_LEDGE;
}

static inline pwk_vec3 pwk_unfiltered_centre(const pwk_bake_params *params, const pwk_unfiltered_span *span)
{
    const double size = (double)params->settings.cell_size;
    return (pwk_vec3){(float)((span->cell.x + 0.5) * size),
                      (float)((span->low + span->top) * params->height_unit / 2),
                      (float)((span->cell.z + 0.5) * size)};
}

static inline pwk_grid_cell pwk_cell_under(const pwk_bake_params *params, pwk_vec3 point)
{
    const double size = (double)params->settings.cell_size;
    const double far = 2.0 * PWK_GRID_LIMIT;
    return (pwk_grid_cell){pwk_round_down(pwk_clamp_real((double)point.x / size, -far, far)),
                           pwk_round_down(pwk_clamp_real((double)point.z / size, -far, far))};
}

#endif
