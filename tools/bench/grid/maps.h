/* Seeded maps of the kinds that grid planners are usually measured on. */
#ifndef POLYWALK_BENCH_MAPS_H
#define POLYWALK_BENCH_MAPS_H

#include "tools/bench/world/land.h"

#include <polywalk/cells.h>

typedef enum map_kind {
    MAP_ROOMS,
    MAP_MAZE,
    MAP_SCATTER,
    MAP_CITY,
    MAP_KIND_COUNT
} map_kind;

extern const char *const map_kind_names[MAP_KIND_COUNT];

/* Returns `side` times `side` bytes, which are not zero for walls. The caller frees them. */
uint8_t *make_walls(map_kind kind, uint32_t side, uint32_t seed);

static inline uint32_t roll_below(world_dice *dice, uint32_t limit)
{
    return (uint32_t)roll_between(dice, 0, limit);
}

#endif
