#include "bake/src/scope.h"

#include "bake/src/config.h"

/* The first tile whose centre is not before a coordinate. */
static int32_t first_tile_from(float coordinate, double width)
{
    return pwk_round_up(pwk_clamp_real((double)coordinate / width - 0.5, -PWK_GRID_LIMIT, PWK_GRID_LIMIT));
}

pwk_scope pwk_scope_of(const pwk_bake_config *config)
{
    const pwk_bounds *region = config->region;
    if (!region) {
        return (pwk_scope){PWK_EVERYWHERE, config->shard};
    }
    const double width = (double)pwk_config_of_profile(config, 0).cell_size * config->tile_size;
    return (pwk_scope){{first_tile_from(region->min.x, width), first_tile_from(region->min.z, width),
                        first_tile_from(region->max.x, width) - 1, first_tile_from(region->max.z, width) - 1},
                       config->shard};
}

/* Steps of irrational fractions of a turn, 1 / p and 1 / p^2 for the root of p^3 = p + 1, spread any patch of
 * tiles evenly. So each shard gets its share of every town, and needs no map of the level to know it. */
static uint32_t shard_at(int32_t x, int32_t z, uint32_t count)
{
    const uint32_t turn = (uint32_t)x * 3242174889u + (uint32_t)z * 2447445414u;
    return (uint32_t)((uint64_t)turn * count >> 32);
}

bool pwk_scope_holds(const pwk_scope *scope, int32_t x, int32_t z)
{
    return pwk_rectangle_holds(scope->region, x, z) &&
           shard_at(x, z, scope->shard.count) == scope->shard.index;
}

bool pwk_scope_meets(const pwk_scope *scope, pwk_rectangle tiles)
{
    tiles = pwk_rectangle_overlap(tiles, scope->region);
    for (int32_t z = tiles.first_z; z <= tiles.last_z; z++) {
        for (int32_t x = tiles.first_x; x <= tiles.last_x; x++) {
            if (pwk_scope_holds(scope, x, z)) {
                return true;
            }
        }
    }
    return false;
}
