/* One step of a crowd. Each agent first decides what it wishes and shows that as its body; then each chooses
 * its velocity from the bodies of the others, and moves. Neither pass reads what another agent writes in
 * it, so the number of workers cannot matter. */
#include "crowd/src/crowd.h"

/* Seconds. A longer step is taken in parts, up to a number of them. */
#define LONGEST_PART 0.1f
#define MOST_PARTS 100

/* Seconds of being slowed, after which a mover presses others to give way. */
#define PRESSING_AFTER 0.3f

/* Seconds over which lost speed is averaged. */
#define HINDRANCE_MEMORY 0.8f

enum {
    AGENTS_PER_TASK = 128,
    PREFETCH_AHEAD = 6
};

static pwk_flat let_user_steer(const pwk_walker *self, pwk_crowd_stage stage, const pwk_neighbours *near,
                               pwk_flat velocity)
{
    const pwk_stage_setting *setting = &self->crowd->config.stages[stage];
    const pwk_agent *agent = self->agent;
    pwk_agent_id ids[PWK_MAX_NEIGHBOURS];
    for (uint32_t i = 0; near && i < near->count; i++) {
        ids[i] = pwk_agent_id_of(self->crowd, near->bodies[i]->agent);
    }
    const pwk_steering steering = {
        pwk_agent_id_of(self->crowd, (uint32_t)(agent - self->crowd->agents.items)),
        agent->location.point,
        flat_at_height(agent->velocity, 0),
        agent->target,
        agent->order == PWK_ORDER_GOAL,
        agent->config.radius,
        agent->config.max_speed,
        ids,
        near ? near->count : 0,
        self->seconds};
    pwk_vec3 steered = flat_at_height(velocity, 0);
    setting->steer(setting->user, &steering, &steered);
    return pwk_is_sound_point(steered) ? flat_of(steered) : (pwk_flat){0, 0};
}

static inline pwk_flat after_stage(const pwk_walker *self, pwk_crowd_stage stage, const pwk_neighbours *near,
                                   pwk_flat velocity)
{
    return self->crowd->config.stages[stage].steer ? let_user_steer(self, stage, near, velocity) : velocity;
}

static uint16_t flags_of(const pwk_agent *agent, bool is_pushed)
{
    const bool is_resting = agent->order != PWK_ORDER_VELOCITY && !pwk_is_travelling(agent);
    const bool is_firm = agent->order == PWK_ORDER_DRIVEN || (is_resting && agent->config.stands_firm);
    const bool is_settled =
        agent->order == PWK_ORDER_GOAL && is_resting && agent->state != PWK_AGENT_PLANNING;
    const bool is_present = pwk_is_on_ground(agent);
    return (uint16_t)(is_present * PWK_BODY_PRESENT | is_firm * PWK_BODY_FIRM |
                      is_settled * PWK_BODY_SETTLED |
                      (agent->slowed > PRESSING_AFTER || (is_pushed && agent->is_push_pressing)) *
                          PWK_BODY_PRESSING |
                      agent->scout.is_queued * PWK_BODY_QUEUED |
                      (is_present && agent->scout.is_whole) * PWK_BODY_AT_GATE |
                      agent->wants_route * PWK_BODY_WANTS_ROUTE);
}

static pwk_status decide(const pwk_walker *self, uint32_t index)
{
    pwk_agent *agent = self->agent;
    pwk_flat wish;
    PWK_TRY(pwk_follow_order(self, &wish));
    if (pwk_is_on(self->crowd, PWK_STAGE_FLOW) && !pwk_is_open_plane(self->crowd) &&
        pwk_is_travelling(agent) && agent->state != PWK_AGENT_ON_LINK) {
        PWK_TRY(pwk_scout_ahead(self));
    }
    agent->wish = after_stage(self, PWK_STAGE_PLANNING, NULL, wish);
    const bool is_pushed = agent->since_pushed < 1.5f * self->seconds;
    const pwk_vec3 at = agent->location.point;
    const pwk_flat far = {INFINITY, INFINITY};
    agent->rank = pwk_rank_of(self, index);
    *self->body =
        (pwk_body){.at = flat_of(at),
                   .velocity = agent->velocity,
                   .wish = is_pushed                ? agent->push
                           : agent->scout.must_wait ? (pwk_flat){0, 0}
                                                    : agent->wish,
                   .goal = agent->order == PWK_ORDER_GOAL ? flat_of(agent->target) : far,
                   .bottom = at.y,
                   .top = at.y + agent->config.height,
                   .radius = agent->config.radius,
                   .rank = is_pushed ? PWK_MAX(agent->pushed_rank, agent->rank) : agent->rank,
                   .stalled = pwk_is_travelling(agent) && !agent->scout.must_wait ? agent->stalled : INFINITY,
                   .groups = agent->config.groups,
                   .avoids = agent->config.avoids,
                   .agent = index,
                   .flags = flags_of(agent, is_pushed),
                   .priority = (uint16_t)agent->config.priority};
    return PWK_OK;
}

