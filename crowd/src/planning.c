/* Gives agents their routes. The line of waiting agents is kept here, and the queue is given one request at
 * a time, so that each search starts from where its agent is by then. */
#include "crowd/src/crowd.h"

/* Steps of waiting that are worth one level of priority. */
#define PATIENCE 30

/* Agent radii that routes keep from corners, so that a crowd can round one side by side. */
#define CORNER_PADDING 0.5f

static pwk_status join_line(pwk_crowd *crowd, uint32_t index)
{
    pwk_agent *agent = &crowd->agents.items[index];
    const uint64_t due =
        crowd->step_count + (uint64_t)PATIENCE * (PWK_HIGHEST_PRIORITY - agent->config.priority);
    agent->ticket = pwk_key((uint32_t)due, index);
    PWK_TRY(pwk_heap_push(crowd->arena, &crowd->line, agent->ticket));
    agent->is_in_line = true;
    return PWK_OK;
}

void pwk_withdraw_request(pwk_crowd *crowd, uint32_t agent)
{
    if (crowd->request.value && crowd->requester == agent) {
        (void)pwk_queue_release(crowd->queue, crowd->request);
        crowd->request.value = 0;
        crowd->agents.items[agent].is_in_line = false;
    }
}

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

static pwk_status adopt_path(pwk_crowd *crowd, pwk_agent *agent, const pwk_path *path, bool is_partial)
{
    const float left_before = pwk_distance_left(agent);
    const bool is_renewal = agent->is_route_current && agent->route.count > 0;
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
    /* A new route to the same goal is no gain in itself. */
    agent->least_left = pwk_distance_left(agent) + (is_renewal ? agent->least_left - left_before : 0);
    agent->stalled = is_renewal ? agent->stalled : 0;
    agent->state = is_renewal ? agent->state : PWK_AGENT_MOVING;
    agent->is_partial = is_partial;
    agent->could_reach |= !is_partial;
    agent->is_route_current = true;
    agent->scout = (pwk_scout){.at = agent->route.items[0].location,
                               .corner = 1,
                               .has_turn = agent->scout.has_turn,
                               .must_wait = agent->scout.must_wait,
                               .waited = agent->scout.waited};
    return PWK_OK;
}

static void note_planned(const pwk_crowd *crowd, pwk_agent *agent)
{
    agent->revision = crowd->revision; /* A change of the world would have ended the search. */
    agent->wants_route = agent->is_in_line = false;
    agent->since_planned = 0;
}

static pwk_status head_straight(pwk_crowd *crowd, pwk_agent *agent)
{
    const pwk_vec3 points[2] = {agent->location.point, agent->target};
    const pwk_waypoint waypoints[2] = {{.polygon = agent->location.polygon}, {.kind = PWK_WAYPOINT_END}};
    PWK_TRY(adopt_path(crowd, agent, &(pwk_path){.points = points, .waypoints = waypoints, .point_count = 2},
                       false));
    note_planned(crowd, agent);
    return PWK_OK;
}

pwk_status pwk_submit_request(pwk_crowd *crowd, uint32_t index, pwk_vec3 start, pwk_vec3 goal)
{
    pwk_agent *agent = &crowd->agents.items[index];
    pwk_request request = pwk_request_default(start, goal);
    request.options = pwk_options_for(crowd, &agent->config);
    request.options.mode = crowd->config.path_mode;
    request.options.corner_padding = CORNER_PADDING * agent->config.radius;
    PWK_TRY(pwk_queue_submit(crowd->queue, &request, &crowd->request, NULL));
    crowd->requester = index;
    crowd->request_start = start;
    crowd->request_goal = goal;
    crowd->request_work = 0;
    return PWK_OK;
}

