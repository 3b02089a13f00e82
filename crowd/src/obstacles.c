/* Polygons that agents steer round. */
#include "crowd/src/crowd.h"

/* Enough for the search to reach 130 radii. */
#define ESCAPE_ATTEMPTS 130

/* A point as seen from an obstacle's outline. */
typedef struct clearance {
    pwk_flat outward;
    float distance; /* Below zero inside. */
} clearance;

static pwk_segment edge_of(const pwk_crowd_obstacle *obstacle, uint32_t index)
{
    return (pwk_segment){obstacle->outline.items[index],
                         obstacle->outline.items[index + 1 == obstacle->outline.count ? 0 : index + 1]};
}

static bool is_within(const pwk_crowd_obstacle *obstacle, const pwk_body *body, pwk_flat local, float reach)
{
    const pwk_bounds *bounds = &obstacle->bounds;
    return pwk_is_in_use(obstacle->generation) && local.x >= bounds->min.x - reach &&
           local.x <= bounds->max.x + reach && local.z >= bounds->min.z - reach &&
           local.z <= bounds->max.z + reach && body->top > bounds->min.y + obstacle->offset.y &&
           body->bottom < bounds->max.y + obstacle->offset.y;
}

static clearance clearance_from(const pwk_crowd_obstacle *obstacle, pwk_flat point)
{
    clearance nearest = {{0, 0}, INFINITY};
    bool is_inside = false;
    pwk_flat normal = {0, 0};
    for (uint32_t i = 0; i < obstacle->outline.count; i++) {
        const pwk_segment edge = edge_of(obstacle, i);
        const pwk_flat away = flat_minus(point, flat_nearest_on(point, edge.a, edge.b));
        is_inside ^=
            (edge.a.z > point.z) != (edge.b.z > point.z) &&
            point.x < edge.a.x + (edge.b.x - edge.a.x) * (point.z - edge.a.z) / (edge.b.z - edge.a.z);
        if (flat_length(away) < nearest.distance) {
            nearest = (clearance){flat_unit(away), flat_length(away)};
            normal = flat_unit(flat_left(flat_minus(edge.b, edge.a)));
        }
    }
    const float sign = is_inside ? -1 : 1;
    return (clearance){nearest.distance > 1e-5f ? flat_times(nearest.outward, sign) : normal,
                       sign * nearest.distance};
}

/* A finely divided outline has more edges in reach than there is room for, so the loosest limit gives way. */
static void keep_limit(pwk_limits *limits, pwk_limit limit)
{
    if (limits->count < PWK_MAX_LIMITS / 2) {
        pwk_add_limit(limits, limit);
        return;
    }
    pwk_limit *loosest = limits->items;
    for (uint32_t i = 1; i < limits->count; i++) {
        loosest = limits->items[i].least < loosest->least ? &limits->items[i] : loosest;
    }
    *loosest = limit.least > loosest->least ? limit : *loosest;
}

static void limit_by_edges(const pwk_crowd_obstacle *obstacle, pwk_flat local, float radius, float reach,
                           float horizon, pwk_limits *limits)
{
    for (uint32_t i = 0; i < obstacle->outline.count; i++) {
        const pwk_segment edge = edge_of(obstacle, i);
        const pwk_flat away = flat_minus(local, flat_nearest_on(local, edge.a, edge.b));
        const float distance = flat_length(away);
        if (distance < reach && flat_cross(flat_minus(edge.b, edge.a), away) > 0) {
            const pwk_flat outward = flat_times(away, 1 / distance);
            keep_limit(limits, (pwk_limit){outward, flat_dot(outward, flat_of(obstacle->velocity)) +
                                                        (radius - distance) / horizon});
        }
    }
}

void pwk_limit_by_obstacles(const pwk_walker *self, float speed, float horizon, pwk_limits *limits)
{
    for (uint32_t i = 0; i < self->crowd->obstacles.count; i++) {
        const pwk_crowd_obstacle *obstacle = &self->crowd->obstacles.items[i];
        const pwk_flat local = flat_minus(self->body->at, flat_of(obstacle->offset));
        const float reach = self->body->radius + (speed + obstacle->speed) * horizon;
        if (is_within(obstacle, self->body, local, reach)) {
            limit_by_edges(obstacle, local, self->body->radius, reach, horizon, limits);
        }
    }
}

