/* What an editor holds. */
#ifndef POLYWALK_BAKE_EDIT_EDITOR_H
#define POLYWALK_BAKE_EDIT_EDITOR_H

#include "bake/src/edit/index.h"
#include "bake/src/edit/rebuild.h"

/* A copy of what the game gave: one block from the allocator, with its arrays. */
typedef struct pwk_edit_source {
    bool is_piece;
    union {
        pwk_carver carver;
        pwk_level piece;
    };
} pwk_edit_source;

typedef struct pwk_edit {
    pwk_edit_source *source; /* NULL in a free slot. */
    pwk_placement *placement;
    pwk_pose pose;
    bool enabled;
    uint32_t generation;
    uint32_t next_free;
} pwk_edit;

struct pwk_editor {
    pwk_arena *arena; /* Holds the editor itself. */
    pwk_arena *scratch;
    pwk_base base;
    pwk_rectangle region; /* The places that it may rebuild. */

    PWK_ARRAY(pwk_edit) edits;
    uint32_t first_free;
    pwk_index carvers, pieces;  /* The enabled ones, by their slots. */
    uint64_t piece_place_count; /* Summed over the enabled pieces. */

    pwk_keys pending; /* The places to rebuild, of which one may be there more than once. */
    uint32_t taken;   /* So many, from the first, are those of the rebuild. */
    pwk_rebuild rebuild;
};

static inline const pwk_allocator *pwk_editor_allocator(const pwk_editor *editor)
{
    return &editor->base.model.config.allocator;
}

/* ---- pending.c ---- */

/* Of the base and the enabled pieces, within a place's square. */
pwk_extent pwk_ground_at(const pwk_editor *editor, pwk_tile_place place);

/* Whether an edit may change the tile at a place that has this ground without it. */
bool pwk_placement_touches(const pwk_rules *rules, const pwk_placement *placement, pwk_tile_place place,
                           pwk_extent ground);

pwk_status pwk_add_pending(pwk_editor *editor, pwk_tile_place place);

/* Adds the places that change when an edit comes or goes. `placement` may be NULL. */
pwk_status pwk_add_touched(pwk_editor *editor, const pwk_placement *placement);

/* Sorts the places that no rebuild has taken, and leaves each only once. */
void pwk_tidy_pending(pwk_editor *editor);

#endif
