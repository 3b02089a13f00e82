/* Treads: the top of everything in the level that some agent could stand on, cell by cell, each with what the
 * bake made of it. They come from voxels in which nearly any triangle is ground, tile by tile as needed. */
#ifndef POLYWALK_BAKE_EXPLAIN_TREADS_H
#define POLYWALK_BAKE_EXPLAIN_TREADS_H

#include "bake/src/explain/inquiry.h"
#include "bake/src/surface.h"

/* Degrees. Anything steeper is a wall. */
#define PWK_STEEPEST_TREAD 80.0

typedef enum pwk_tread_kind {
    PWK_TREAD_WALKABLE,
    PWK_TREAD_ERODED,
    PWK_TREAD_LEDGE,
    PWK_TREAD_FORBIDDEN, /* By its area. This and those before it are the bake's floors. */
    PWK_TREAD_CRAMPED,
    PWK_TREAD_UNFIT, /* Too steep, or wound the wrong way. */
    PWK_TREAD_RIDGE  /* The top of a low wall. */
} pwk_tread_kind;

/* What a search has met on its way to a tread. */
typedef struct pwk_record {
    uint32_t cost;
    uint16_t severity; /* Of the last step. */
    uint16_t worst[4]; /* The same for the whole way: of erosion, headroom, climbing, and all else. */
} pwk_record;

typedef struct pwk_tread {
    pwk_cell cell;             /* Of the world. */
    int32_t low, top, ceiling; /* Height units. */
    uint8_t kind;
    bool is_closed;
    uint32_t parent; /* PWK_NONE at first, like the record's cost. */
    pwk_record record;
} pwk_tread;

enum {
    PWK_TREADS_IN_CHUNK = 4096
};

typedef struct pwk_tread_chunk {
    pwk_tread *treads;
} pwk_tread_chunk;

typedef struct pwk_tread_tile {
    uint32_t *firsts; /* For each column, and the end after the last. NULL until the tile is needed. */
} pwk_tread_tile;

typedef struct pwk_treads {
    const pwk_inquiry *inquiry;
    const pwk_rules *rules;
    pwk_plan *lenient;
    pwk_arena *scratch;
    pwk_table lenient_tiles, strict_tiles; /* From places to those of the two plans. */
    pwk_tread_tile *tiles;                 /* For each of the lenient plan's. */
    PWK_ARRAY(pwk_tread_chunk) chunks;     /* So that treads never move. */
    uint32_t count;
} pwk_treads;

/* Free them whether or not this succeeds. */
pwk_status pwk_treads_create(const pwk_inquiry *inquiry, pwk_treads *self);
void pwk_treads_free(pwk_treads *self);

/* From the lowest up. */
pwk_status pwk_treads_in(pwk_treads *self, pwk_cell cell, pwk_floor_range *range);

static inline pwk_tread *pwk_tread_at(const pwk_treads *self, uint32_t index)
{
    return &self->chunks.items[index / PWK_TREADS_IN_CHUNK].treads[index % PWK_TREADS_IN_CHUNK];
}

/* A floor that only erosion can have removed. */
static inline bool pwk_is_sound_tread(const pwk_tread *tread)
{
    return tread->kind <= PWK_TREAD_LEDGE;
}

static inline pwk_vec3 pwk_tread_centre(const pwk_rules *rules, const pwk_tread *tread)
{
    const double size = (double)rules->settings.cell_size;
    return (pwk_vec3){(float)((tread->cell.x + 0.5) * size),
                      (float)((tread->low + tread->top) * rules->height_unit / 2),
                      (float)((tread->cell.z + 0.5) * size)};
}

static inline pwk_cell pwk_cell_under(const pwk_rules *rules, pwk_vec3 point)
{
    const double size = (double)rules->settings.cell_size;
    const double far = 2.0 * PWK_GRID_LIMIT;
    return (pwk_cell){pwk_round_down(pwk_clamp_real((double)point.x / size, -far, far)),
                      pwk_round_down(pwk_clamp_real((double)point.z / size, -far, far))};
}

static inline pwk_cell pwk_cell_beside(pwk_cell cell, uint32_t side)
{
    return (pwk_cell){cell.x + (side == PWK_EAST) - (side == PWK_WEST),
                      cell.z + (side == PWK_SOUTH) - (side == PWK_NORTH)};
}

#endif