/* Entries of agents that have since been removed or given other orders are passed over. */
static pwk_status call_next(pwk_crowd *crowd)
{
    const uint64_t ticket = pwk_heap_pop(&crowd->line);
    pwk_agent *agent = &crowd->agents.items[pwk_key_index(ticket)];
    if (!pwk_is_in_use(agent->generation) || !agent->is_in_line || agent->ticket != ticket) {
        return PWK_OK;
    }
    const bool is_ready = agent->wants_route && agent->is_enabled && agent->state != PWK_AGENT_ON_LINK;
    const pwk_status status =
        is_ready ? pwk_submit_request(crowd, pwk_key_index(ticket), agent->location.point, agent->target)
                 : PWK_OK;
    agent->is_in_line = is_ready && status == PWK_OK;
    return status;
}

/* A route to an earlier goal is walked only until one to the present goal comes. */
static pwk_status take_result(pwk_crowd *crowd, pwk_agent *agent, const pwk_request_info *info)
{
    const pwk_vec3 goal = crowd->request_goal;
    const bool is_current =
        goal.x == agent->target.x && goal.y == agent->target.y && goal.z == agent->target.z;
    if (info->state == PWK_REQUEST_COMPLETED) {
        PWK_TRY(adopt_path(crowd, agent, &info->path, info->status == PWK_PARTIAL));
    } else {
        pwk_come_to_rest(agent, is_current ? PWK_AGENT_UNREACHABLE : PWK_AGENT_PLANNING);
    }
    note_planned(crowd, agent);
    if (!is_current) {
        agent->is_route_current = agent->could_reach = false;
        agent->wants_route = true;
    }
    return PWK_OK;
}

static pwk_status collect_result(pwk_crowd *crowd)
{
    pwk_request_info info;
    PWK_TRY(pwk_queue_get(crowd->queue, crowd->request, &info));
    if (info.state == PWK_REQUEST_PENDING || info.state == PWK_REQUEST_COMPUTING) {
        return PWK_OK;
    }
    pwk_agent *agent = &crowd->agents.items[crowd->requester];
    pwk_status status = info.status < PWK_OK ? info.status : PWK_OK;
    if (status == PWK_OK && agent->state != PWK_AGENT_ON_LINK) {
        status = take_result(crowd, agent, &info);
    }
    pwk_withdraw_request(crowd, crowd->requester);
    return status;
}

static pwk_status serve_line(pwk_crowd *crowd)
{
    const uint64_t allowed =
        crowd->config.plan_budget +
        (uint64_t)crowd->config.plan_budget_per_agent * (crowd->agents.count - crowd->unused_agents.count);
    uint32_t budget = (uint32_t)PWK_MIN(allowed, UINT32_MAX);
    while (budget > 0 && (crowd->request.value || crowd->line.count > 0)) {
        if (!crowd->request.value) {
            PWK_TRY(call_next(crowd));
            continue;
        }
        uint32_t spent;
        PWK_TRY(pwk_queue_update(crowd->queue, budget, &spent));
        budget -= PWK_MAX(spent, 1);
        crowd->request_work += spent;
        PWK_TRY(collect_result(crowd));
    }
    return PWK_OK;
}

static void notice_changes(pwk_crowd *crowd)
{
    const uint64_t revision = crowd->planners->revision(crowd->planners->user);
    if (revision != crowd->planner_revision) {
        crowd->planner_revision = revision;
        crowd->revision++;
        pwk_withdraw_request(crowd, crowd->requester);
    }
}

pwk_status pwk_plan_routes(pwk_crowd *crowd)
{
    notice_changes(crowd);
    const bool searches = crowd->queue && pwk_is_on(crowd, PWK_STAGE_PLANNING);
    for (uint32_t index = 0; index < crowd->agents.count; index++) {
        pwk_agent *agent = &crowd->agents.items[index];
        if (crowd->bodies.items[index].flags & PWK_BODY_WANTS_ROUTE && agent->wants_route &&
            agent->is_enabled && !agent->is_in_line && agent->state != PWK_AGENT_ON_LINK) {
            PWK_TRY(searches ? join_line(crowd, index) : head_straight(crowd, agent));
        }
    }
    return searches ? serve_line(crowd) : PWK_OK;
}