/* Turns its facing towards the wish, and goes only as fast as it is facing that way. */
static pwk_flat within_turn_rate(const pwk_walker *self, pwk_flat wish)
{
    pwk_agent *agent = self->agent;
    const float speed = flat_length(wish);
    if (speed < 1e-3f * agent->config.max_speed || speed == 0) {
        return wish;
    }
    /* The chord of the turn; a small angle's is the angle itself, and a half turn's is 2. */
    const float angle =
        PWK_MIN(agent->config.max_turn_rate * self->seconds * (3.14159265f / 180), 3.14159265f);
    const float chord = angle * (1 - angle * angle / 24 * (1 - angle * angle / 80));
    const float cosine = 1 - chord * chord / 2;
    const pwk_flat heading = flat_times(wish, 1 / speed);
    if (flat_dot(heading, agent->facing) >= cosine) {
        agent->facing = heading;
        return wish;
    }
    const float sine =
        sqrtf(PWK_MAX(1 - cosine * cosine, 0)) * (flat_cross(agent->facing, heading) > 0 ? 1.0f : -1.0f);
    agent->facing = flat_unit(flat_along(flat_times(agent->facing, cosine), flat_left(agent->facing), sine));
    return flat_times(agent->facing, PWK_MAX(flat_dot(agent->facing, wish), 0));
}

static pwk_flat within_acceleration(const pwk_walker *self, pwk_flat velocity)
{
    const pwk_flat old = self->agent->velocity;
    return flat_plus(
        old, flat_limited(flat_minus(velocity, old), self->agent->config.max_acceleration * self->seconds));
}

/* Agents that were put on top of each other, or sent to one point, must not keep struggling back there. */
static void give_up_shared_home(const pwk_walker *self, const pwk_neighbours *near)
{
    for (uint32_t i = 0; self->agent->route.count == 0 && i < near->count; i++) {
        const pwk_body *other = near->bodies[i];
        const float girth = self->body->radius + other->radius;
        if (flat_distance(self->body->at, other->at) < 0.98f * girth || pwk_shares_goal(self, other)) {
            self->agent->home = self->agent->location.point;
        }
    }
}

static pwk_flat choose_velocity(const pwk_walker *self)
{
    const pwk_crowd *crowd = self->crowd;
    const bool is_firm = self->body->flags & PWK_BODY_FIRM;
    pwk_neighbours near;
    pwk_find_neighbours(self, &near);
    give_up_shared_home(self, &near);
    pwk_flat velocity =
        pwk_is_on(crowd, PWK_STAGE_FLOW) ? pwk_give_way(self, &near, self->agent->wish) : self->agent->wish;
    velocity = after_stage(self, PWK_STAGE_FLOW, &near, velocity);
    const pwk_flat turned = within_turn_rate(self, velocity);
    velocity = self->agent->order == PWK_ORDER_DRIVEN ? velocity : turned;
    velocity =
        pwk_is_on(crowd, PWK_STAGE_AVOIDANCE) && !is_firm ? pwk_avoid(self, &near, velocity) : velocity;
    velocity = after_stage(self, PWK_STAGE_AVOIDANCE, &near, velocity);
    velocity = self->agent->order == PWK_ORDER_DRIVEN ? velocity : within_acceleration(self, velocity);
    velocity =
        pwk_is_on(crowd, PWK_STAGE_COLLISION) ? pwk_prevent_collisions(self, &near, velocity) : velocity;
    return after_stage(self, PWK_STAGE_COLLISION, &near, velocity);
}

