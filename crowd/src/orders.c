/* Giving agents orders, and moving them by hand. */
#include "crowd/src/footing.h"

/* An agent on a link crosses it first, and one off the ground waits for that. One that is on its way keeps
 * walking until its new route comes. */
static pwk_status give_order(pwk_crowd *crowd, pwk_agent_id id, pwk_order order, pwk_vec3 target,
                             pwk_agent_state state)
{
    pwk_agent *agent;
    PWK_TRY(pwk_find_agent(crowd, id, &agent));
    if (!pwk_is_sound_point(target)) {
        return PWK_ERROR_POINT;
    }
    if (pwk_is_on_ground(agent) && !(order == PWK_ORDER_GOAL && pwk_is_travelling(agent))) {
        pwk_come_to_rest(agent, state);
    }
    /* A search goes on when only the goal changes, or one that changes every frame would never let it end. */
    const bool keeps_search =
        order == PWK_ORDER_GOAL && agent->order == PWK_ORDER_GOAL && agent->is_in_line && agent->wants_route;
    agent->order = order;
    agent->target = target;
    agent->is_route_current = agent->could_reach = false;
    if (!keeps_search) {
        pwk_plan_anew(crowd, id);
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
    found->home =
        flat_at_height(flat_along(flat_of(found->home), found->velocity, braking_time / 2), found->home.y);
    return PWK_OK;
}

pwk_status pwk_crowd_nudge(pwk_crowd *crowd, pwk_agent_id agent, pwk_vec3 offset)
{
    pwk_agent *found;
    PWK_TRY(pwk_find_agent(crowd, agent, &found));
    const pwk_vec3 target =
        flat_at_height(flat_plus(flat_of(found->location.point), flat_of(offset)), offset.y);
    PWK_TRY(!pwk_is_sound_point(target)         ? PWK_ERROR_POINT
            : found->state == PWK_AGENT_ON_LINK ? PWK_ERROR_ARGUMENT
                                                : PWK_OK);
    const pwk_walker walker = pwk_walker_for(crowd, pwk_key_index(agent.value), 0);
    PWK_TRY(pwk_keep_footing(&walker));
    PWK_TRY(pwk_is_on_ground(found) ? PWK_OK : PWK_OFF_MESH);
    const pwk_flat end =
        flat_plus(flat_of(found->location.point), pwk_short_of_obstacles(crowd, found, flat_of(offset)));
    pwk_location location;
    PWK_TRY(walker.planner->move(walker.planner->user, found->location, flat_at_height(end, 0), walker.filter,
                                 &location));
    PWK_TRY(pwk_survey_walls(&walker, location));
    found->location = location;
    found->until_look = 0;
    found->home = found->order == PWK_ORDER_GOAL ? found->home : location.point;
    return PWK_OK;
}

pwk_status pwk_crowd_teleport(pwk_crowd *crowd, pwk_agent_id agent, pwk_vec3 position)
{
    pwk_agent *found;
    pwk_location location;
    PWK_TRY(pwk_find_agent(crowd, agent, &found));
    const pwk_walker walker = pwk_walker_for(crowd, pwk_key_index(agent.value), 0);
    PWK_TRY(pwk_place_agent(&walker, position, &location));
    found->location = location;
    found->velocity = (pwk_flat){0, 0};
    found->walls_reach = -1;
    found->is_route_current = found->could_reach = false;
    pwk_come_to_rest(found, pwk_state_at_rest(found));
    pwk_plan_anew(crowd, agent);
    return PWK_OK;
}

pwk_status pwk_crowd_finish_link(pwk_crowd *crowd, pwk_agent_id agent)
{
    pwk_agent *found;
    PWK_TRY(pwk_find_agent(crowd, agent, &found));
    if (found->state != PWK_AGENT_ON_LINK) {
        return PWK_ERROR_ARGUMENT;
    }
    const pwk_walker walker = pwk_walker_for(crowd, pwk_key_index(agent.value), 0);
    return pwk_leave_link(&walker);
}
