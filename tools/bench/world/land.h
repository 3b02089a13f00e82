/* The lie of the land, as functions of the place that know nothing of the world's size. */
#ifndef POLYWALK_BENCH_LAND_H
#define POLYWALK_BENCH_LAND_H

#include "data/generator/numbers.h"

#define DISTRICT_WIDTH 320.0 /* A district has at most one town. */
#define RIVER_SPACING (2 * DISTRICT_WIDTH)
#define WATER_LEVEL 0.0

/* The things that are left to chance, each apart from the others. */
typedef enum world_feature {
    FEATURE_HILLS,
    FEATURE_KNOLLS,
    FEATURE_LAKES,
    FEATURE_SHORES,
    FEATURE_RIDGES,
    FEATURE_PASSES,
    FEATURE_RIVERS,
    FEATURE_BRIDGES,
    FEATURE_FORESTS,
    FEATURE_TREES,
    FEATURE_TOWNS,
    FEATURE_HOUSES
} world_feature;

/* A stream of numbers that belongs to one thing, so that no thing depends on which others exist. */
typedef struct world_dice {
    int key, count;
} world_dice;

world_dice dice_for(uint32_t seed, world_feature feature, int column, int row);
double roll_between(world_dice *dice, double low, double high);
bool roll_chance(world_dice *dice, double probability);

/* A square of plots round a market, turned about its centre. */
typedef struct town_site {
    plan_point centre;
    double turns;
    int blocks; /* From the centre to the edge; 0 if the district has no town. */
    bool is_walled;
} town_site;

#define BLOCK_WIDTH 30.0 /* With its share of the streets. */

town_site town_of_district(uint32_t seed, int column, int row);

/* Rivers run from north to south. This is where the middle of one is. */
double river_x(uint32_t seed, int river, double z);

/* Below WATER_LEVEL in rivers and lakes. */
double land_height(uint32_t seed, plan_point place);

/* From 0 to 1: the chance that a spot for a tree has one. */
double forest_density(uint32_t seed, plan_point place);

#endif
