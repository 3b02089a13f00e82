#include "tools/bench/world/land.h"

#include <math.h>

#define BED_LEVEL (WATER_LEVEL - 1.5)
#define RIDGE_HEIGHT 30.0

/* ---- Chance ---- */

static int stir(int first, int second)
{
    return (int)(chance(first, second) * (1 << 24));
}

world_dice dice_for(uint32_t seed, world_feature feature, int column, int row)
{
    return (world_dice){.key = stir(stir(stir((int)seed, (int)feature), column), row)};
}

double roll_between(world_dice *dice, double low, double high)
{
    return low + (high - low) * chance(dice->key, dice->count++);
}

bool roll_chance(world_dice *dice, double probability)
{
    return roll_between(dice, 0, 1) < probability;
}

/* From -1 to 1. Each seed and feature reads another part of the same bumps, askew to hide their grid. */
static double noise(uint32_t seed, world_feature feature, plan_point place, double size)
{
    const double shift = stir((int)seed, (int)feature);
    return bumps((plan_point){0.8 * place.x + 0.6 * place.z + shift, 0.8 * place.z - 0.6 * place.x}, size);
}

/* ---- Towns and rivers ---- */

town_site town_of_district(uint32_t seed, int column, int row)
{
    /* A fixed share of the districts, so that a small world has as many towns for its size as a large one. */
    if ((column + 2 * row) % 3 != 0) {
        return (town_site){0};
    }
    world_dice dice = dice_for(seed, FEATURE_TOWNS, column, row);
    town_site site;
    site.centre.x = (column + 0.5) * DISTRICT_WIDTH + roll_between(&dice, -10, 10);
    site.centre.z = (row + 0.5) * DISTRICT_WIDTH + roll_between(&dice, -10, 10);
    site.turns = roll_between(&dice, 0, 1);
    site.blocks = roll_chance(&dice, 0.6) ? 3 : 2;
    site.is_walled = roll_chance(&dice, 0.5);
    return site;
}

/* 0 in a town, rising to 1 within its district. */
static double wildness(uint32_t seed, plan_point place)
{
    const town_site site =
        town_of_district(seed, (int)floor(place.x / DISTRICT_WIDTH), (int)floor(place.z / DISTRICT_WIDTH));
    if (site.blocks == 0) {
        return 1;
    }
    const double radius = 1.25 * site.blocks * BLOCK_WIDTH;
    return ease(distance_between(place, site.centre), (span){radius, radius + 35});
}

double river_x(uint32_t seed, int river, double z)
{
    const plan_point along = {river * RIVER_SPACING, z};
    return (river + 0.5) * RIVER_SPACING + 45 * noise(seed, FEATURE_RIVERS, along, 170) +
           8 * noise(seed, FEATURE_RIVERS, along, 55);
}

/* ---- Heights ---- */

/* Ridges wind along a contour of the noise, and are broken by passes. */
static double ridge_share(uint32_t seed, plan_point place)
{
    const double crest = ease(fabs(noise(seed, FEATURE_RIDGES, place, 300)), (span){0.07, 0});
    return crest * ease(noise(seed, FEATURE_PASSES, place, 190), (span){-0.25, -0.1});
}

static double lake_share(uint32_t seed, plan_point place)
{
    const double depth =
        noise(seed, FEATURE_LAKES, place, 210) + 0.15 * noise(seed, FEATURE_SHORES, place, 50);
    return ease(depth, (span){0.35, 0.7});
}

static double river_share(uint32_t seed, plan_point place)
{
    const double middle = river_x(seed, (int)floor(place.x / RIVER_SPACING), place.z);
    return ease(fabs(place.x - middle), (span){36, 2});
}

double land_height(uint32_t seed, plan_point place)
{
    const double wild = wildness(seed, place);
    const double rolling =
        7 + 4 * noise(seed, FEATURE_HILLS, place, 160) + 1.2 * noise(seed, FEATURE_KNOLLS, place, 40);
    const double dry = rolling + wild * RIDGE_HEIGHT * ridge_share(seed, place);
    const double wet = fmax(wild * lake_share(seed, place), river_share(seed, place));
    return dry + (BED_LEVEL - dry) * wet;
}

double forest_density(uint32_t seed, plan_point place)
{
    const double lone_trees = 0.01;
    const double forest = ease(noise(seed, FEATURE_FORESTS, place, 90), (span){0, 0.25});
    return wildness(seed, place) * (lone_trees + 0.75 * forest);
}
