/* Adding agents, configuring them, and asking about them. */
#include "crowd/src/footing.h"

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
                              .crosses_links = true,
                              .escape_distance = 3};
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
                  {"wall_horizon", config->wall_horizon, 0},
                  {"escape_distance", config->escape_distance, 0}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        PWK_TRY(pwk_check_range(fields[i].name, (double)fields[i].value, (double)fields[i].low, 1e6, error));
    }
    PWK_TRY(pwk_check_range("filter", config->filter, 0, PWK_MAX(crowd->config.filter_count, 1) - 1, error));
    PWK_TRY(pwk_check_range("profile", config->profile, 0, crowd->config.profile_count - 1, error));
    PWK_TRY(pwk_check_range("max_neighbours", config->max_neighbours, 0, PWK_MAX_NEIGHBOURS, error));
    return pwk_check_range("priority", config->priority, 0, PWK_HIGHEST_PRIORITY, error);
}

/* An agent that is not, or not yet, one of the crowd's. */
static pwk_walker walker_on_trial(const pwk_crowd *crowd, pwk_agent *agent)
{
    return (pwk_walker){.crowd = crowd,
                        .planner = pwk_planner_of(crowd, &agent->config, 0),
                        .filter = pwk_filter_of(crowd, &agent->config),
                        .agent = agent};
}

/* Takes all the room that an agent needs, so that neither a step nor removing it can lack any. */
pwk_status pwk_add_agent_slot(pwk_crowd *crowd)
{
    pwk_gate *gates;
    pwk_survey *survey;
    PWK_TRY(PWK_RESERVE(crowd->arena, crowd->agents, 1));
    PWK_TRY(PWK_RESERVE(crowd->arena, crowd->bodies, 1));
    PWK_TRY(PWK_RESERVE(crowd->arena, crowd->changed, 1));
    PWK_TRY(PWK_RESERVE(crowd->arena, crowd->events, crowd->agents.count + 1 - crowd->events.count));
    PWK_TRY(PWK_RESERVE(crowd->arena, crowd->unused_agents,
                        crowd->agents.count + 1 - crowd->unused_agents.count));
    PWK_TRY(PWK_NEW(crowd->arena, gates, PWK_MAX_GATES));
    PWK_TRY(PWK_NEW_ZEROED(crowd->arena, survey, 1));
    crowd->unused_agents.items[crowd->unused_agents.count++] = crowd->agents.count;
    crowd->agents.items[crowd->agents.count++] = (pwk_agent){.gates = gates, .survey = survey};
    crowd->bodies.items[crowd->bodies.count++] = (pwk_body){0};
    crowd->changed.items[crowd->changed.count++] = false;
    return PWK_OK;
}

static pwk_agent_id fill_slot(pwk_crowd *crowd, pwk_agent agent)
{
    const uint32_t index = crowd->unused_agents.items[--crowd->unused_agents.count];
    pwk_agent *slot = &crowd->agents.items[index];
    *slot->survey = *agent.survey;
    agent.survey = slot->survey;
    agent.gates = slot->gates;
    agent.route = slot->route;
    agent.route.count = 0;
    agent.generation = slot->generation + 1;
    agent.home = agent.location.point;
    agent.until_look = (float)(index % 16) / 40; /* So that not all look in the same step. */
    *slot = agent;
    return pwk_agent_id_of(crowd, index);
}

pwk_status pwk_crowd_add_agent(pwk_crowd *crowd, pwk_vec3 position, const pwk_agent_config *config,
                               pwk_agent_id *agent, pwk_error *error)
{
    if (!crowd || !agent) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "crowd or agent is NULL");
    }
    pwk_survey survey = {0};
    pwk_agent made = {.is_enabled = true,
                      .config = config ? *config : pwk_agent_config_default(),
                      .facing = {0, 1},
                      .since_pushed = 3600,
                      .survey = &survey,
                      .walls_reach = -1};
    *agent = (pwk_agent_id){0};
    PWK_TRY(pwk_check_agent_config(crowd, &made.config, error));
    const pwk_walker walker = walker_on_trial(crowd, &made);
    const pwk_status found = pwk_place_agent(&walker, position, &made.location);
    if (found != PWK_OK) {
        return PWK_FAIL(error, found, "the agent cannot be placed at its position: %s",
                        pwk_status_name(found));
    }
    if (crowd->unused_agents.count == 0 && pwk_add_agent_slot(crowd) != PWK_OK) {
        return PWK_FAIL_MEMORY(error);
    }
    *agent = fill_slot(crowd, made);
    return PWK_OK;
}

