/* What lies round a point on the mesh: polygons, walls, and all that is within a cost. */
#include "query/src/query.h"

#include <float.h>

/* Without a branch, a root or a division, as most sides are asked nothing more. It errs towards yes. */
static inline bool is_within(pwk_point a, pwk_point b, double reach_squared)
{
    const pwk_point along = pwk_point_minus(b, a);
    const double turn = pwk_cross(a, b);
    const bool passes = (pwk_dot(a, along) < 0) & (pwk_dot(b, along) > 0) &
                        (turn * turn <= reach_squared * pwk_dot(along, along));
    return passes | (pwk_dot(a, a) <= reach_squared) | (pwk_dot(b, b) <= reach_squared);
}

static pwk_status note_wall(pwk_query *query, uint32_t side, pwk_point centre, double radius)
{
    const pwk_point nearest =
        pwk_nearest_on_segment(centre, pwk_side_from(query->mesh, side), pwk_side_to(query->mesh, side));
    const double distance = pwk_distance(nearest, centre);
    const uint64_t key = pwk_key(pwk_rank_of_float((float)distance), side);
    return distance <= radius ? PWK_PUSH(query->arena, query->keys, key) : PWK_OK;
}

/* Also lists the walls in the circle in the query's keys, by their distance. */
pwk_status pwk_walk_circle(pwk_query *query, const pwk_access *access, pwk_spot centre, double radius)
{
    const pwk_mesh *mesh = query->mesh;
    const double reach_squared = radius * radius * (1 + 1e-12) + 1e-18;
    query->keys.count = 0;
    PWK_TRY(pwk_begin_walk(query, centre.polygon));
    for (uint32_t step = 0; step < query->trail.count; step++) {
        const pwk_mesh_polygon *polygon = &mesh->polygons.items[pwk_step_polygon(query, step)];
        pwk_point a = pwk_point_minus(pwk_side_from(mesh, polygon->first_side), centre.at);
        for (uint32_t side = polygon->first_side; side < polygon->end_side; side++) {
            const pwk_point b = pwk_point_minus(pwk_side_to(mesh, side), centre.at);
            if (is_within(a, b, reach_squared)) {
                PWK_TRY(pwk_allows(access, mesh->sides.items[side].neighbour)
                            ? pwk_walk_through(query, step, side)
                            : note_wall(query, side, centre.at, radius));
            }
            a = b;
        }
    }
    return PWK_OK;
}

static pwk_status look_round(pwk_query *query, pwk_location centre, float radius, const pwk_filter *filter,
                             pwk_spot *spot)
{
    pwk_access access;
    PWK_TRY(radius >= 0 ? pwk_stand_at(query, centre, filter, spot, &access) : PWK_ERROR_ARGUMENT);
    return pwk_walk_circle(query, &access, *spot, (double)radius / query->mesh->cell_size);
}

static pwk_wall wall_of(const pwk_mesh *mesh, uint32_t side)
{
    return (pwk_wall){pwk_side_start_in_world(mesh, side),
                      pwk_side_start_in_world(mesh, mesh->sides.items[side].next)};
}

pwk_status pwk_find_nearest_wall(pwk_query *query, pwk_location centre, float radius,
                                 const pwk_filter *filter, pwk_wall_hit *hit)
{
    pwk_spot spot;
    PWK_TRY(hit ? look_round(query, centre, radius, filter, &spot) : PWK_ERROR_ARGUMENT);
    *hit = (pwk_wall_hit){.distance = radius, .point = centre.point};
    if (query->keys.count == 0) {
        return PWK_OK;
    }
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < query->keys.count; i++) {
        least = PWK_MIN(least, query->keys.items[i]);
    }
    const pwk_mesh *mesh = query->mesh;
    const uint32_t side = pwk_key_index(least);
    const pwk_point at = pwk_nearest_on_segment(spot.at, pwk_side_from(mesh, side), pwk_side_to(mesh, side));
    const double distance = pwk_distance(at, spot.at);
    const pwk_point along = distance > mesh->tolerance
                                ? (pwk_point){at.z - spot.at.z, spot.at.x - at.x}
                                : pwk_point_minus(pwk_side_to(mesh, side), pwk_side_from(mesh, side));
    uint32_t step = 0;
    while (side < mesh->polygons.items[pwk_step_polygon(query, step)].first_side ||
           side >= mesh->polygons.items[pwk_step_polygon(query, step)].end_side) {
        step++;
    }
    *hit = (pwk_wall_hit){true, (float)(distance * mesh->cell_size),
                          pwk_to_world(mesh, at, pwk_ground_height(mesh, pwk_step_polygon(query, step), at)),
                          pwk_left_normal(along)};
    return PWK_OK;
}

