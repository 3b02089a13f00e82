/* The queries that snap a point to the mesh, and the height of the ground. */
#include "query/src/query.h"

static pwk_status snap_by(const pwk_query *query, pwk_vec3 point, const pwk_snap_rules *rules,
                          pwk_location *nearest)
{
    PWK_TRY(nearest ? pwk_check_point(point) : PWK_ERROR_ARGUMENT);
    const pwk_spot spot = pwk_snap(query->mesh, point, rules);
    *nearest = spot.polygon == PWK_NONE ? (pwk_location){.point = point} : pwk_location_of(query->mesh, spot);
    return spot.polygon == PWK_NONE ? PWK_OFF_MESH : PWK_OK;
}

pwk_status pwk_find_nearest(pwk_query *query, pwk_vec3 point, const pwk_query_options *options,
                            pwk_location *nearest)
{
    pwk_query_options chosen;
    pwk_access access;
    PWK_TRY(pwk_resolve_options(query, options, &chosen, &access));
    const pwk_snap_rules rules = pwk_snap_rules_from(&chosen, &access);
    return snap_by(query, point, &rules, nearest);
}

pwk_status pwk_find_ground_below(pwk_query *query, pwk_vec3 point, float max_drop, const pwk_filter *filter,
                                 pwk_location *ground)
{
    pwk_access access;
    PWK_TRY(query && max_drop >= 0 ? pwk_access_from(query->mesh, filter, &access) : PWK_ERROR_ARGUMENT);
    /* A point that came from the mesh may have been rounded to just under it. */
    const double rounding =
        8 * query->mesh->tolerance * query->mesh->cell_size + fabs((double)point.y) / (1 << 20);
    const pwk_snap_rules rules = {.up = rounding, .down = (double)max_drop + rounding, .access = &access};
    return snap_by(query, point, &rules, ground);
}

typedef struct island_choice {
    const pwk_mesh *mesh;
    uint32_t island;
} island_choice;

static bool is_on_island(const void *context, uint32_t polygon)
{
    const island_choice *choice = context;
    return pwk_island_of(choice->mesh, polygon)->number == choice->island;
}

pwk_status pwk_find_nearest_on_island(pwk_query *query, pwk_vec3 point, uint32_t island,
                                      const pwk_filter *filter, pwk_location *nearest)
{
    pwk_access access;
    PWK_TRY(query && island < query->mesh->info.island_count ? pwk_access_from(query->mesh, filter, &access)
                                                             : PWK_ERROR_ARGUMENT);
    const island_choice choice = {query->mesh, island};
    const pwk_snap_rules rules = {HUGE_VAL, HUGE_VAL, HUGE_VAL, &access, is_on_island, &choice, false};
    return snap_by(query, point, &rules, nearest);
}

pwk_status pwk_find_height(pwk_query *query, pwk_polygon_id polygon, pwk_vec3 point, float *height)
{
    pwk_spot spot;
    PWK_TRY(query && height ? pwk_spot_of(query->mesh, (pwk_location){point, polygon}, &spot)
                            : PWK_ERROR_ARGUMENT);
    if (pwk_distance(spot.at, pwk_to_cells(query->mesh, point)) > 8 * query->mesh->tolerance) {
        return PWK_OFF_MESH;
    }
    *height = (float)pwk_ground_height(query->mesh, spot.polygon, spot.at);
    return PWK_OK;
}
