/* Good manners: waiting clear of a narrow place, stepping aside, going round, and settling in a group.
 *
 * Each agent has a rank, and steps out of the way of higher ones. While it does so it takes on nearly their
 * rank, so that those behind it make room in turn. */
#include "crowd/src/flow.h"

enum {
    RESTING,
    WAITING,
    MOVING,
    HAS_TURN,
    RANKS_PER_PRIORITY
};

/* In agents' widths. */
#define STANDOFF 3.0f /* From the mouth of a narrow place, for those who wait. */
#define NOTICE 3.0f   /* How far ahead of a mover others step aside. */

/* Seconds. */
#define SETTLING_TIME 0.5f /* Without gain, at the heart of a group that has arrived. */
#define LONGEST_SETTLING 10.0f
#define DETOUR_TIME 1.5f /* By which a mover has turned as far as it will to get round. */

/* The tangents of the angles by which a mover bears right. */
#define COURTESY 0.35f /* For anyone coming the other way. */
#define SWERVE 1.5f    /* More as it loses speed. */
#define DETOUR 1.2f    /* More as it stays slow. */

/* Seconds without gain, after which it tries the other way round. */
#define CHANGE_HANDS_AFTER 8.0f

/* Seconds by which each agent of a queue may be more stalled than its neighbour. */
#define HEART_DELAY 1.0f

float pwk_rank_of(const pwk_walker *self, uint32_t index)
{
    const pwk_agent *agent = self->agent;
    const float priority = (float)(agent->config.priority * RANKS_PER_PRIORITY);
    if (agent->order == PWK_ORDER_VELOCITY || agent->order == PWK_ORDER_DRIVEN) {
        return priority + MOVING + 0.75f;
    }
    if (agent->state != PWK_AGENT_MOVING) {
        return agent->state == PWK_AGENT_WAITING ? WAITING : RESTING;
    }
    /* Among movers, the one nearest to the far end of its narrow place or of its route goes first. */
    float left = pwk_distance_left(agent);
    if (agent->scout.is_whole) {
        const pwk_gate *last = &self->gates[agent->scout.gate_count - 1];
        left = PWK_MAX(flat_distance(flat_of(last->middle), flat_of(agent->location.point)),
                       last->distance - agent->progress);
    }
    const float keenness = 0.25f + 0.5f / (1 + left / (8 * pwk_girth(agent))) - (float)(index % 64) / 262144;
    return priority + (float)(agent->scout.has_turn ? HAS_TURN : MOVING) + keenness;
}

static bool has_queue_ahead(const pwk_walker *self, const pwk_neighbours *near, pwk_flat wish)
{
    for (uint32_t i = 0; i < near->count; i++) {
        const pwk_body *other = near->bodies[i];
        const pwk_flat offset = flat_minus(other->at, self->body->at);
        const float distance = flat_length(offset);
        if (other->flags & PWK_BODY_QUEUED && distance < 1.6f * (self->body->radius + other->radius) &&
            flat_dot(offset, wish) > 0.5f * distance * flat_length(wish)) {
            return true;
        }
    }
    return false;
}

/* Leaves a lane free in line with the narrow place, and stops short of its mouth or behind the queue. */
static pwk_flat wait_for_turn(const pwk_walker *self, const pwk_neighbours *near, pwk_flat wish)
{
    const pwk_gate *mouth = &self->gates[0];
    const float girth = pwk_girth(self->agent);
    const float speed = self->agent->config.max_speed;
    const pwk_flat offset = flat_minus(self->body->at, flat_of(mouth->middle));
    const float aside = flat_cross(mouth->heading, offset);
    const float distance = mouth->distance - self->agent->progress;
    const bool is_queued = distance < (STANDOFF + 0.5f) * girth || has_queue_ahead(self, near, wish);
    self->agent->scout.is_queued = is_queued;
    wish = is_queued ? (pwk_flat){0, 0} : wish;
    if (flat_length(offset) < STANDOFF * girth) {
        wish = flat_times(flat_unit(flat_minus(flat_unit(offset), mouth->heading)), speed / 2);
    }
    if (fabsf(aside) < mouth->width / 2 + girth && flat_length(offset) > distance / 2) {
        wish = flat_along(wish, flat_left(mouth->heading), aside > 0.25f * girth ? speed / 2 : -speed / 2);
    }
    return flat_limited(wish, speed);
}

