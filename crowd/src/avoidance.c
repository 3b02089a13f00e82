/* Chooses a velocity among walls, obstacles and neighbours: first by ORCA, which looks ahead and relies on
 * the others, and then by limits for this one step that rely on nobody. */
#include "crowd/src/flow.h"
#include "crowd/src/footing.h"

/* ORCA keeps this much more room than it must, so that the last defence is seldom needed. */
#define COMFORT 1.01f

/* Seconds in which agents that overlap come apart. */
#define PARTING_TIME 0.25f

static float wall_range(const pwk_walker *self)
{
    return self->agent->config.max_speed * PWK_MAX(self->agent->config.wall_horizon, self->seconds);
}

pwk_status pwk_refresh_walls(const pwk_walker *self)
{
    pwk_agent *agent = self->agent;
    const pwk_flat moved = flat_minus(self->body->at, agent->walls_centre);
    if (agent->walls_reach >= 0 && flat_dot(moved, moved) <= agent->walls_reach * agent->walls_reach &&
        agent->walls_revision == self->crowd->revision) {
        return PWK_OK;
    }
    pwk_wall walls[PWK_WALLS_LISTED];
    uint32_t count;
    const float slack = WALL_SLACK * pwk_girth(agent);
    PWK_TRY(pwk_list_walls(self, agent->location, wall_range(self) + slack, walls, &count));
    agent->wall_count = PWK_MIN(count, PWK_KEPT_WALLS);
    for (uint32_t i = 0; i < agent->wall_count; i++) {
        agent->walls[i] = (pwk_segment){flat_of(walls[i].a), flat_of(walls[i].b)};
    }
    agent->walls_centre = self->body->at;
    agent->walls_reach = count > PWK_KEPT_WALLS ? slack / 6 : slack;
    agent->walls_revision = self->crowd->revision;
    return pwk_keep_survey(self);
}

/* The ground's edge is for centres, so a wall needs no radius. Standing still is always allowed. */
static inline void limit_by_walls(const pwk_walker *self, float horizon, pwk_limits *limits)
{
    const pwk_agent *agent = self->agent;
    const float range = agent->config.max_speed * horizon;
    const float touching = 0.01f * agent->config.radius;
    for (uint32_t i = 0; i < agent->wall_count; i++) {
        const pwk_segment wall = agent->walls[i];
        const pwk_flat away = flat_minus(self->body->at, flat_nearest_on(self->body->at, wall.a, wall.b));
        if (flat_dot(away, away) > range * range) {
            continue;
        }
        const pwk_flat inward = flat_unit(flat_left(flat_minus(wall.b, wall.a)));
        const float distance = flat_length(away);
        /* At the very end of a wall it may go round. */
        const bool is_at_end = PWK_MIN(flat_distance(self->body->at, wall.a),
                                       flat_distance(self->body->at, wall.b)) < 2 * touching;
        if (distance < touching && !is_at_end) {
            pwk_add_limit(limits, (pwk_limit){inward, 0});
        } else if (distance >= touching && flat_dot(away, inward) > 0) {
            pwk_add_limit(limits, (pwk_limit){flat_times(away, 1 / distance), -distance / horizon});
        }
    }
}

/* Most crowds have none, and are spared the call. */
static inline void limit_by_obstacles(const pwk_walker *self, float speed, float horizon, pwk_limits *limits)
{
    if (self->crowd->obstacles.count > 0) {
        pwk_limit_by_obstacles(self, speed, horizon, limits);
    }
}

/* Agents on one point are parted along a direction that both derive from their numbers. */
static inline pwk_flat offset_between(const pwk_body *own, const pwk_body *other)
{
    const pwk_flat offset = flat_minus(other->at, own->at);
    if (flat_dot(offset, offset) > 1e-10f * own->radius * own->radius) {
        return offset;
    }
    const uint32_t bits =
        (own->agent ^ other->agent) * 0x9E3779B9u + (own->agent + other->agent) * 0x85EBCA6Bu;
    const pwk_flat direction = {(float)(bits >> 24) - 127.5f, (float)(bits >> 16 & 0xFF) - 127.5f};
    return flat_times(direction, (own->agent < other->agent ? 1e-6f : -1e-6f) * own->radius);
}

static inline bool is_one_sided(const pwk_body *own, const pwk_body *other)
{
    return (other->flags & PWK_BODY_FIRM) || !(other->avoids & own->groups);
}

