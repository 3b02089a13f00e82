/* Adding agents, giving them orders, and asking about them. */
#include "crowd/src/crowd.h"

pwk_agent_config pwk_agent_config_default(void)
{
    return (pwk_agent_config){.radius = 0.4f,
                              .height = 2,
                              .max_speed = 1.5f,
                              .max_acceleration = 8,
                              .max_turn_rate = 720,
                              .stopping_distance = 0.1f,
                              .neighbour_distance = 2,
                              .max_neighbours = 7,
                              .agent_horizon = 1,
                              .wall_horizon = 0.25f,
                              .groups = 1,
                              .avoids = UINT32_MAX,
                              .crosses_links = true};
}

pwk_status pwk_check_agent_config(const pwk_crowd *crowd, const pwk_agent_config *config, pwk_error *error)
{
    const struct {
        const char *name;
        float value, low;
    } fields[] = {{"radius", config->radius, 1e-3f},
                  {"height", config->height, 1e-3f},
                  {"max_speed", config->max_speed, 0},
                  {"max_acceleration", config->max_acceleration, 1e-3f},
                  {"max_turn_rate", config->max_turn_rate, 1e-3f},
                  {"stopping_distance", config->stopping_distance, 0},
                  {"neighbour_distance", config->neighbour_distance, 0},
                  {"agent_horizon", config->agent_horizon, 0},
                  {"wall_horizon", config->wall_horizon, 0}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        PWK_TRY(pwk_check_range(fields[i].name, (double)fields[i].value, (double)fields[i].low, 1e6, error));
    }
    PWK_TRY(pwk_check_range("filter", config->filter, 0, PWK_MAX(crowd->config.filter_count, 1) - 1, error));
    PWK_TRY(pwk_check_range("max_neighbours", config->max_neighbours, 0, PWK_MAX_NEIGHBOURS, error));
    return pwk_check_range("priority", config->priority, 0, PWK_HIGHEST_PRIORITY, error);
}

static pwk_status locate(const pwk_crowd *crowd, const pwk_agent_config *config, pwk_vec3 point,
                         pwk_location *location)
{
    const pwk_query_options options = pwk_options_for(crowd, config);
    return pwk_is_sound_point(point)
               ? crowd->planners->locate(crowd->planners->user, point, &options, location)
               : PWK_ERROR_POINT;
}

/* Takes all the room that an agent needs, so that neither a step nor removing it can lack any. */
pwk_status pwk_add_agent_slot(pwk_crowd *crowd)
{
    pwk_gate *gates;
    PWK_TRY(PWK_RESERVE(crowd->arena, crowd->agents, 1));
    PWK_TRY(PWK_RESERVE(crowd->arena, crowd->bodies, 1));
    PWK_TRY(PWK_RESERVE(crowd->arena, crowd->changed, 1));
    PWK_TRY(PWK_RESERVE(crowd->arena, crowd->events, crowd->agents.count + 1 - crowd->events.count));
    PWK_TRY(PWK_RESERVE(crowd->arena, crowd->unused_agents,
                        crowd->agents.count + 1 - crowd->unused_agents.count));
    PWK_TRY(PWK_NEW(crowd->arena, gates, PWK_MAX_GATES));
    crowd->unused_agents.items[crowd->unused_agents.count++] = crowd->agents.count;
    crowd->agents.items[crowd->agents.count++] = (pwk_agent){.gates = gates};
    crowd->bodies.items[crowd->bodies.count++] = (pwk_body){0};
    crowd->changed.items[crowd->changed.count++] = false;
    return PWK_OK;
}

pwk_status pwk_crowd_add_agent(pwk_crowd *crowd, pwk_vec3 position, const pwk_agent_config *config,
                               pwk_agent_id *agent, pwk_error *error)
{
    if (!crowd || !agent) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "crowd or agent is NULL");
    }
    const pwk_agent_config chosen = config ? *config : pwk_agent_config_default();
    pwk_location location;
    *agent = (pwk_agent_id){0};
    PWK_TRY(pwk_check_agent_config(crowd, &chosen, error));
    const pwk_status found = locate(crowd, &chosen, position, &location);
    if (found != PWK_OK) {
        return PWK_FAIL(error, found, "the agent cannot be placed at its position: %s",
                        pwk_status_name(found));
    }
    if (crowd->unused_agents.count == 0 && pwk_add_agent_slot(crowd) != PWK_OK) {
        return PWK_FAIL_MEMORY(error);
    }
    const uint32_t index = crowd->unused_agents.items[--crowd->unused_agents.count];
    pwk_agent *made = &crowd->agents.items[index];
    *made = (pwk_agent){.generation = made->generation + 1,
                        .is_enabled = true,
                        .config = chosen,
                        .location = location,
                        .home = location,
                        .facing = {0, 1},
                        .gates = made->gates,
                        .route = {made->route.items, 0, made->route.capacity},
                        .until_look = (float)(index % 16) / 40, /* So that not all look in the same step. */
                        .since_pushed = 3600,
                        .walls_reach = -1};
    *agent = pwk_agent_id_of(crowd, index);
    return PWK_OK;
}