/* Whether the agent could move by an offset without crossing a wall that it knows of. */
static bool has_room_for(const pwk_walker *self, pwk_flat offset)
{
    const pwk_flat target = flat_plus(self->body->at, offset);
    for (uint32_t i = 0; i < self->agent->wall_count; i++) {
        const pwk_segment wall = self->agent->walls[i];
        const pwk_flat from_a = flat_minus(wall.a, self->body->at);
        const pwk_flat from_b = flat_minus(wall.b, self->body->at);
        if (flat_cross(flat_minus(wall.b, wall.a), flat_minus(target, wall.a)) < 0 &&
            flat_cross(offset, from_a) <= 0 && flat_cross(offset, from_b) >= 0 &&
            flat_dot(offset, flat_minus(flat_nearest_on(target, wall.a, wall.b), self->body->at)) >
                -0.1f * flat_dot(offset, offset)) {
            return false;
        }
    }
    return true;
}

/* How to get out of another's way: sideways, and ahead of it too once it is close. Zero if not in its way. */
static pwk_flat dodge(const pwk_walker *self, const pwk_body *other)
{
    const pwk_body *own = self->body;
    const float girth = own->radius + other->radius;
    const pwk_flat heading = flat_unit(other->wish);
    const pwk_flat offset = flat_minus(own->at, other->at);
    const float ahead = flat_dot(offset, heading);
    const float aside = flat_cross(heading, offset);
    const float notice = (self->agent->rank < MOVING ? NOTICE : 1.4f) * girth;
    if (ahead <= 0.1f * girth || ahead > notice || fabsf(aside) > 1.05f * girth ||
        ahead > flat_distance(other->at, other->goal) + girth) {
        return (pwk_flat){0, 0};
    }
    const float closeness = flat_clamp(2.5f - 1.25f * flat_length(offset) / girth, 0, 1);
    const pwk_flat nearer_side = flat_times(flat_left(heading), aside >= 0 ? 1 : -1);
    const bool crosses_over = !has_room_for(self, flat_times(nearer_side, girth - fabsf(aside))) &&
                              has_room_for(self, flat_times(nearer_side, -girth - fabsf(aside)));
    return flat_along(flat_times(nearer_side, crosses_over ? -1 : 0.8f),
                      crosses_over ? heading : flat_unit(offset), closeness * 0.6f);
}

static bool yields_to(const pwk_walker *self, const pwk_body *other)
{
    const bool is_settled_there = self->body->flags & PWK_BODY_SETTLED && pwk_shares_goal(self, other);
    return ((other->rank > self->body->rank) &
            ((self->agent->rank < MOVING) | ((other->flags & PWK_BODY_PRESSING) != 0))) &&
           !is_settled_there;
}

/* Returns whether there is anyone to make room for. */
static bool step_aside(const pwk_walker *self, const pwk_neighbours *near)
{
    pwk_agent *agent = self->agent;
    pwk_flat sum = {0, 0};
    float highest = 0;
    bool is_pressing = false;
    for (uint32_t i = 0; i < near->count; i++) {
        const pwk_body *other = near->bodies[i];
        const pwk_flat way = yields_to(self, other) ? dodge(self, other) : (pwk_flat){0, 0};
        if (way.x != 0 || way.z != 0) {
            sum = flat_plus(sum, way);
            highest = PWK_MAX(highest, other->rank);
            is_pressing |= other->flags & PWK_BODY_PRESSING;
        }
    }
    if (highest > 0) {
        agent->push = flat_times(flat_limited(sum, 1), agent->config.max_speed);
        agent->pushed_rank = highest - 1.0f / 16;
        agent->is_push_pressing = is_pressing;
        agent->since_pushed = 0;
    }
    return highest > 0;
}

/* A mover that is held up against those who rest at its own goal has come as near as it can. The farther
 * out it is, the longer it first walks round them in search of a nearer place. */
