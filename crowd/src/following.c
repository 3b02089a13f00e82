/* Follows an agent's order: along its route, over links, or back to where it rests. */
#include "crowd/src/footing.h"

/* Seconds. */
#define LOOK_INTERVAL 0.4f   /* Between checks that the way is open. */
#define REPLAN_INTERVAL 0.5f /* The least between two routes to one goal. */
#define RETURN_DELAY 0.7f    /* After stepping aside. */
#define RETURN_PATIENCE 3.0f /* Before it makes do with where it is. */
#define BLOCKED_AFTER 15.0f
#define RETRY_PERIOD 8.0f /* A blocked agent tries again for a quarter of each. */

static pwk_status can_see(const pwk_walker *self, pwk_vec3 point, bool *is_seen)
{
    pwk_ray_hit hit;
    PWK_TRY(self->planner->raycast(self->planner->user, self->agent->location, point, self->filter, &hit));
    *is_seen = !hit.blocked && fabsf(hit.end.point.y - point.y) < self->agent->config.height / 2;
    return PWK_OK;
}

/* Whether it has come level with its corner. Turning sooner could cut across ground that the route avoids
 * for its cost. */
static bool has_come_to_corner(const pwk_agent *agent)
{
    const pwk_route_point *corner = &agent->route.items[agent->corner];
    const pwk_flat to_corner = flat_minus(flat_of(corner->location.point), flat_of(agent->location.point));
    const float near = 3 * agent->config.radius + agent->slowed * agent->config.max_speed;
    return flat_dot(to_corner, to_corner) < near * near ||
           flat_dot(to_corner,
                    flat_minus(flat_of(corner->location.point), flat_of(corner[-1].location.point))) < 0;
}

static pwk_status turn_corners(const pwk_walker *self)
{
    pwk_agent *agent = self->agent;
    bool is_seen = true;
    while (is_seen && agent->corner + 1 < agent->route.count &&
           !agent->route.items[agent->corner].starts_link && has_come_to_corner(agent)) {
        const pwk_route_point *corner = &agent->route.items[agent->corner];
        PWK_TRY(can_see(self, corner[1].location.point, &is_seen));
        /* On the very corner, rounding may hide the next. */
        is_seen |= flat_distance(flat_of(corner->location.point), flat_of(agent->location.point)) <
                   0.1f * agent->config.radius;
        agent->corner += is_seen;
    }
    return PWK_OK;
}

/* One that was pushed out of sight of its corner turns back to the last, or else asks for a new route. */
static pwk_status check_way(const pwk_walker *self)
{
    pwk_agent *agent = self->agent;
    /* Only one that is jostled is likely to lose its way. */
    agent->until_look -= self->seconds * (agent->hindrance > 0.3f ? 1 : 0.4f);
    if (agent->until_look > 0 || pwk_is_open_plane(self->crowd) ||
        !pwk_is_on(self->crowd, PWK_STAGE_PLANNING)) {
        return PWK_OK;
    }
    agent->until_look = LOOK_INTERVAL;
    const pwk_route_point *corner = &agent->route.items[agent->corner];
    bool is_seen;
    PWK_TRY(can_see(self, corner->location.point, &is_seen));
    if (!is_seen && agent->corner > 1 && !corner[-2].starts_link &&
        corner->distance - agent->progress >
            corner->distance - corner[-1].distance - 4 * agent->config.radius) {
        PWK_TRY(can_see(self, corner[-1].location.point, &is_seen));
        agent->corner -= is_seen;
    }
    agent->wants_route |= !is_seen && agent->since_planned >= REPLAN_INTERVAL;
    return PWK_OK;
}

/* As fast as it can while still able to stop at the point. */
static pwk_flat approach(const pwk_walker *self, pwk_flat point, float farther)
{
    const pwk_agent_config *config = &self->agent->config;
    const pwk_flat offset = flat_minus(point, flat_of(self->agent->location.point));
    const float distance = flat_length(offset);
    const float braking = sqrtf(config->max_acceleration * (distance + farther));
    const float speed = PWK_MIN(PWK_MIN(config->max_speed, braking), distance / self->seconds);
    return distance > 0 ? flat_times(offset, speed / distance) : offset;
}

static void note_gain(const pwk_walker *self)
{
    pwk_agent *agent = self->agent;
    const float left = pwk_distance_left(agent);
    if (left < agent->least_left - agent->config.radius || agent->scout.must_wait) {
        agent->least_left = left;
        agent->stalled = 0;
    } else {
        /* The time counts before it has moved, so one very long part must not block it by itself. */
        agent->stalled += PWK_MIN(self->seconds, BLOCKED_AFTER);
        /* One that was pushed back gains by winning that ground again, but pacing to and fro does not. */
        if (agent->since_pushed < RETURN_DELAY) {
            agent->least_left = PWK_MAX(agent->least_left, left - 4 * agent->config.radius);
        }
    }
    agent->state = agent->scout.must_wait           ? PWK_AGENT_WAITING
                   : agent->stalled > BLOCKED_AFTER ? PWK_AGENT_BLOCKED
                                                    : PWK_AGENT_MOVING;
}

static bool is_pausing(const pwk_agent *agent)
{
    const float periods = (agent->stalled - BLOCKED_AFTER) / RETRY_PERIOD;
    return periods > 0 && periods - floorf(periods) < 0.75f;
}

pwk_agent_state pwk_state_at_end(const pwk_agent *agent)
{
    if (!agent->is_route_current) {
        return PWK_AGENT_PLANNING;
    }
    if (agent->is_partial) {
        return agent->could_reach ? PWK_AGENT_BLOCKED : PWK_AGENT_UNREACHABLE;
    }
    return PWK_AGENT_ARRIVED;
}

