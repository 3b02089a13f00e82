/* Turns the results of searches into agents' routes. */
#include "crowd/src/crowd.h"

static void add_route_point(pwk_agent *agent, pwk_vec3 point, const pwk_waypoint *waypoint)
{
    const pwk_route_point *last = &agent->route.items[agent->route.count - (agent->route.count > 0)];
    const float distance = agent->route.count > 0
                               ? last->distance + flat_distance(flat_of(last->location.point), flat_of(point))
                               : 0;
    agent->route.items[agent->route.count++] = (pwk_route_point){{point, waypoint->polygon},
                                                                 distance,
                                                                 waypoint->kind == PWK_WAYPOINT_LINK_START,
                                                                 waypoint->link_user_id};
}

static float shortfall_of(const pwk_agent *agent, const pwk_path *path)
{
    const pwk_vec3 end = path->points[path->point_count - 1];
    const pwk_flat gap = {flat_distance(flat_of(end), flat_of(agent->target)), end.y - agent->target.y};
    return flat_length(gap);
}

/* A new route to the same goal is no gain in itself. If it is much the same and came of a change elsewhere,
 * the record stands as it is, or the small differences of many such routes would add up to a gain. */
static float carry_least_left(const pwk_crowd *crowd, const pwk_agent *agent, float left_before)
{
    const float left = pwk_distance_left(agent);
    const bool is_much_the_same = fabsf(left - left_before) < 4 * agent->config.radius;
    return is_much_the_same && pwk_is_route_outdated(crowd, agent) ? agent->least_left
                                                                   : left + (agent->least_left - left_before);
}

static pwk_status adopt_path(pwk_crowd *crowd, pwk_agent *agent, const pwk_path *path, bool is_partial)
{
    const float left_before = pwk_distance_left(agent);
    const bool has_opened = agent->is_partial && !is_partial;
    const bool is_renewal = agent->is_route_current && agent->route.count > 0 && !has_opened;
    PWK_TRY(PWK_RESERVE(crowd->arena, agent->route,
                        path->point_count + 1 - PWK_MIN(agent->route.count, path->point_count)));
    agent->route.count = 0;
    for (uint32_t i = 0; i < PWK_MAX(path->point_count, 2); i++) {
        const uint32_t point = PWK_MIN(i, path->point_count - 1);
        add_route_point(agent, path->points[point], &path->waypoints[point]);
    }
    agent->corner = 1;
    agent->progress = 0;
    agent->route_length = agent->route.items[agent->route.count - 1].distance;
    agent->least_left = is_renewal ? carry_least_left(crowd, agent, left_before) : pwk_distance_left(agent);
    agent->stalled = is_renewal ? agent->stalled : 0;
    agent->state = is_renewal ? agent->state : PWK_AGENT_MOVING;
    agent->is_partial = is_partial;
    agent->shortfall = shortfall_of(agent, path);
    agent->could_reach |= !is_partial;
    agent->is_route_current = true;
    agent->scout = (pwk_scout){.at = agent->route.items[0].location,
                               .corner = 1,
                               .has_turn = agent->scout.has_turn,
                               .must_wait = agent->scout.must_wait,
                               .is_queued = agent->scout.is_queued,
                               .waited = agent->scout.waited};
    return PWK_OK;
}

static void note_planned(const pwk_crowd *crowd, pwk_agent *agent)
{
    agent->revision = crowd->revision; /* A change of the world would have ended the search. */
    agent->wants_route = agent->is_in_line = agent->waits_at_link = false;
    agent->since_planned = 0;
}

pwk_status pwk_head_straight(pwk_crowd *crowd, pwk_agent *agent)
{
    const pwk_vec3 points[2] = {agent->location.point, agent->target};
    const pwk_waypoint waypoints[2] = {{.polygon = agent->location.polygon}, {.kind = PWK_WAYPOINT_END}};
    PWK_TRY(adopt_path(crowd, agent, &(pwk_path){.points = points, .waypoints = waypoints, .point_count = 2},
                       false));
    note_planned(crowd, agent);
    return PWK_OK;
}

/* Whether one that rests short of its goal, and has tried again, would get no nearer than it did before. If
 * it set out all the same, it would seem to come and go with every change of the world. */
static bool is_no_better(const pwk_agent *agent, const pwk_request_info *result)
{
    return !pwk_is_travelling(agent) && agent->is_route_current && agent->is_partial &&
           agent->state != PWK_AGENT_PLANNING && result->status == PWK_PARTIAL &&
           shortfall_of(agent, &result->path) > agent->shortfall - agent->config.radius;
}

/* A route to an earlier goal is walked only until one to the present goal comes. */
pwk_status pwk_take_result(pwk_crowd *crowd, pwk_agent *agent, pwk_vec3 goal, const pwk_request_info *result)
{
    const bool is_current =
        goal.x == agent->target.x && goal.y == agent->target.y && goal.z == agent->target.z;
    if (result->state != PWK_REQUEST_COMPLETED) {
        pwk_come_to_rest(agent, is_current ? PWK_AGENT_UNREACHABLE : PWK_AGENT_PLANNING);
        agent->is_route_current = false;
    } else if (is_no_better(agent, result)) {
        agent->shortfall = PWK_MAX(agent->shortfall, shortfall_of(agent, &result->path));
    } else {
        PWK_TRY(adopt_path(crowd, agent, &result->path, result->status == PWK_PARTIAL));
    }
    note_planned(crowd, agent);
    if (!is_current) {
        agent->is_route_current = agent->could_reach = false;
        agent->wants_route = true;
    }
    return PWK_OK;
}