static void note_slowness(const pwk_walker *self)
{
    pwk_agent *agent = self->agent;
    const float wish_squared = flat_dot(agent->wish, agent->wish);
    const float lost = wish_squared > 0 && !agent->scout.must_wait
                           ? flat_clamp(1 - flat_dot(agent->velocity, agent->wish) / wish_squared, 0, 1)
                           : 0;
    const bool is_slow = lost > 0.7f;
    agent->hindrance += (lost - agent->hindrance) * PWK_MIN(self->seconds / HINDRANCE_MEMORY, 1);
    agent->hindrance =
        agent->hindrance < 1e-6f ? 0 : agent->hindrance; /* Or it would fade into slow denormals. */
    agent->slowed = flat_clamp(agent->slowed + (is_slow ? self->seconds : -2 * self->seconds), 0, 3.5f);
}

static pwk_status move(const pwk_walker *self)
{
    pwk_agent *agent = self->agent;
    PWK_TRY(pwk_refresh_walls(self));
    pwk_flat velocity = choose_velocity(self);
    /* Below this it only creeps, and would never quite be at rest. */
    const float least_speed = 0.005f * agent->config.max_speed;
    const bool is_creeping =
        flat_dot(velocity, velocity) < least_speed * least_speed && agent->wish.x == 0 && agent->wish.z == 0;
    pwk_flat target = is_creeping ? self->body->at : flat_along(self->body->at, velocity, self->seconds);
    if (!pwk_is_on(self->crowd, PWK_STAGE_COLLISION)) {
        const pwk_vec3 free = flat_at_height(target, agent->location.point.y);
        const pwk_status status =
            self->planner->move(self->planner->user, agent->location, free, self->filter, &agent->location);
        agent->location.point = flat_at_height(target, agent->location.point.y);
        PWK_TRY(status);
    } else {
        const bool has_obstacles = self->crowd->obstacles.count > 0;
        target = has_obstacles ? pwk_outside_obstacles(self, target) : target;
        if (target.x != self->body->at.x || target.z != self->body->at.z) {
            PWK_TRY(self->planner->move(self->planner->user, agent->location, flat_at_height(target, 0),
                                        self->filter, &agent->location));
        }
        PWK_TRY(has_obstacles ? pwk_escape_obstacles(self) : PWK_OK);
    }
    agent->velocity = flat_limited(
        flat_times(flat_minus(flat_of(agent->location.point), self->body->at), 1 / self->seconds),
        flat_length(velocity));
    note_slowness(self);
    return PWK_OK;
}

static void note_failure(pwk_crowd *crowd, uint32_t worker, pwk_status status)
{
    if (status < crowd->failures[worker]) {
        crowd->failures[worker] = status;
    }
}

static void decide_task(void *context, uint32_t task, uint32_t worker)
{
    pwk_crowd *crowd = context;
    for (uint32_t index = task * AGENTS_PER_TASK, end = PWK_MIN(index + AGENTS_PER_TASK, crowd->agents.count);
         index < end; index++) {
        if (index + PREFETCH_AHEAD < end && crowd->agents.items[index + PREFETCH_AHEAD].route.count > 0) {
            const pwk_agent *coming = &crowd->agents.items[index + PREFETCH_AHEAD];
            pwk_prefetch(&coming->route.items[coming->corner - 1], 2 * sizeof(pwk_route_point));
            pwk_prefetch(coming + PWK_MIN(PREFETCH_AHEAD, end - index - PREFETCH_AHEAD - 1), sizeof *coming);
        }
        if (crowd->agents.items[index].is_enabled) {
            const pwk_walker walker = pwk_walker_for(crowd, index, worker);
            note_failure(crowd, worker, decide(&walker, index));
        }
    }
}

/* Goes in the order of the grid, so that an agent's neighbours and ground are those of the last. */
static void move_task(void *context, uint32_t task, uint32_t worker)
{
    pwk_crowd *crowd = context;
    const uint32_t *order = crowd->neighbourhood.agents.items;
    for (uint32_t i = task * AGENTS_PER_TASK, end = PWK_MIN(i + AGENTS_PER_TASK, crowd->agents.count);
         i < end; i++) {
        if (i + PREFETCH_AHEAD < crowd->agents.count) {
            pwk_prefetch(&crowd->agents.items[order[i + PREFETCH_AHEAD]], offsetof(pwk_agent, walls[2]));
            pwk_prefetch(&crowd->bodies.items[order[i + PREFETCH_AHEAD]], sizeof(pwk_body));
        }
        const pwk_walker walker = pwk_walker_for(crowd, order[i], worker);
        if (walker.body->flags & PWK_BODY_PRESENT) {
            note_failure(crowd, worker, move(&walker));
        }
        if (walker.agent->state != walker.agent->reported_state) {
            crowd->changed.items[order[i]] = true;
        }
    }
}