pwk_status pwk_find_walls(pwk_query *query, pwk_location centre, float radius, const pwk_filter *filter,
                          pwk_wall *walls, uint32_t capacity, uint32_t *count)
{
    pwk_spot spot;
    PWK_TRY(pwk_check_buffer(walls, capacity, count));
    PWK_TRY(look_round(query, centre, radius, filter, &spot));
    pwk_sort_keys(query->keys.items, query->keys.count);
    *count = query->keys.count;
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        walls[i] = wall_of(query->mesh, pwk_key_index(query->keys.items[i]));
    }
    return pwk_buffer_status(capacity, *count);
}

pwk_status pwk_find_polygons_in_circle(pwk_query *query, pwk_location centre, float radius,
                                       const pwk_filter *filter, pwk_polygon_id *polygons, uint32_t capacity,
                                       uint32_t *count)
{
    pwk_spot spot;
    PWK_TRY(pwk_check_buffer(polygons, capacity, count));
    PWK_TRY(look_round(query, centre, radius, filter, &spot));
    *count = query->trail.count;
    for (uint32_t step = 0; step < *count && step < capacity; step++) {
        polygons[step] = pwk_id_of(query->mesh, pwk_step_polygon(query, step));
    }
    return pwk_buffer_status(capacity, *count);
}

static pwk_status arrive(pwk_query *query, pwk_arrival arrival, double limit)
{
    if (arrival.cost > limit || pwk_is_marked(&query->marks, arrival.polygon)) {
        return PWK_OK;
    }
    const uint64_t key =
        pwk_key(pwk_rank_of_float((float)PWK_MIN(arrival.cost, (double)FLT_MAX)), query->arrivals.count);
    PWK_TRY(PWK_PUSH(query->arena, query->arrivals, arrival));
    return pwk_heap_push(query->arena, &query->keys, key);
}

static pwk_status go_on_from(pwk_query *query, const pwk_access *access, pwk_arrival here, double limit)
{
    const pwk_mesh *mesh = query->mesh;
    const pwk_mesh_polygon *polygon = &mesh->polygons.items[here.polygon];
    double weight;
    PWK_TRY(pwk_polygon_cost(access, here.polygon, &weight));
    for (uint32_t side = polygon->first_side; side < polygon->end_side; side++) {
        const uint32_t neighbour = mesh->sides.items[side].neighbour;
        if (pwk_allows(access, neighbour)) {
            const pwk_point at =
                pwk_nearest_on_segment(here.at, pwk_side_from(mesh, side), pwk_side_to(mesh, side));
            PWK_TRY(arrive(
                query,
                (pwk_arrival){at, here.cost + weight * pwk_distance(here.at, at), neighbour, here.polygon},
                limit));
        }
    }
    for (uint32_t end = polygon->first_link_end; end != PWK_NONE; end = pwk_next_link_end(mesh, end)) {
        if (pwk_allows_link(access, end)) {
            const pwk_spot *exit = pwk_link_end(mesh, end ^ 1);
            const double cost = here.cost + weight * pwk_distance(here.at, pwk_link_end(mesh, end)->at) +
                                pwk_link_cost(access, end / 2);
            PWK_TRY(arrive(query, (pwk_arrival){exit->at, cost, exit->polygon, here.polygon}, limit));
        }
    }
    return PWK_OK;
}

/* Dijkstra's algorithm, entering each polygon at the nearest point of its portal. */
pwk_status pwk_find_polygons_within_cost(pwk_query *query, pwk_location start, float max_cost,
                                         const pwk_filter *filter, pwk_reached *reached, uint32_t capacity,
                                         uint32_t *count)
{
    pwk_spot spot;
    pwk_access access;
    PWK_TRY(pwk_check_buffer(reached, capacity, count));
    PWK_TRY(max_cost >= 0 ? pwk_stand_at(query, start, filter, &spot, &access) : PWK_ERROR_COST);
    const double limit = (double)max_cost / query->mesh->cell_size;
    PWK_TRY(pwk_marks_clear(query->mesh, query->arena, &query->marks));
    query->keys.count = query->arrivals.count = 0;
    PWK_TRY(arrive(query, (pwk_arrival){spot.at, 0, spot.polygon, PWK_NONE}, limit));
    while (query->keys.count > 0) {
        const pwk_arrival here = query->arrivals.items[pwk_key_index(pwk_heap_pop(&query->keys))];
        if (!pwk_mark(&query->marks, here.polygon)) {
            continue;
        }
        if (*count < capacity) {
            const pwk_polygon_id from =
                here.from == PWK_NONE ? (pwk_polygon_id){0} : pwk_id_of(query->mesh, here.from);
            reached[*count] =
                (pwk_reached){pwk_id_of(query->mesh, here.polygon), from,
                              (float)PWK_MIN(here.cost * query->mesh->cell_size, (double)FLT_MAX)};
        }
        ++*count;
        PWK_TRY(go_on_from(query, &access, here, limit));
    }
    return pwk_buffer_status(capacity, *count);
}
