/* The queries that snap a point to the mesh, and the height of the ground. */
#include "query/src/clearance/snap_disc.h"
#include "query/src/mesh/polygon.h"
#include "query/src/query.h"

static pwk_status snap_by(pwk_query *query, pwk_vec3 point, const pwk_snap_rules *rules,
                          pwk_location *nearest)
{
    if (!nearest) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(pwk_check_point(point));
    pwk_mesh_position position = pwk_snap(query->mesh, point, rules);
    if (pwk_is_wide(rules->filter)) {
        PWK_TRY(pwk_snap_disc(&query->discs, point, rules, &position));
    }
    if (position.polygon == PWK_NONE) {
        *nearest = (pwk_location){.point = point};
        return PWK_OFF_MESH;
    }
    *nearest = pwk_location_of(query->mesh, position);
    return PWK_OK;
}

pwk_status pwk_find_nearest(pwk_query *query, pwk_vec3 point, const pwk_query_options *options,
                            pwk_location *nearest)
{
    pwk_query_options chosen;
    pwk_mesh_filter filter;
    PWK_TRY(pwk_resolve_options(query, options, &chosen, &filter));
    const pwk_snap_rules rules = pwk_snap_rules_from(&chosen, &filter);
    return snap_by(query, point, &rules, nearest);
}

pwk_status pwk_find_ground_below(pwk_query *query, pwk_vec3 point, float max_drop, const pwk_filter *filter,
                                 pwk_location *ground)
{
    pwk_mesh_filter resolved;
    if (!query || !(max_drop >= 0)) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(pwk_resolve_filter(query->mesh, filter, &resolved));
    /* A point that came from the mesh may have been rounded to just under it. */
    const double rounding =
        8 * query->mesh->tolerance * query->mesh->cell_size + fabs((double)point.y) / (1 << 20);
    const pwk_snap_rules rules = {.up = rounding, .down = (double)max_drop + rounding, .filter = &resolved};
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
    pwk_mesh_filter resolved;
    if (!query || island >= query->mesh->info.island_count) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(pwk_resolve_filter(query->mesh, filter, &resolved));
    const island_choice choice = {query->mesh, island};
    const pwk_snap_rules rules = pwk_snap_anywhere(&resolved, is_on_island, &choice);
    return snap_by(query, point, &rules, nearest);
}

pwk_status pwk_find_height(pwk_query *query, pwk_polygon_id polygon, pwk_vec3 point, float *height)
{
    pwk_mesh_position position;
    if (!query || !height) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(pwk_position_of(query->mesh, (pwk_location){point, polygon}, &position));
    if (pwk_distance(position.at, pwk_to_cells(query->mesh, point)) > 8 * query->mesh->tolerance) {
        return PWK_OFF_MESH;
    }
    *height = (float)pwk_ground_height(query->mesh, position.polygon, position.at);
    return PWK_OK;
}
