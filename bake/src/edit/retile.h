/* Makes one tile from the cached voxels and the edits that lie near it. */
#ifndef POLYWALK_BAKE_EDIT_RETILE_H
#define POLYWALK_BAKE_EDIT_RETILE_H

#include "bake/src/edit/cache.h"
#include "bake/src/edit/placement.h"

/* The world without edits. It never changes, so any thread may read it. */
typedef struct pwk_base {
    pwk_plan model; /* The rules and the volumes, without a level. */
    pwk_cache cache;
    pwk_sheets_summary *summaries; /* For each entry of the cache. */
} pwk_base;

/* Counts among a placement's holders. */
typedef struct pwk_hold {
    pwk_placement *placement;
} pwk_hold;

/* All that one tile depends on, beside the base. */
typedef struct pwk_recipe {
    pwk_tile_place place;
    pwk_extent ground; /* Of the base and the pieces together. */
    pwk_hold *edits;
    uint32_t edit_count;
} pwk_recipe;

/* Whether there is ground in the tile itself, and not only in its margin. */
static inline bool pwk_makes_tile(const pwk_rules *rules, pwk_tile_place place, pwk_extent ground)
{
    return pwk_rectangles_meet(ground.cells, pwk_tile_cells(rules, place.x, place.z));
}

/* The bytes come from `results`. */
pwk_status pwk_retile(const pwk_base *base, const pwk_recipe *recipe, pwk_arena *scratch, pwk_arena *results,
                      pwk_tile_bytes *bytes);

#endif