static void catch_up_task(void *context, uint32_t task, uint32_t worker)
{
    pwk_crowd *crowd = context;
    for (uint32_t index = task * AGENTS_PER_TASK, end = PWK_MIN(index + AGENTS_PER_TASK, crowd->agents.count);
         index < end; index++) {
        if (pwk_is_in_use(crowd->agents.items[index].generation)) {
            const pwk_walker walker = pwk_walker_for(crowd, index, worker);
            note_failure(crowd, worker, pwk_catch_up(&walker));
        }
    }
}

static pwk_status for_all_agents(pwk_crowd *crowd, pwk_task *task)
{
    const uint32_t count = (crowd->agents.count + AGENTS_PER_TASK - 1) / AGENTS_PER_TASK;
    const pwk_task_runner *runner = crowd->config.runner;
    if (runner) {
        runner->parallel_for(runner->user, task, crowd, count);
    }
    for (uint32_t i = 0; !runner && i < count; i++) {
        task(crowd, i, 0);
    }
    pwk_status worst = PWK_OK;
    for (uint32_t worker = 0; worker < crowd->worker_count; worker++) {
        worst = PWK_MIN(worst, crowd->failures[worker]);
        crowd->failures[worker] = PWK_OK;
    }
    return worst;
}

/* If this fails, the change stays to be seen by the next step. */
static pwk_status catch_up_with_world(pwk_crowd *crowd)
{
    crowd->revision++;
    PWK_TRY(for_all_agents(crowd, catch_up_task));
    PWK_TRY(pwk_restart_search(crowd));
    pwk_note_world_seen(crowd);
    return PWK_OK;
}

static pwk_status take_parts(pwk_crowd *crowd, uint32_t count)
{
    PWK_TRY(pwk_has_world_changed(crowd) ? catch_up_with_world(crowd) : PWK_OK);
    PWK_TRY(pwk_plan_routes(crowd));
    for (uint32_t part = 0; part < count; part++) {
        PWK_TRY(for_all_agents(crowd, decide_task));
        PWK_TRY(pwk_sort_bodies(crowd));
        PWK_TRY(pwk_take_turns(crowd));
        PWK_TRY(for_all_agents(crowd, move_task));
        pwk_move_obstacles(crowd);
    }
    return PWK_OK;
}

/* There is room for an event from every agent. */
static void gather_events(pwk_crowd *crowd, bool is_marked)
{
    for (uint32_t index = 0; index < crowd->agents.count; index++) {
        pwk_agent *agent = &crowd->agents.items[index];
        if ((!is_marked || crowd->changed.items[index]) && agent->state != agent->reported_state) {
            crowd->events.items[crowd->events.count++] =
                (pwk_crowd_event){pwk_agent_id_of(crowd, index), agent->reported_state, agent->state};
            agent->reported_state = agent->state;
        }
        crowd->changed.items[index] = false;
    }
}

pwk_status pwk_crowd_step(pwk_crowd *crowd, float seconds, pwk_error *error)
{
    PWK_TRY(crowd ? pwk_check_range("the step", (double)seconds, 0, 3600, error)
                  : PWK_FAIL(error, PWK_ERROR_ARGUMENT, "crowd is NULL"));
    const uint32_t parts =
        seconds < 1e-6f ? 0 : (uint32_t)pwk_min(pwk_round_up((double)(seconds / LONGEST_PART)), MOST_PARTS);
    crowd->events.count = 0;
    crowd->step_count++;

    crowd->seconds = parts ? seconds / (float)parts : 0;
    const pwk_status status = take_parts(crowd, parts);
    gather_events(crowd, parts > 0 && status == PWK_OK);
    return status == PWK_OK ? PWK_OK
                            : PWK_FAIL(error, status, "the step failed: %s", pwk_status_name(status));
}

const pwk_crowd_event *pwk_crowd_get_events(const pwk_crowd *crowd, uint32_t *count)
{
    if (count) {
        *count = crowd ? crowd->events.count : 0;
    }
    return crowd ? crowd->events.items : NULL;
}
