#include "common/src/keys.h"

static pwk_status grow_table(pwk_arena *arena, pwk_table *table)
{
    if (table->capacity > UINT32_MAX / 2) {
        return PWK_ERROR_MEMORY;
    }
    pwk_table grown = {.count = table->count, .capacity = table->capacity ? 2 * table->capacity : 64};
    PWK_TRY(PWK_NEW(arena, grown.slots, grown.capacity));
    memset(grown.slots, 0xFF, grown.capacity * sizeof *grown.slots);
    for (uint32_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].value != PWK_NONE) {
            *pwk_table_probe(&grown, table->slots[i].key) = table->slots[i];
        }
    }
    *table = grown;
    return PWK_OK;
}

pwk_status pwk_table_put(pwk_arena *arena, pwk_table *table, uint64_t key, uint32_t value)
{
    if (table->count >= table->capacity / 2) {
        PWK_TRY(grow_table(arena, table));
    }
    pwk_table_slot *slot = pwk_table_probe(table, key);
    table->count += slot->value == PWK_NONE;
    *slot = (pwk_table_slot){key, value};
    return PWK_OK;
}