static bool joins_group(const pwk_walker *self, const pwk_neighbours *near)
{
    const pwk_agent *agent = self->agent;
    const float distance = flat_distance(self->body->at, self->body->goal);
    const float way_left = agent->is_partial ? pwk_distance_left(agent) : distance;
    const float patience = PWK_MIN(SETTLING_TIME * (1 + 2 * way_left / pwk_girth(agent)), LONGEST_SETTLING);
    for (uint32_t i = 0; agent->stalled >= patience && i < near->count; i++) {
        const pwk_body *other = near->bodies[i];
        if (other->flags & PWK_BODY_SETTLED && pwk_shares_goal(self, other) &&
            flat_distance(other->at, other->goal) < distance + pwk_girth(agent) &&
            flat_distance(self->body->at, other->at) < 1.4f * (self->body->radius + other->radius)) {
            return true;
        }
    }
    return false;
}

/* Bears to the right of whoever is ahead and not going its way, and the more so the more it is held up. As
 * everyone does, opposing streams wheel past each other instead of locking. A queue keeps straight. */
static pwk_flat keep_right(const pwk_walker *self, const pwk_neighbours *near, pwk_flat wish)
{
    const pwk_agent *agent = self->agent;
    bool is_opposed = false;
    bool is_in_queue = false;
    bool is_by_group = false;
    /* Alone, it is only speeding up, unless that lasts. */
    const bool is_held_up = near->count > 0 || agent->slowed > SETTLING_TIME;
    for (uint32_t i = 0; i < near->count; i++) {
        const pwk_body *other = near->bodies[i];
        const bool is_queue = other->flags & self->body->flags & PWK_BODY_AT_GATE;
        const bool is_against = ((other->flags & PWK_BODY_FIRM) != 0) |
                                (!is_queue & (other->rank >= MOVING) &
                                 (flat_dot(other->wish, wish) < 0.2f * flat_dot(wish, wish)));
        is_opposed |= is_against & (flat_dot(flat_minus(other->at, self->body->at), wish) > 0);
        is_in_queue |= is_queue;
        is_by_group |= other->flags & PWK_BODY_SETTLED && pwk_shares_goal(self, other);
    }
    if (!is_held_up || (is_in_queue && !is_opposed)) {
        return wish;
    }
    /* If the right leads nowhere for long, it tries the left. */
    const float rounds = agent->stalled / (2 * CHANGE_HANDS_AFTER);
    const float hand = rounds - floorf(rounds) >= 0.5f ? 1 : -1;
    const float urge = (is_opposed ? COURTESY : 0) + SWERVE * agent->hindrance * agent->hindrance +
                       (is_by_group ? 0 : DETOUR) * PWK_MIN(agent->slowed, DETOUR_TIME) / DETOUR_TIME;
    /* Close to its corner, a turn would only take it round and round. */
    const float to_corner = agent->route.count > 0 ? agent->corner_distance - agent->progress : INFINITY;
    const float turn = urge * PWK_MIN(to_corner / pwk_girth(agent), 1);
    return flat_times(flat_along(wish, flat_left(wish), hand * turn), 1 / sqrtf(1 + turn * turn));
}

/* Someone in a queue is not blocked for as long as those near it get on. */
static void take_heart(const pwk_walker *self, const pwk_neighbours *near)
{
    pwk_agent *agent = self->agent;
    for (uint32_t i = 0; agent->stalled > HEART_DELAY && i < near->count; i++) {
        if (!pwk_shares_goal(self, near->bodies[i])) {
            agent->stalled = PWK_MIN(agent->stalled, near->bodies[i]->stalled + HEART_DELAY);
        }
    }
}

pwk_flat pwk_give_way(const pwk_walker *self, const pwk_neighbours *near, pwk_flat wish)
{
    pwk_agent *agent = self->agent;
    agent->scout.is_queued = false;
    if (self->body->flags & PWK_BODY_FIRM) {
        return wish;
    }
    if (pwk_is_travelling(agent) && agent->is_route_current && joins_group(self, near)) {
        pwk_come_to_rest(agent, pwk_state_at_end(agent));
        return (pwk_flat){0, 0};
    }
    take_heart(self, near);
    if (agent->scout.must_wait) {
        wish = wait_for_turn(self, near, wish);
    } else if (agent->state == PWK_AGENT_MOVING || agent->state == PWK_AGENT_BLOCKED) {
        wish = keep_right(self, near, wish);
    }
    return step_aside(self, near) ? agent->push : wish;
}
