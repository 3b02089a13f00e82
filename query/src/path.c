/* Paths: snapping, searching and straightening, in one call or apart. */
#include "query/src/query.h"

static pwk_path path_of(const pwk_query *query)
{
    const pwk_vec3 *points = query->points.items;
    double length = 0;
    for (uint32_t i = 1; i < query->points.count; i++) {
        const double rise = (double)points[i].y - (double)points[i - 1].y;
        length +=
            sqrt(pwk_distance_squared(pwk_plan_of(points[i - 1]), pwk_plan_of(points[i])) + rise * rise);
    }
    return (pwk_path){points, query->points.count, query->polygons.items, query->polygons.count,
                      (float)length};
}

static bool is_reachable(const pwk_mesh *mesh, pwk_spot start, pwk_spot goal)
{
    return goal.polygon != PWK_NONE &&
           mesh->polygons[goal.polygon].island == mesh->polygons[start.polygon].island;
}

pwk_status pwk_find_path(pwk_query *query, pwk_vec3 start, pwk_vec3 goal, const pwk_query_options *options,
                         pwk_path *path)
{
    pwk_query_options chosen;
    if (!query || !path) {
        return PWK_ERROR_ARGUMENT;
    }
    *path = (pwk_path){0};
    if (!pwk_vec3_is_finite(start) || !pwk_vec3_is_finite(goal)) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(pwk_resolve_options(options, &chosen));
    const pwk_spot from = pwk_snap(query->mesh, start, &chosen);
    if (from.polygon == PWK_NONE) {
        return PWK_OFF_MESH;
    }
    const pwk_spot snapped = pwk_snap(query->mesh, goal, &chosen);
    const bool complete = is_reachable(query->mesh, from, snapped);
    const pwk_spot to = complete ? snapped : pwk_nearest_on_island(query->mesh, goal, from);
    PWK_TRY(pwk_search_corridor(query, from, to));
    PWK_TRY(pwk_pull_string(query, from, to));
    *path = path_of(query);
    return complete ? PWK_OK : PWK_PARTIAL;
}

pwk_status pwk_find_corridor(pwk_query *query, pwk_location start, pwk_location goal, pwk_path *path)
{
    pwk_spot from;
    pwk_spot to;
    if (!query || !path) {
        return PWK_ERROR_ARGUMENT;
    }
    *path = (pwk_path){0};
    PWK_TRY(pwk_spot_of(query->mesh, start, &from));
    PWK_TRY(pwk_spot_of(query->mesh, goal, &to));
    const bool complete = is_reachable(query->mesh, from, to);
    PWK_TRY(pwk_search_corridor(query, from,
                                complete ? to : pwk_nearest_on_island(query->mesh, goal.point, from)));
    *path = (pwk_path){.polygons = query->polygons.items, .polygon_count = query->polygons.count};
    return complete ? PWK_OK : PWK_PARTIAL;
}

static uint32_t find_side_towards(const pwk_mesh *mesh, uint32_t polygon, uint32_t neighbour)
{
    for (uint32_t side = mesh->polygons[polygon].first_side; side < mesh->polygons[polygon].end_side;
         side++) {
        if (mesh->sides.items[side].neighbour == neighbour) {
            return side;
        }
    }
    return PWK_NONE;
}

/* The polygons may be the query's own, or a part of them. */
static pwk_status adopt_corridor(pwk_query *query, const pwk_polygon_id *polygons, uint32_t count)
{
    query->crossings.count = 0;
    for (uint32_t i = 1; i < count; i++) {
        uint32_t from;
        uint32_t to;
        PWK_TRY(pwk_polygon_of(query->mesh, polygons[i - 1], &from));
        PWK_TRY(pwk_polygon_of(query->mesh, polygons[i], &to));
        const uint32_t side = find_side_towards(query->mesh, from, to);
        PWK_TRY(side == PWK_NONE ? PWK_ERROR_ARGUMENT : PWK_PUSH(query->arena, query->crossings, side));
    }
    query->polygons.count = 0;
    PWK_TRY(PWK_RESERVE(query->arena, query->polygons, count));
    memmove(query->polygons.items, polygons, count * sizeof *polygons);
    query->polygons.count = count;
    return PWK_OK;
}

pwk_status pwk_straighten_corridor(pwk_query *query, pwk_vec3 start, pwk_vec3 goal,
                                   const pwk_polygon_id *polygons, uint32_t polygon_count, pwk_path *path)
{
    pwk_spot from;
    pwk_spot to;
    if (!query || !path || !polygons || polygon_count == 0) {
        return PWK_ERROR_ARGUMENT;
    }
    *path = (pwk_path){0};
    PWK_TRY(pwk_spot_of(query->mesh, (pwk_location){start, polygons[0]}, &from));
    PWK_TRY(pwk_spot_of(query->mesh, (pwk_location){goal, polygons[polygon_count - 1]}, &to));
    PWK_TRY(adopt_corridor(query, polygons, polygon_count));
    PWK_TRY(pwk_pull_string(query, from, to));
    *path = path_of(query);
    return PWK_OK;
}
