#include "query/src/query.h"

#include <polywalk/corridor.h>

/* For one call; any hooks that are left go in later ones. */
#define MOST_UNHOOKS 8

/* How near a pin counts as reached, as a share of the agent's height. Pins slide a little with each step. */
#define PIN_REACH 0.005

struct pwk_corridor {
    const pwk_mesh *mesh;
    pwk_arena *arena;
    pwk_route route;
    PWK_ARRAY(pwk_link_id) links; /* Those of the route, the last first, to notice if one is removed. */
    uint64_t revision;            /* The mesh's, when the route was last known to be sound. */
    bool has_path;
};

pwk_status pwk_corridor_create(const pwk_mesh *mesh, const pwk_allocator *allocator, pwk_corridor **corridor,
                               pwk_error *error)
{
    if (corridor) {
        *corridor = NULL;
    }
    if (!mesh || !corridor || !pwk_allocator_is_valid(allocator)) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT,
                        "mesh or corridor is NULL, or the allocator lacks one function");
    }
    pwk_arena *arena = NULL;
    if (pwk_arena_create(allocator, &arena) != PWK_OK || PWK_NEW(arena, *corridor, 1) != PWK_OK) {
        pwk_arena_destroy(arena);
        return PWK_FAIL_MEMORY(error);
    }
    **corridor = (pwk_corridor){.mesh = mesh, .arena = arena};
    return PWK_OK;
}

void pwk_corridor_destroy(pwk_corridor *corridor)
{
    if (corridor) {
        pwk_arena_destroy(corridor->arena);
    }
}

static double gap_to_leg(const pwk_mesh *mesh, uint32_t side, pwk_point from, pwk_point to)
{
    const pwk_point a = pwk_side_from(mesh, side);
    const pwk_point b = pwk_side_to(mesh, side);
    const double gaps[2] = {pwk_distance(a, pwk_nearest_on_segment(a, from, to)),
                            pwk_distance(b, pwk_nearest_on_segment(b, from, to))};
    return pwk_turn(from, to, a) * pwk_turn(from, to, b) < 0 ? 0 : PWK_MIN(gaps[0], gaps[1]);
}

/* Of the portals between two polygons, the one that a leg goes through. */
static pwk_crossing crossing_on_leg(const pwk_mesh *mesh, uint32_t first, pwk_point from, pwk_point to)
{
    uint32_t best = first;
    for (uint32_t side = first; (side = pwk_parallel_portal(mesh, side)) != first;) {
        best = gap_to_leg(mesh, side, from, to) < gap_to_leg(mesh, best, from, to) ? side : best;
    }
    return (pwk_crossing){
        best, (float)pwk_nearest_fraction(to, pwk_side_from(mesh, best), pwk_side_to(mesh, best))};
}

/* Where the cost changes, a path has a point. Starting from those, straightening finds the same line again.
 */
static void guess_crossings(const pwk_mesh *mesh, const pwk_path *path, pwk_route *route)
{
    uint32_t crossed = 0;
    for (uint32_t i = 0; i < path->point_count; i++) {
        const pwk_point from = pwk_to_cells(mesh, path->points[i - (i > 0)]);
        const pwk_point at = pwk_to_cells(mesh, path->points[i]);
        while (crossed < route->crossings.count &&
               pwk_id_of(mesh, pwk_route_polygon(mesh, route, crossed)).value !=
                   path->waypoints[i].polygon.value) {
            pwk_crossing *crossing = &route->crossings.items[crossed++];
            if (!pwk_is_link(*crossing)) {
                *crossing = crossing_on_leg(mesh, crossing->via, from, at);
            }
        }
    }
}

pwk_status pwk_corridor_set_path(pwk_corridor *corridor, const pwk_path *path)
{
    if (!corridor) {
        return PWK_ERROR_ARGUMENT;
    }
    corridor->has_path = false;
    if (!path || !path->points || !path->waypoints || !path->polygons || !path->point_count ||
        !path->polygon_count) {
        return PWK_ERROR_ARGUMENT;
    }
    pwk_route *route = &corridor->route;
    PWK_TRY(pwk_spot_of(corridor->mesh, (pwk_location){path->points[0], path->polygons[0]}, &route->start));
    PWK_TRY(pwk_spot_of(
        corridor->mesh,
        (pwk_location){path->points[path->point_count - 1], path->polygons[path->polygon_count - 1]},
        &route->end));
    PWK_TRY(pwk_route_through(corridor->mesh, path, corridor->arena, &route->crossings));
    guess_crossings(corridor->mesh, path, route);
    corridor->links.count = 0;
    for (uint32_t i = path->point_count; i-- > 0;) {
        if (path->waypoints[i].kind == PWK_WAYPOINT_LINK_START) {
            PWK_TRY(PWK_PUSH(corridor->arena, corridor->links, path->waypoints[i].link));
        }
    }
    corridor->revision = corridor->mesh->revision;
    corridor->has_path = true;
    return PWK_OK;
}