/* Relative to where the obstacle will be when the step ends. */
static pwk_flat local_after_step(const pwk_walker *self, const pwk_crowd_obstacle *obstacle, pwk_flat point)
{
    return flat_minus(point,
                      flat_along(flat_of(obstacle->offset), flat_of(obstacle->velocity), self->seconds));
}

pwk_flat pwk_outside_obstacles(const pwk_walker *self, pwk_flat point)
{
    const float margin = self->body->radius / 4;
    for (uint32_t i = 0; i < self->crowd->obstacles.count; i++) {
        const pwk_crowd_obstacle *obstacle = &self->crowd->obstacles.items[i];
        const pwk_flat local = local_after_step(self, obstacle, point);
        if (is_within(obstacle, self->body, local, margin)) {
            const clearance nearest = clearance_from(obstacle, local);
            point = flat_along(point, nearest.outward, PWK_MAX(margin - nearest.distance, 0));
        }
    }
    return point;
}

static bool is_in_an_obstacle(const pwk_walker *self, pwk_vec3 point)
{
    for (uint32_t i = 0; i < self->crowd->obstacles.count; i++) {
        const pwk_crowd_obstacle *obstacle = &self->crowd->obstacles.items[i];
        const pwk_flat local = local_after_step(self, obstacle, flat_of(point));
        if (is_within(obstacle, self->body, local, 0) && clearance_from(obstacle, local).distance < 0) {
            return true;
        }
    }
    return false;
}

pwk_status pwk_escape_obstacles(const pwk_walker *self)
{
    pwk_location *location = &self->agent->location;
    if (!is_in_an_obstacle(self, location->point)) {
        return PWK_OK;
    }
    pwk_flat offset = {self->body->radius / 4, 0};
    for (int attempt = 0; attempt < ESCAPE_ATTEMPTS; attempt++) {
        pwk_location tried;
        const pwk_vec3 target = flat_at_height(flat_plus(flat_of(location->point), offset), 0);
        PWK_TRY(self->planner->move(self->planner->user, *location, target, self->filter, &tried));
        if (!is_in_an_obstacle(self, tried.point)) {
            *location = tried;
            break;
        }
        /* A spiral: each offset is 5% longer than the last, and turned by about the golden angle. */
        offset = flat_along(flat_times(offset, -0.774f), flat_left(offset), 0.709f);
    }
    return PWK_OK;
}

/* The share of a move that comes before it enters the outline; 1 if it does not. */
static float share_before_entering(const pwk_crowd_obstacle *obstacle, pwk_flat start, pwk_flat move)
{
    float share = 1;
    for (uint32_t i = 0; i < obstacle->outline.count; i++) {
        const pwk_segment edge = edge_of(obstacle, i);
        const pwk_flat along = flat_minus(edge.b, edge.a);
        const pwk_flat from_edge = flat_minus(start, edge.a);
        const float approach = flat_cross(move, along);
        const float gap = flat_cross(along, from_edge);
        const float place = flat_cross(move, from_edge);
        if (approach > 0 && gap >= 0 && place >= 0 && place <= approach) {
            share = PWK_MIN(share, gap / approach);
        }
    }
    return share;
}

pwk_flat pwk_short_of_obstacles(const pwk_crowd *crowd, const pwk_agent *agent, pwk_flat move)
{
    const pwk_vec3 at = agent->location.point;
    const pwk_body body = {.bottom = at.y, .top = at.y + agent->config.height};
    const float length = flat_length(move);
    float share = 1;
    for (uint32_t i = 0; i < crowd->obstacles.count; i++) {
        const pwk_crowd_obstacle *obstacle = &crowd->obstacles.items[i];
        const pwk_flat local = flat_minus(flat_of(at), flat_of(obstacle->offset));
        if (is_within(obstacle, &body, local, length)) {
            share = PWK_MIN(share, share_before_entering(obstacle, local, move));
        }
    }
    return share < 1 ? flat_times(move, PWK_MAX(share - agent->config.radius / length, 0)) : move;
}

void pwk_move_obstacles(pwk_crowd *crowd)
{
    for (uint32_t i = 0; i < crowd->obstacles.count; i++) {
        pwk_crowd_obstacle *obstacle = &crowd->obstacles.items[i];
        const pwk_flat moved =
            flat_along(flat_of(obstacle->offset), flat_of(obstacle->velocity), crowd->seconds);
        obstacle->offset = flat_at_height(moved, obstacle->offset.y + obstacle->velocity.y * crowd->seconds);
    }
}

