/* Finds the items whose rectangles hold a place. It is a loose quadtree in a hash table (Ulrich, "Loose
 * octrees", 2000): an item of any size is in just one list, so moving it takes no memory and little time. */
#ifndef POLYWALK_BAKE_EDIT_INDEX_H
#define POLYWALK_BAKE_EDIT_INDEX_H

#include "bake/src/edit/footprint.h"

/* Rectangles are less than 2 to the power of this across. */
#define PWK_INDEX_LEVELS 24

typedef struct pwk_index_item {
    pwk_rectangle places; /* Empty for an item that is in no list. */
    uint64_t node;
    uint32_t next, previous;
} pwk_index_item;

/* Zero-initialised, it is empty. */
typedef struct pwk_index {
    pwk_index_item *items;
    uint32_t *heads;
    uint32_t capacity; /* Of both; a power of two. */
    uint32_t level_counts[PWK_INDEX_LEVELS];
} pwk_index;

/* Makes room for the items below `count`. */
pwk_status pwk_index_reserve(pwk_index *index, pwk_arena *arena, uint32_t count);

/* An empty rectangle takes the item out. */
void pwk_index_set(pwk_index *index, uint32_t item, pwk_rectangle places);

/* Visit the items at a place with:
 * for (pwk_index_search search = pwk_index_find(index, place); pwk_index_next(&search);) */
typedef struct pwk_index_search {
    const pwk_index *index;
    pwk_tile_place place;
    uint32_t step; /* Four for each level. */
    uint64_t node;
    uint32_t item; /* The one found. */
} pwk_index_search;

static inline pwk_index_search pwk_index_find(const pwk_index *index, pwk_tile_place place)
{
    return (pwk_index_search){.index = index, .place = place, .item = PWK_NONE};
}

bool pwk_index_next(pwk_index_search *search);

#endif