/* A crossing is looked at only once the polygon that it leaves is known to be as it was. */
static bool is_reshaped(const pwk_corridor *corridor)
{
    const pwk_mesh *mesh = corridor->mesh;
    for (uint32_t i = 0; mesh->reshaped_at > corridor->revision && i <= corridor->route.crossings.count;
         i++) {
        if (mesh->polygons.items[pwk_route_polygon(mesh, &corridor->route, i)].reshaped_at >
            corridor->revision) {
            return true;
        }
    }
    return false;
}

static pwk_status check_corridor(const pwk_corridor *corridor)
{
    if (!corridor) {
        return PWK_ERROR_ARGUMENT;
    }
    for (uint32_t i = 0; corridor->has_path && i < corridor->links.count; i++) {
        pwk_link_info info;
        PWK_TRY(pwk_mesh_get_link(corridor->mesh, corridor->links.items[i], &info));
    }
    return corridor->has_path && !is_reshaped(corridor) ? PWK_OK : PWK_ERROR_STALE_ID;
}

/* Comes before any move, which may take the corridor into ground that was reshaped earlier. */
static pwk_status check_with_query(pwk_corridor *corridor, const pwk_query *query)
{
    PWK_TRY(check_corridor(corridor));
    corridor->revision = corridor->mesh->revision;
    return query && query->mesh == corridor->mesh ? PWK_OK : PWK_ERROR_ARGUMENT;
}

/* Replaces the first `removed` crossings with room for `added`. */
static pwk_status replace_front(pwk_corridor *corridor, uint32_t removed, uint32_t added)
{
    pwk_crossings *crossings = &corridor->route.crossings;
    PWK_TRY(PWK_RESERVE(corridor->arena, *crossings, added + 1));
    memmove(crossings->items + added, crossings->items + removed,
            (crossings->count - removed) * sizeof *crossings->items);
    crossings->count += added - removed;
    return PWK_OK;
}

/* The last visit to a polygon before the first link, as a count of crossings; or PWK_NONE. */
static uint32_t find_near_start(const pwk_corridor *corridor, uint32_t polygon)
{
    const pwk_route *route = &corridor->route;
    uint32_t found = PWK_NONE;
    for (uint32_t i = 0;; i++) {
        found = pwk_route_polygon(corridor->mesh, route, i) == polygon ? i : found;
        if (i == route->crossings.count || pwk_is_link(route->crossings.items[i])) {
            return found;
        }
    }
}

/* The first visit to a polygon after the last link, likewise. */
static uint32_t find_near_goal(const pwk_corridor *corridor, uint32_t polygon)
{
    const pwk_route *route = &corridor->route;
    uint32_t found = PWK_NONE;
    for (uint32_t i = route->crossings.count;; i--) {
        found = pwk_route_polygon(corridor->mesh, route, i) == polygon ? i : found;
        if (i == 0 || pwk_is_link(route->crossings.items[i - 1])) {
            return found;
        }
    }
}

/* A step into a polygon of the corridor cuts it there; any other stretches it. */
static pwk_status step_start(pwk_corridor *corridor, pwk_crossing step)
{
    const pwk_mesh_side *side = &corridor->mesh->sides.items[step.via];
    const uint32_t visit = find_near_start(corridor, side->neighbour);
    PWK_TRY(visit != PWK_NONE ? replace_front(corridor, visit, 0) : replace_front(corridor, 0, 1));
    if (visit == PWK_NONE) {
        corridor->route.crossings.items[0] = (pwk_crossing){side->twin, 0.5f};
    }
    corridor->route.start.polygon = side->neighbour;
    return PWK_OK;
}

