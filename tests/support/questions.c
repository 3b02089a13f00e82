#include "tests/support/questions.h"

enum {
    ROOM = 2048
};

static double digest_of(pwk_location place)
{
    return place.point.x + 3.0 * place.point.y + 7.0 * place.point.z + (double)place.polygon.value;
}

static pwk_status follow(pwk_query *query, pwk_corridor *corridor, const question *asked,
                         const pwk_query_options *options, pwk_path *path)
{
    pwk_status status = pwk_corridor_set_path(corridor, path);
    status =
        status ? status : pwk_corridor_move_start(corridor, query, asked->goal.point, asked->filter, NULL);
    status =
        status ? status : pwk_corridor_move_goal(corridor, query, asked->start.point, asked->filter, NULL);
    return status ? status : pwk_corridor_get_path(corridor, query, 4, options, path);
}

static answer ask_for_path(pwk_query *query, pwk_corridor *corridor, const question *asked)
{
    pwk_query_options options = pwk_query_options_default();
    pwk_path path;
    options.filter = asked->filter;
    options.mode = asked->kind == ASK_FAST ? PWK_PATH_FAST : PWK_PATH_SHORTEST;
    options.follow_ground = options.mark_area_changes = asked->kind == ASK_PADDED;
    options.corner_padding = asked->kind == ASK_PADDED ? asked->radius / 16 : 0;
    answer given = {pwk_find_path_between(query, asked->start, asked->goal, &options, &path), 0};
    if (asked->kind == ASK_CORRIDOR && given.status >= 0) {
        given.status = follow(query, corridor, asked, &options, &path);
    }
    for (uint32_t i = 0; given.status >= 0 && i < path.point_count; i++) {
        given.digest += digest_of((pwk_location){path.points[i], path.waypoints[i].polygon}) + path.cost;
    }
    return given;
}

static answer ask_for_list(pwk_query *query, const question *asked)
{
    union {
        pwk_wall walls[ROOM];
        pwk_polygon_id polygons[ROOM];
        pwk_reached reached[ROOM];
    } room;
    const pwk_location start = asked->start;
    const float radius = asked->radius;
    const pwk_bounds box = {start.point, {start.point.x + 9, start.point.y + 9, start.point.z + 9}};
    uint32_t count = 0;
    pwk_status status;
    if (asked->kind == ASK_WALLS) {
        status = pwk_find_walls(query, start, radius, asked->filter, room.walls, ROOM, &count);
    } else if (asked->kind == ASK_CIRCLE) {
        status =
            pwk_find_polygons_in_circle(query, start, radius, asked->filter, room.polygons, ROOM, &count);
    } else if (asked->kind == ASK_BOX) {
        status = pwk_find_polygons_in_box(query, box, asked->filter, room.polygons, ROOM, &count);
    } else {
        status =
            pwk_find_polygons_within_cost(query, start, radius, asked->filter, room.reached, ROOM, &count);
    }
    return (answer){status, count};
}

static pwk_status ask_for_place(pwk_query *query, const question *asked, pwk_location *place)
{
    pwk_query_options options = pwk_query_options_default();
    uint64_t seed = asked->goal.polygon.value;
    options.filter = asked->filter;
    switch (asked->kind) {
    case ASK_MOVE:
        return pwk_move_along_surface(query, asked->start, asked->goal.point, asked->filter, place);
    case ASK_RANDOM_IN_CIRCLE:
        return pwk_find_random_point_in_circle(query, &seed, asked->start, asked->radius, asked->filter,
                                               place);
    case ASK_NEAREST:
        return pwk_find_nearest(query, asked->start.point, &options, place);
    case ASK_ISLAND:
        return pwk_find_nearest_on_island(query, asked->start.point, 0, asked->filter, place);
    case ASK_BELOW:
        return pwk_find_ground_below(query, asked->start.point, asked->radius, asked->filter, place);
    default:
        return pwk_find_random_point(query, &seed, asked->filter, place);
    }
}

answer ask(pwk_query *query, pwk_corridor *corridor, const question *asked)
{
    if (asked->kind <= ASK_CORRIDOR) {
        return ask_for_path(query, corridor, asked);
    }
    if (asked->kind >= ASK_WALLS && asked->kind <= ASK_BOX) {
        return ask_for_list(query, asked);
    }
    pwk_ray_hit hit = {0};
    pwk_wall_hit wall = {0};
    bool is_reachable = false;
    pwk_status status;
    if (asked->kind == ASK_REACHABLE) {
        status = pwk_is_reachable(query, asked->start, asked->goal, asked->filter, &is_reachable);
    } else if (asked->kind == ASK_RAY) {
        status = pwk_raycast(query, asked->start, asked->goal.point, asked->filter, &hit);
    } else if (asked->kind == ASK_NEAREST_WALL) {
        status = pwk_find_nearest_wall(query, asked->start, asked->radius, asked->filter, &wall);
    } else {
        status = ask_for_place(query, asked, &hit.end);
    }
    return (answer){status, digest_of(hit.end) + hit.normal.x + wall.distance + is_reachable};
}
