#include "bake/src/edit/index.h"

enum {
    COORDINATE_BITS = 28
};

/* x and z count squares of the level's size. */
static uint64_t node_of(uint32_t level, int32_t x, int32_t z)
{
    const uint64_t mask = (1u << COORDINATE_BITS) - 1;
    return ((uint64_t)level << COORDINATE_BITS | ((uint64_t)x & mask)) << COORDINATE_BITS |
           ((uint64_t)z & mask);
}

static uint32_t level_of_node(uint64_t node)
{
    return (uint32_t)(node >> 2 * COORDINATE_BITS);
}

static uint32_t *head_of(const pwk_index *index, uint64_t node)
{
    return &index->heads[((node ^ node >> 29) * 0x9E3779B97F4A7C15u >> 32) & (index->capacity - 1)];
}

static void take_out(pwk_index *index, uint32_t item)
{
    const pwk_index_item *own = &index->items[item];
    *(own->previous == PWK_NONE ? head_of(index, own->node) : &index->items[own->previous].next) = own->next;
    if (own->next != PWK_NONE) {
        index->items[own->next].previous = own->previous;
    }
    index->level_counts[level_of_node(own->node)]--;
}

/* An item belongs to the square that holds its first corner, and reaches at most into the next ones. */
static void put_in(pwk_index *index, uint32_t item, pwk_rectangle places)
{
    uint32_t level = 0;
    while (pwk_max(places.last_x - places.first_x, places.last_z - places.first_z) > 1 << level) {
        level++;
    }
    const uint64_t node = node_of(level, pwk_divide_down(places.first_x, 1 << level),
                                  pwk_divide_down(places.first_z, 1 << level));
    uint32_t *head = head_of(index, node);
    index->items[item] = (pwk_index_item){places, node, *head, PWK_NONE};
    if (*head != PWK_NONE) {
        index->items[*head].previous = item;
    }
    *head = item;
    index->level_counts[level]++;
}

void pwk_index_set(pwk_index *index, uint32_t item, pwk_rectangle places)
{
    if (!pwk_rectangle_is_empty(index->items[item].places)) {
        take_out(index, item);
    }
    index->items[item].places = places;
    if (!pwk_rectangle_is_empty(places)) {
        put_in(index, item, places);
    }
}

pwk_status pwk_index_reserve(pwk_index *index, pwk_arena *arena, uint32_t count)
{
    if (count <= index->capacity) {
        return PWK_OK;
    }
    if (count > UINT32_MAX / 2) {
        return PWK_ERROR_MEMORY;
    }
    pwk_index grown = {.capacity = 16};
    while (grown.capacity < count) {
        grown.capacity *= 2;
    }
    PWK_TRY(PWK_NEW(arena, grown.items, grown.capacity));
    PWK_TRY(PWK_NEW(arena, grown.heads, grown.capacity));
    for (uint32_t item = 0; item < grown.capacity; item++) {
        grown.items[item].places = pwk_no_rectangle();
        grown.heads[item] = PWK_NONE;
    }
    for (uint32_t item = 0; item < index->capacity; item++) {
        pwk_index_set(&grown, item, index->items[item].places);
    }
    *index = grown;
    return PWK_OK;
}

/* Moves on to the next node that may hold something. */
static bool enter_node(pwk_index_search *search)
{
    while (search->step < 4 * PWK_INDEX_LEVELS && search->index->level_counts[search->step / 4] == 0) {
        search->step += 4;
    }
    if (search->step == 4 * PWK_INDEX_LEVELS) {
        return false;
    }
    const uint32_t level = search->step / 4;
    search->node = node_of(level, pwk_divide_down(search->place.x, 1 << level) - (search->step & 1 ? 1 : 0),
                           pwk_divide_down(search->place.z, 1 << level) - (search->step & 2 ? 1 : 0));
    search->item = *head_of(search->index, search->node);
    search->step++;
    return true;
}

bool pwk_index_next(pwk_index_search *search)
{
    const pwk_index_item *items = search->index->items;
    search->item = search->item == PWK_NONE ? PWK_NONE : items[search->item].next;
    do {
        for (; search->item != PWK_NONE; search->item = items[search->item].next) {
            const pwk_index_item *item = &items[search->item];
            if (item->node == search->node &&
                pwk_rectangle_holds(item->places, search->place.x, search->place.z)) {
                return true;
            }
        }
    } while (enter_node(search));
    return false;
}