static pwk_status step_goal(pwk_corridor *corridor, pwk_crossing step)
{
    const uint32_t visit = find_near_goal(corridor, pwk_polygon_beyond(corridor->mesh, step));
    if (visit == PWK_NONE) {
        return PWK_PUSH(corridor->arena, corridor->route.crossings, step);
    }
    corridor->route.crossings.count = visit;
    return PWK_OK;
}

/* Whether a point is on an open portal. */
static bool stands_on(const pwk_access *access, pwk_crossing crossing, pwk_point at)
{
    const pwk_mesh *mesh = access->mesh;
    if (pwk_is_link(crossing) || !pwk_allows(access, pwk_polygon_beyond(mesh, crossing))) {
        return false;
    }
    const pwk_point nearest =
        pwk_nearest_on_segment(at, pwk_side_from(mesh, crossing.via), pwk_side_to(mesh, crossing.via));
    return pwk_distance(nearest, at) <= 4 * mesh->tolerance;
}

/* Puts the start beyond those of the first `most` portals that it stands on. */
static pwk_status pass_portals_underfoot(pwk_corridor *corridor, const pwk_access *access, uint32_t most)
{
    pwk_route *route = &corridor->route;
    uint32_t passed = 0;
    while (passed < most && stands_on(access, route->crossings.items[passed], route->start.at)) {
        passed++;
    }
    if (passed == 0) {
        return PWK_OK;
    }
    const uint32_t polygon = pwk_route_polygon(corridor->mesh, route, passed);
    PWK_TRY(replace_front(corridor, passed, 0));
    route->start = pwk_spot_in(corridor->mesh, polygon, route->start.at);
    return PWK_OK;
}

static pwk_status move_end(pwk_corridor *corridor, pwk_query *query, bool is_start, pwk_vec3 towards,
                           const pwk_filter *filter, pwk_location *reached)
{
    pwk_access access;
    PWK_TRY(check_with_query(corridor, query));
    PWK_TRY(pwk_check_point(towards));
    PWK_TRY(pwk_access_from(corridor->mesh, filter, &access));
    /* From the tip of a slit, a step along it is on both sides at once. The side ahead is meant. */
    access.home = corridor->route.start.polygon;
    PWK_TRY(is_start ? pass_portals_underfoot(corridor, &access, corridor->route.crossings.count) : PWK_OK);
    pwk_spot *end = is_start ? &corridor->route.start : &corridor->route.end;
    pwk_spot moved = *end;
    access.home = moved.polygon;
    PWK_TRY(pwk_slide(query, &access, &moved, pwk_to_cells(corridor->mesh, towards)));
    /* With the room taken first, no step can fail half-way. */
    PWK_TRY(PWK_RESERVE(corridor->arena, corridor->route.crossings, query->walked.count + 2));
    for (uint32_t i = 0; i < query->walked.count; i++) {
        PWK_TRY(is_start ? step_start(corridor, query->walked.items[i])
                         : step_goal(corridor, query->walked.items[i]));
    }
    *end = moved;
    if (reached) {
        *reached = pwk_location_of(corridor->mesh, moved);
    }
    return PWK_OK;
}

pwk_status pwk_corridor_move_start(pwk_corridor *corridor, pwk_query *query, pwk_vec3 towards,
                                   const pwk_filter *filter, pwk_location *reached)
{
    return move_end(corridor, query, true, towards, filter, reached);
}

pwk_status pwk_corridor_move_goal(pwk_corridor *corridor, pwk_query *query, pwk_vec3 towards,
                                  const pwk_filter *filter, pwk_location *reached)
{
    return move_end(corridor, query, false, towards, filter, reached);
}

pwk_status pwk_corridor_cross_link(pwk_corridor *corridor, pwk_location *reached)
{
    PWK_TRY(check_corridor(corridor));
    if (corridor->links.count == 0) {
        return PWK_ERROR_ARGUMENT;
    }
    pwk_route *route = &corridor->route;
    uint32_t link = 0;
    while (!pwk_is_link(route->crossings.items[link])) {
        link++;
    }
    const pwk_spot exit = *pwk_link_end(corridor->mesh, pwk_entry_end(route->crossings.items[link]) ^ 1);
    PWK_TRY(replace_front(corridor, link + 1, 0));
    route->start = exit;
    corridor->links.count--;
    if (reached) {
        *reached = pwk_location_of(corridor->mesh, exit);
    }
    return PWK_OK;
}