static pwk_status find_agent(const pwk_crowd *crowd, pwk_agent_id id, pwk_agent **agent)
{
    const uint32_t index = pwk_key_index(id.value);
    if (!crowd) {
        return PWK_ERROR_ARGUMENT;
    }
    if (index >= crowd->agents.count || !pwk_is_in_use(pwk_key_rank(id.value)) ||
        pwk_agent_id_of(crowd, index).value != id.value) {
        return PWK_ERROR_STALE_ID;
    }
    *agent = &crowd->agents.items[index];
    return PWK_OK;
}

/* Any search that is under way for it starts from the wrong place, or leads to one. */
static void plan_anew(pwk_crowd *crowd, pwk_agent_id id)
{
    const uint32_t index = pwk_key_index(id.value);
    pwk_agent *agent = &crowd->agents.items[index];
    pwk_withdraw_request(crowd, index);
    agent->wants_route = agent->order == PWK_ORDER_GOAL;
    crowd->bodies.items[index].flags |= PWK_BODY_WANTS_ROUTE;
}

pwk_status pwk_crowd_enable_agent(pwk_crowd *crowd, pwk_agent_id agent, bool enabled)
{
    pwk_agent *found;
    PWK_TRY(find_agent(crowd, agent, &found));
    found->is_enabled = enabled;
    if (!enabled) {
        pwk_withdraw_request(crowd, pwk_key_index(agent.value));
        found->velocity = (pwk_flat){0, 0};
        crowd->bodies.items[pwk_key_index(agent.value)].flags = 0;
    } else {
        /* As in a restored crowd, or the two would plan for it in different steps. */
        crowd->bodies.items[pwk_key_index(agent.value)].flags |= PWK_BODY_WANTS_ROUTE;
    }
    return PWK_OK;
}

pwk_status pwk_crowd_remove_agent(pwk_crowd *crowd, pwk_agent_id agent)
{
    PWK_TRY(pwk_crowd_enable_agent(crowd, agent, false));
    pwk_agent *found = &crowd->agents.items[pwk_key_index(agent.value)];
    found->generation++;
    found->reported_state = found->state;
    crowd->unused_agents.items[crowd->unused_agents.count++] = pwk_key_index(agent.value);
    return PWK_OK;
}

pwk_status pwk_crowd_configure_agent(pwk_crowd *crowd, pwk_agent_id agent, const pwk_agent_config *config,
                                     pwk_error *error)
{
    pwk_agent *found;
    const pwk_status status = config ? find_agent(crowd, agent, &found) : PWK_ERROR_ARGUMENT;
    PWK_TRY(status == PWK_OK ? pwk_check_agent_config(crowd, config, error)
                             : PWK_FAIL(error, status, "crowd or config is NULL, or the agent is gone"));
    const bool changes_route = config->filter != found->config.filter && found->state != PWK_AGENT_ARRIVED;
    found->config = *config;
    found->walls_reach = -1;
    if (changes_route) {
        found->revision = crowd->revision - 1; /* So that it takes no link of the old route. */
        plan_anew(crowd, agent);
    }
    return PWK_OK;
}

/* An agent on a link crosses it first. One that is on its way keeps walking until its new route comes. */
static pwk_status give_order(pwk_crowd *crowd, pwk_agent_id id, pwk_order order, pwk_vec3 target,
                             pwk_agent_state state)
{
    pwk_agent *agent;
    PWK_TRY(find_agent(crowd, id, &agent));
    if (!pwk_is_sound_point(target)) {
        return PWK_ERROR_POINT;
    }
    if (agent->state != PWK_AGENT_ON_LINK && !(order == PWK_ORDER_GOAL && pwk_is_travelling(agent))) {
        pwk_come_to_rest(agent, state);
    }
    /* A search goes on when only the goal changes, or one that changes every frame would never let it end. */
    const bool keeps_search =
        order == PWK_ORDER_GOAL && agent->order == PWK_ORDER_GOAL && agent->is_in_line && agent->wants_route;
    agent->order = order;
    agent->target = target;
    agent->is_route_current = agent->could_reach = false;
    if (!keeps_search) {
        plan_anew(crowd, id);
    }
    return PWK_OK;
}

pwk_status pwk_crowd_set_goal(pwk_crowd *crowd, pwk_agent_id agent, pwk_vec3 goal)
{
    return give_order(crowd, agent, PWK_ORDER_GOAL, goal, PWK_AGENT_PLANNING);
}

pwk_status pwk_crowd_set_velocity(pwk_crowd *crowd, pwk_agent_id agent, pwk_vec3 velocity)
{
    return give_order(crowd, agent, PWK_ORDER_VELOCITY, velocity, PWK_AGENT_MOVING);
}

