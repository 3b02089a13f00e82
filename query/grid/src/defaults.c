#include <polywalk/grid.h>

pwk_grid_profile pwk_grid_profile_default(void)
{
    pwk_grid_profile profile = {.radius = PWK_AUTOMATIC, .areas = UINT64_MAX, .cluster_size = 32};
    for (uint32_t area = 0; area < PWK_AREA_COUNT; area++) {
        profile.costs[area] = 1;
    }
    return profile;
}

pwk_grid_config pwk_grid_config_default(void)
{
    return (pwk_grid_config){0};
}

pwk_grid_options pwk_grid_options_default(void)
{
    return (pwk_grid_options){
        .search = PWK_GRID_EXACT, .anchor = PWK_ANCHOR_CENTRE, .points = PWK_POINTS_BENDS};
}