/* An end that passes a vertex in the open on its other side leaves the string hooked round it. If the bend
 * after the next is in plain view, the corridor goes straight there instead. */
static pwk_status unhook(pwk_corridor *corridor, pwk_query *query, const pwk_access *access, bool *is_changed)
{
    *is_changed = false;
    PWK_TRY(pwk_straighten(query, access, &corridor->route, 3));
    if (query->bends.count < 3 || query->bends.items[1].kind != PWK_WAYPOINT_BEND) {
        return PWK_OK;
    }
    const pwk_bend beyond = query->bends.items[2];
    uint32_t last_step;
    PWK_TRY(pwk_walk_straight(query, access, corridor->route.start, beyond.spot, &last_step));
    if (last_step == PWK_NONE) {
        return PWK_OK;
    }
    query->walked.count = 0;
    PWK_TRY(pwk_follow_trail(&query->trail, last_step, query->arena, &query->walked));
    PWK_TRY(replace_front(corridor, beyond.crossed, query->walked.count));
    for (uint32_t i = 0; i < query->walked.count; i++) {
        corridor->route.crossings.items[i] = query->walked.items[i];
    }
    *is_changed = true;
    return PWK_OK;
}

/* A start that has come to a pin is put beyond it. Or else, on leaving along an edge, it could stay in the
 * polygon before the pin, and be sent back there for ever. */
static pwk_status pass_reached_pins(pwk_corridor *corridor, pwk_query *query, const pwk_access *access)
{
    pwk_route *route = &corridor->route;
    PWK_TRY(pwk_straighten(query, access, route, 2 + PWK_PINS_AHEAD));
    const double reach =
        PIN_REACH * (double)corridor->mesh->info.settings.agent.height / corridor->mesh->cell_size;
    const pwk_bend *bend = query->bends.items;
    while (bend + 1 < query->bends.items + query->bends.count &&
           pwk_distance(bend[1].spot.at, route->start.at) <= reach) {
        bend++;
    }
    return pass_portals_underfoot(corridor, access, bend->crossed);
}

static pwk_status copy_route(pwk_query *query, const pwk_route *route)
{
    query->route.start = route->start;
    query->route.end = route->end;
    query->route.crossings.count = 0;
    for (uint32_t i = 0; i < route->crossings.count; i++) {
        PWK_TRY(PWK_PUSH(query->arena, query->route.crossings, route->crossings.items[i]));
    }
    return PWK_OK;
}

pwk_status pwk_corridor_get_path(pwk_corridor *corridor, pwk_query *query, uint32_t bend_count,
                                 const pwk_query_options *options, pwk_path *path)
{
    pwk_query_options chosen;
    pwk_access access;
    if (path) {
        *path = (pwk_path){0};
    }
    PWK_TRY(path && bend_count > 0 ? check_with_query(corridor, query) : PWK_ERROR_ARGUMENT);
    PWK_TRY(pwk_resolve_options(query, options, &chosen, &access));
    access.home = corridor->route.start.polygon;
    /* With unequal costs a bend may be there for a reason that a straight walk cannot see. */
    bool is_changed = access.is_uniform;
    for (uint32_t round = 0; is_changed && round < MOST_UNHOOKS; round++) {
        PWK_TRY(unhook(corridor, query, &access, &is_changed));
    }
    PWK_TRY(access.is_uniform ? PWK_OK : pass_reached_pins(corridor, query, &access));
    PWK_TRY(copy_route(query, &corridor->route));
    return pwk_finish_path(query, &access, &chosen, bend_count + (bend_count < UINT32_MAX), path);
}

bool pwk_corridor_is_stale(const pwk_corridor *corridor, const pwk_filter *filter)
{
    pwk_access access;
    if (check_corridor(corridor) != PWK_OK || pwk_access_from(corridor->mesh, filter, &access) != PWK_OK) {
        return true;
    }
    const pwk_crossings *crossings = &corridor->route.crossings;
    for (uint32_t i = 0; (access.restricts || corridor->links.count > 0) && i < crossings->count; i++) {
        const pwk_crossing crossing = crossings->items[i];
        if (pwk_is_link(crossing) ? !pwk_allows_link(&access, pwk_entry_end(crossing))
                                  : !pwk_allows(&access, pwk_polygon_beyond(corridor->mesh, crossing))) {
            return true;
        }
    }
    return false;
}