pwk_status pwk_find_agent(const pwk_crowd *crowd, pwk_agent_id id, pwk_agent **agent)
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
void pwk_plan_anew(pwk_crowd *crowd, pwk_agent_id id)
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
    PWK_TRY(pwk_find_agent(crowd, agent, &found));
    const pwk_walker walker = pwk_walker_for(crowd, pwk_key_index(agent.value), 0);
    PWK_TRY(enabled ? pwk_keep_footing(&walker) : PWK_OK);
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

/* The way there has to be open on its old ground, or growing in a tight spot could take it through a wall.
 * The two meshes may draw one edge a little apart. */
static pwk_status check_way_to(const pwk_walker *self, pwk_vec3 point)
{
    const pwk_agent *agent = self->agent;
    pwk_location end;
    PWK_TRY(self->planner->move(self->planner->user, agent->location, point, self->filter, &end));
    const bool is_reached = flat_distance(flat_of(end.point), flat_of(point)) <= agent->config.radius / 2 &&
                            fabsf(end.point.y - point.y) <= agent->config.height / 2;
    return is_reached ? PWK_OK : PWK_OFF_MESH;
}

static pwk_status cross_to_profile(const pwk_walker *self, const pwk_agent_config *config)
{
    pwk_agent *agent = self->agent;
    PWK_TRY(pwk_keep_footing(self));
    PWK_TRY(pwk_is_on_ground(agent) ? PWK_OK : PWK_OFF_MESH);
    pwk_survey survey = {0};
    pwk_agent changed = {.config = *config, .survey = &survey};
    const pwk_walker walker = walker_on_trial(self->crowd, &changed);
    PWK_TRY(pwk_place_agent(&walker, agent->location.point, &changed.location));
    PWK_TRY(check_way_to(self, changed.location.point));
    agent->location = changed.location;
    agent->home = changed.location.point;
    *agent->survey = survey;
    return PWK_OK;
}

pwk_status pwk_crowd_configure_agent(pwk_crowd *crowd, pwk_agent_id agent, const pwk_agent_config *config,
                                     pwk_error *error)
{
    pwk_agent *found;
    const pwk_status status = config ? pwk_find_agent(crowd, agent, &found) : PWK_ERROR_ARGUMENT;
    PWK_TRY(status == PWK_OK ? pwk_check_agent_config(crowd, config, error)
                             : PWK_FAIL(error, status, "crowd or config is NULL, or the agent is gone"));
    const bool changes_profile = config->profile != found->config.profile;
    const bool changes_route =
        (changes_profile || config->filter != found->config.filter) && found->state != PWK_AGENT_ARRIVED;
    if (changes_profile) {
        const pwk_walker walker = pwk_walker_for(crowd, pwk_key_index(agent.value), 0);
        const pwk_status crossed = cross_to_profile(&walker, config);
        if (crossed != PWK_OK) {
            return PWK_FAIL(error, crossed, "the agent cannot get onto the ground of profile %u: %s",
                            config->profile, pwk_status_name(crossed));
        }
        pwk_withdraw_request(crowd, pwk_key_index(agent.value)); /* While it can still find its queue. */
    }
    found->config = *config;
    found->walls_reach = -1;
    if (changes_route) {
        found->revision = crowd->revision - 1; /* So that it takes no link of the old route. */
        pwk_plan_anew(crowd, agent);
    }
    return PWK_OK;
}

pwk_status pwk_crowd_get_agent(const pwk_crowd *crowd, pwk_agent_id agent, pwk_agent_info *info)
{
    pwk_agent *found;
    PWK_TRY(info ? pwk_find_agent(crowd, agent, &found) : PWK_ERROR_ARGUMENT);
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