/* Among those who go the same way, the one in front has the right of way, so that a queue does not jam. */
static inline float share_of(const pwk_body *own, const pwk_body *other)
{
    if (own->priority != other->priority) {
        return own->priority < other->priority ? 0.9f : 0.1f;
    }
    const bool is_queue = own->flags & other->flags & PWK_BODY_AT_GATE && own->rank != other->rank;
    return !is_queue ? 0.5f : own->rank < other->rank ? 0.75f : 0.25f;
}

pwk_flat pwk_avoid(const pwk_walker *self, const pwk_neighbours *near, pwk_flat wish)
{
    const pwk_agent_config *config = &self->agent->config;
    const pwk_body *own = self->body;

    /* People look less far ahead in a throng or a queue, or nobody could move. */
    const float foresight = (own->flags & PWK_BODY_AT_GATE ? 0.3f : 1) * (1 - 0.8f * self->agent->hindrance);
    const float wall_horizon = PWK_MAX(config->wall_horizon * foresight, self->seconds);
    const float per_horizon = 1 / PWK_MAX(config->agent_horizon * foresight, self->seconds);
    const float per_parting = 1 / PWK_MAX(PARTING_TIME, self->seconds);
    pwk_limits limits;
    limits.count = 0;
    limit_by_walls(self, wall_horizon, &limits);
    limit_by_obstacles(self, config->max_speed, wall_horizon, &limits);
    limits.firm_count = limits.count;
    for (uint32_t i = 0; i < near->count; i++) {
        const pwk_body *other = near->bodies[i];
        const bool is_alone = is_one_sided(own, other);
        const float share = share_of(own, other);
        const pwk_encounter encounter = {
            offset_between(own, other), flat_minus(own->velocity, other->velocity),
            COMFORT * (own->radius + other->radius), is_alone ? 1 : share, is_alone ? 1 : 1 - share};
        pwk_add_limit(&limits, pwk_limit_for(encounter, own->velocity, per_horizon, per_parting));
    }
    return pwk_choose_velocity(&limits, wish, config->max_speed);
}

/* One that is deep in another may press into those round it, by less, so that a heap spreads outward. */
static float leeway_from(const pwk_body *own, const pwk_body *nearest)
{
    const float girth = own->radius + nearest->radius;
    return PWK_MAX(0.98f * girth - flat_distance(own->at, nearest->at), 0) * 0.75f;
}

/* The one that is coming closer gets more, so that a queue can move at speed and close up. */
static inline float part_of_gap(const pwk_body *own, const pwk_body *other, pwk_flat away)
{
    const float own_approach = PWK_MAX(-flat_dot(own->velocity, away), 0) + 0.25f * own->radius;
    const float other_approach = PWK_MAX(flat_dot(other->velocity, away), 0) + 0.25f * other->radius;
    return other->flags & PWK_BODY_FIRM ? 0.5f : own_approach / (own_approach + other_approach);
}

/* Two agents divide the gap between them, so they cannot meet whatever else they do. */
pwk_flat pwk_prevent_collisions(const pwk_walker *self, const pwk_neighbours *near, pwk_flat velocity)
{
    const pwk_body *own = self->body;
    const float speed = flat_length(velocity);
    const float top_speed = PWK_MAX(speed, self->agent->config.max_speed);
    pwk_limits limits;
    limits.count = 0;
    const float leeway = near->count > 0 ? leeway_from(own, near->bodies[0]) : 0;
    limit_by_obstacles(self, top_speed, self->seconds, &limits);
    limits.firm_count = limits.count;
    for (uint32_t i = 0; !(own->flags & PWK_BODY_FIRM) && i < near->count; i++) {
        const pwk_body *other = near->bodies[i];
        const pwk_flat offset = offset_between(own, other);
        const float reach = own->radius + other->radius + 2 * top_speed * self->seconds;
        if (flat_dot(offset, offset) < reach * reach) {
            const float distance = flat_length(offset);
            const float gap = PWK_MAX(distance - own->radius - other->radius + leeway, 0);
            const pwk_flat away = flat_times(offset, -1 / distance);
            pwk_add_limit(&limits, (pwk_limit){away, -gap * part_of_gap(own, other, away) / self->seconds});
        }
    }
    if (limits.count == 0) {
        return velocity;
    }
    /* Sliding along a wall could turn the agent towards one of those. */
    limit_by_walls(self, self->seconds, &limits);
    return pwk_choose_velocity(&limits, velocity, top_speed);
}