/* Gives twice the outline's area, positive if it runs counter-clockwise. */
static pwk_status check_obstacle(const pwk_obstacle *obstacle, double *area, pwk_error *error)
{
    if (!obstacle->outline || obstacle->outline_count < 3 || !(obstacle->bottom < obstacle->top)) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT,
                        "an obstacle needs at least 3 points, and its bottom below its top");
    }
    *area = 0;
    const pwk_vec3 *points = obstacle->outline;
    for (uint32_t i = 0; i < obstacle->outline_count; i++) {
        if (!pwk_is_sound_point(flat_at_height(flat_of(points[i]), 0))) {
            return PWK_FAIL(error, PWK_ERROR_POINT, "point %u of the obstacle is not finite, or too far out",
                            i);
        }
        *area += i < 2 ? 0
                       : (double)flat_cross(flat_minus(flat_of(points[i - 1]), flat_of(points[0])),
                                            flat_minus(flat_of(points[i]), flat_of(points[0])));
    }
    return *area != 0 ? PWK_OK : PWK_FAIL(error, PWK_ERROR_ARGUMENT, "the obstacle's outline has no area");
}

static pwk_status take_slot(pwk_crowd *crowd, uint32_t point_count, uint32_t *index)
{
    for (*index = 0;
         *index < crowd->obstacles.count && pwk_is_in_use(crowd->obstacles.items[*index].generation);) {
        ++*index;
    }
    PWK_TRY(*index < crowd->obstacles.count
                ? PWK_OK
                : PWK_PUSH(crowd->arena, crowd->obstacles, (pwk_crowd_obstacle){0}));
    return PWK_RESERVE(crowd->arena, crowd->obstacles.items[*index].outline, point_count);
}

pwk_status pwk_crowd_add_obstacle(pwk_crowd *crowd, const pwk_obstacle *obstacle, pwk_obstacle_id *id,
                                  pwk_error *error)
{
    double area;
    uint32_t index;
    PWK_TRY(crowd && obstacle ? check_obstacle(obstacle, &area, error)
                              : PWK_FAIL(error, PWK_ERROR_ARGUMENT, "crowd or obstacle is NULL"));
    if (take_slot(crowd, obstacle->outline_count, &index) != PWK_OK) {
        return PWK_FAIL_MEMORY(error);
    }
    pwk_crowd_obstacle *made = &crowd->obstacles.items[index];
    *made = (pwk_crowd_obstacle){.generation = made->generation + 1,
                                 .outline = {made->outline.items, 0, made->outline.capacity},
                                 .bounds = pwk_bounds_empty()};
    for (uint32_t i = 0; i < obstacle->outline_count; i++) {
        const pwk_flat point = flat_of(obstacle->outline[area < 0 ? i : obstacle->outline_count - 1 - i]);
        made->outline.items[made->outline.count++] = point;
        pwk_bounds_add(&made->bounds, flat_at_height(point, i % 2 ? obstacle->top : obstacle->bottom));
    }
    if (id) {
        id->value = pwk_key(made->generation, index);
    }
    return PWK_OK;
}

static pwk_status find_obstacle(const pwk_crowd *crowd, pwk_obstacle_id id, pwk_crowd_obstacle **obstacle)
{
    const uint32_t index = pwk_key_index(id.value);
    if (!crowd) {
        return PWK_ERROR_ARGUMENT;
    }
    if (index >= crowd->obstacles.count || !pwk_is_in_use(pwk_key_rank(id.value)) ||
        crowd->obstacles.items[index].generation != pwk_key_rank(id.value)) {
        return PWK_ERROR_STALE_ID;
    }
    *obstacle = &crowd->obstacles.items[index];
    return PWK_OK;
}

pwk_status pwk_crowd_remove_obstacle(pwk_crowd *crowd, pwk_obstacle_id obstacle)
{
    pwk_crowd_obstacle *found;
    PWK_TRY(find_obstacle(crowd, obstacle, &found));
    found->generation++;
    found->outline.count = 0;
    return PWK_OK;
}

pwk_status pwk_crowd_move_obstacle(pwk_crowd *crowd, pwk_obstacle_id obstacle, pwk_vec3 offset,
                                   pwk_vec3 velocity)
{
    pwk_crowd_obstacle *found;
    PWK_TRY(find_obstacle(crowd, obstacle, &found));
    if (!pwk_is_sound_point(offset) || !pwk_is_sound_point(velocity)) {
        return PWK_ERROR_POINT;
    }
    found->offset = offset;
    found->velocity = velocity;
    found->speed = flat_length(flat_of(velocity));
    return PWK_OK;
}