pwk_status pwk_crowd_drive(pwk_crowd *crowd, pwk_agent_id agent, pwk_vec3 velocity)
{
    return give_order(crowd, agent, PWK_ORDER_DRIVEN, velocity, PWK_AGENT_MOVING);
}

pwk_status pwk_crowd_stop(pwk_crowd *crowd, pwk_agent_id agent)
{
    PWK_TRY(give_order(crowd, agent, PWK_ORDER_REST, (pwk_vec3){0}, PWK_AGENT_IDLE));
    /* It rests where its braking ends, instead of walking back from there. */
    pwk_agent *found = &crowd->agents.items[pwk_key_index(agent.value)];
    const float braking_time = flat_length(found->velocity) / found->config.max_acceleration;
    found->home.point = flat_at_height(
        flat_along(flat_of(found->home.point), found->velocity, braking_time / 2), found->home.point.y);
    return PWK_OK;
}

pwk_status pwk_crowd_nudge(pwk_crowd *crowd, pwk_agent_id agent, pwk_vec3 offset)
{
    pwk_agent *found;
    PWK_TRY(find_agent(crowd, agent, &found));
    const pwk_vec3 target =
        flat_at_height(flat_plus(flat_of(found->location.point), flat_of(offset)), offset.y);
    PWK_TRY(!pwk_is_sound_point(target)         ? PWK_ERROR_POINT
            : found->state == PWK_AGENT_ON_LINK ? PWK_ERROR_ARGUMENT
                                                : PWK_OK);
    const pwk_flat end =
        flat_plus(flat_of(found->location.point), pwk_short_of_obstacles(crowd, found, flat_of(offset)));
    PWK_TRY(crowd->planners->move(crowd->planners->user, found->location, flat_at_height(end, 0),
                                  pwk_filter_of(crowd, &found->config), &found->location));
    found->until_look = 0;
    found->home = found->order == PWK_ORDER_GOAL ? found->home : found->location;
    return PWK_OK;
}

pwk_status pwk_crowd_teleport(pwk_crowd *crowd, pwk_agent_id agent, pwk_vec3 position)
{
    pwk_agent *found;
    pwk_location location;
    PWK_TRY(find_agent(crowd, agent, &found));
    PWK_TRY(locate(crowd, &found->config, position, &location));
    found->location = location;
    found->velocity = (pwk_flat){0, 0};
    found->walls_reach = -1;
    found->is_route_current = found->could_reach = false;
    pwk_come_to_rest(found, found->order == PWK_ORDER_GOAL   ? PWK_AGENT_PLANNING
                            : found->order == PWK_ORDER_REST ? PWK_AGENT_IDLE
                                                             : PWK_AGENT_MOVING);
    plan_anew(crowd, agent);
    return PWK_OK;
}

pwk_status pwk_crowd_finish_link(pwk_crowd *crowd, pwk_agent_id agent)
{
    pwk_agent *found;
    PWK_TRY(find_agent(crowd, agent, &found));
    if (found->state != PWK_AGENT_ON_LINK) {
        return PWK_ERROR_ARGUMENT;
    }
    pwk_leave_link(found);
    return PWK_OK;
}

pwk_status pwk_crowd_get_agent(const pwk_crowd *crowd, pwk_agent_id agent, pwk_agent_info *info)
{
    pwk_agent *found;
    PWK_TRY(info ? find_agent(crowd, agent, &found) : PWK_ERROR_ARGUMENT);
    const bool has_goal = found->order == PWK_ORDER_GOAL;
    const bool has_route = found->route.count > 0;
    *info = (pwk_agent_info){
        .config = found->config,
        .state = found->state,
        .enabled = found->is_enabled,
        .position = found->location.point,
        .velocity = flat_at_height(found->velocity, 0),
        .facing = flat_at_height(found->facing, 0),
        .has_goal = has_goal,
        .goal = has_goal ? found->target : found->location.point,
        .has_path = has_goal && found->is_route_current,
        .next_corner = has_route ? found->route.items[found->corner].location.point : found->location.point,
        .distance_left = pwk_distance_left(found),
        .link_user_id =
            found->state == PWK_AGENT_ON_LINK ? found->route.items[found->corner].link_user_id : 0};
    return PWK_OK;
}

pwk_agent_id pwk_crowd_next_agent(const pwk_crowd *crowd, pwk_agent_id previous)
{
    for (uint64_t index = previous.value ? (uint64_t)pwk_key_index(previous.value) + 1 : 0;
         crowd && index < crowd->agents.count; index++) {
        if (pwk_is_in_use(crowd->agents.items[index].generation)) {
            return pwk_agent_id_of(crowd, (uint32_t)index);
        }
    }
    return (pwk_agent_id){0};
}