pwk_agent_state pwk_state_at_rest(const pwk_agent *agent)
{
    if (agent->order == PWK_ORDER_GOAL) {
        return pwk_state_at_end(agent);
    }
    return agent->order == PWK_ORDER_REST ? PWK_AGENT_IDLE : PWK_AGENT_MOVING;
}

/* The link of a route from before the world changed may be gone, so it waits there for a new route. It notes
 * the walls at the far end now, as the ground there may change while it crosses. */
static pwk_status enter_link(const pwk_walker *self)
{
    pwk_agent *agent = self->agent;
    if (pwk_is_route_outdated(self->crowd, agent)) {
        agent->wants_route = agent->waits_at_link = true;
        return PWK_OK;
    }
    PWK_TRY(pwk_survey_walls(self, agent->route.items[agent->corner + 1].location));
    agent->state = PWK_AGENT_ON_LINK;
    agent->location.polygon.value = 0;
    agent->corner++;
    return PWK_OK;
}

static pwk_status follow_route(const pwk_walker *self, pwk_flat *wish)
{
    pwk_agent *agent = self->agent;
    PWK_TRY(check_way(self));
    PWK_TRY(turn_corners(self));
    const pwk_route_point *corner = &agent->route.items[agent->corner];
    const float distance = flat_distance(flat_of(corner->location.point), flat_of(agent->location.point));
    const bool is_last = agent->corner + 1 == agent->route.count;
    agent->corner_distance = corner->distance;
    agent->progress = corner->distance - distance;
    if (corner->starts_link && distance <= agent->config.radius / 2) {
        return enter_link(self);
    }
    if (is_last && distance <= PWK_MAX(agent->config.stopping_distance, 0.01f * agent->config.radius)) {
        pwk_come_to_rest(agent, pwk_state_at_end(agent));
    } else {
        note_gain(self);
        *wish = is_pausing(agent)
                    ? *wish
                    : approach(self, flat_of(corner->location.point), pwk_distance_left(agent) - distance);
    }
    return PWK_OK;
}

/* It looks for the ground afresh, as the world may have changed since the latest step. */
pwk_status pwk_leave_link(const pwk_walker *self)
{
    pwk_agent *agent = self->agent;
    agent->location = (pwk_location){.point = agent->route.items[agent->corner].location.point};
    agent->home = agent->location.point;
    agent->progress = agent->route.items[agent->corner].distance;
    agent->walls_reach = -1;
    agent->state = PWK_AGENT_MOVING;
    agent->corner += agent->corner + 1 < agent->route.count;
    if (agent->order != PWK_ORDER_GOAL) {
        pwk_come_to_rest(agent, pwk_state_at_rest(agent));
    }
    return pwk_keep_footing(self);
}

/* Glides in a straight line, at its top speed. A teleporter may be any length, so the game had best see to
 * it. */
static pwk_status cross_link(const pwk_walker *self)
{
    pwk_agent *agent = self->agent;
    const pwk_vec3 at = agent->location.point;
    const pwk_vec3 end = agent->route.items[agent->corner].location.point;
    const pwk_vec3 way = {end.x - at.x, end.y - at.y, end.z - at.z};
    const float length = sqrtf(way.x * way.x + way.y * way.y + way.z * way.z);
    const float stride = agent->config.crosses_links ? agent->config.max_speed * self->seconds : 0;
    if (agent->config.crosses_links && length == 0) {
        return pwk_leave_link(self);
    }
    const float part = stride > 0 ? stride / length : 0;
    agent->location.point =
        part >= 1 ? end : (pwk_vec3){at.x + way.x * part, at.y + way.y * part, at.z + way.z * part};
    agent->velocity = flat_times(flat_of(way), PWK_MIN(part, 1) / self->seconds);
    return PWK_OK;
}

/* It walks straight back, sliding along any wall. If that gets it nowhere, it stays, or plans anew. */
static void return_home(const pwk_walker *self, pwk_flat *wish)
{
    pwk_agent *agent = self->agent;
    const float distance = flat_distance(flat_of(agent->home), flat_of(agent->location.point));
    if (distance <= 0.25f * agent->config.radius || agent->since_pushed < RETURN_DELAY) {
        return;
    }
    if (agent->slowed < RETURN_PATIENCE) {
        *wish = approach(self, flat_of(agent->home), 0);
        return;
    }
    if (agent->state == PWK_AGENT_ARRIVED && distance > 4 * agent->config.radius) {
        agent->state = PWK_AGENT_PLANNING;
        agent->wants_route = true;
    }
    agent->home = agent->location.point;
}

pwk_status pwk_follow_order(const pwk_walker *self, pwk_flat *wish)
{
    pwk_agent *agent = self->agent;
    *wish = (pwk_flat){0, 0};
    agent->since_planned += self->seconds;
    agent->since_pushed += self->seconds;
    if (!pwk_is_on_ground(agent)) {
        return agent->state == PWK_AGENT_ON_LINK ? cross_link(self) : PWK_OK;
    }
    if (agent->order == PWK_ORDER_VELOCITY || agent->order == PWK_ORDER_DRIVEN) {
        *wish = flat_limited(flat_of(agent->target),
                             agent->order == PWK_ORDER_DRIVEN ? INFINITY : agent->config.max_speed);
        return PWK_OK;
    }
    agent->wants_route |= agent->order == PWK_ORDER_GOAL && agent->state != PWK_AGENT_ARRIVED &&
                          pwk_is_route_outdated(self->crowd, agent) &&
                          agent->since_planned >= REPLAN_INTERVAL;
    if (pwk_is_travelling(agent)) {
        return follow_route(self, wish);
    }
    return_home(self, wish);
    return PWK_OK;
}
