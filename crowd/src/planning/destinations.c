#include "crowd/src/planning/destinations.h"

#include "crowd/src/agents/ground.h"

enum {
    SAMPLES_ACROSS = 15 /* Of a region's bounds, in the search for ground. Odd, so that the middle is one. */
};

pwk_goal pwk_goal_at(pwk_vec3 point)
{
    return (pwk_goal){.point = point};
}

pwk_goal pwk_goal_within(const pwk_vec3 *outline, uint32_t outline_count)
{
    return (pwk_goal){.outline = outline, .outline_count = outline_count};
}

static bool is_region(const pwk_goal *goal)
{
    return goal->outline || goal->outline_count > 0;
}

static pwk_status check_region(const pwk_goal *goal, uint32_t index, pwk_error *error)
{
    if (!goal->outline || goal->outline_count < 3) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "the outline of goals[%u] needs at least 3 points", index);
    }
    for (uint32_t i = 0; i < goal->outline_count; i++) {
        if (!pwk_is_sound_point(goal->outline[i])) {
            return PWK_FAIL(error, PWK_ERROR_POINT, "point %u of goals[%u] is not finite, or too far out", i,
                            index);
        }
    }
    return pwk_outline_area(goal->outline, goal->outline_count) != 0
               ? PWK_OK
               : PWK_FAIL(error, PWK_ERROR_ARGUMENT, "the outline of goals[%u] has no area", index);
}

pwk_status pwk_check_goals(const pwk_goal *goals, uint32_t count, pwk_error *error)
{
    if (!goals || count == 0) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "the list of goals is empty");
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_region(&goals[i])) {
            PWK_TRY(check_region(&goals[i], i, error));
        } else if (!pwk_is_sound_point(goals[i].point)) {
            return PWK_FAIL(error, PWK_ERROR_POINT, "goals[%u] is not finite, or too far out", i);
        }
    }
    return PWK_OK;
}

/* ---- Regions ---- */

static pwk_bounds bounds_of(const pwk_vec3 *outline, uint32_t count)
{
    pwk_bounds bounds = pwk_bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        pwk_bounds_add(&bounds, outline[i]);
    }
    return bounds;
}

/* How far inside the outline a point is, in plan; below zero outside. */
static float depth_in(const pwk_vec3 *outline, uint32_t count, pwk_vec2 point)
{
    bool is_inside = false;
    float distance = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const pwk_vec2 a = vec2_of(outline[i]), b = vec2_of(outline[(i + 1) % count]);
        is_inside ^= vec2_is_left_of_crossing(point, a, b);
        distance = PWK_MIN(distance, vec2_distance_to_segment(point, a, b));
    }
    return is_inside ? distance : -distance;
}

/* The ground that lies deepest in a region; of equals, the nearest to its middle. */
static pwk_status find_heart(const pwk_actor *self, const pwk_goal *region, pwk_vec3 *heart)
{
    const pwk_bounds bounds = bounds_of(region->outline, region->outline_count);
    const pwk_vec3 middle = point_between(bounds.min, bounds.max, 0.5f);
    const pwk_vec2 pitch =
        vec2_times(vec2_minus(vec2_of(bounds.max), vec2_of(bounds.min)), 1.0f / SAMPLES_ACROSS);
    const float vertical = 0.5f + (bounds.max.y - middle.y) / self->agent->config.height;
    float best = -INFINITY;
    *heart = middle;
    for (int sample = 0; sample < SAMPLES_ACROSS * SAMPLES_ACROSS; sample++) {
        const int column = sample % SAMPLES_ACROSS - SAMPLES_ACROSS / 2,
                  row = sample / SAMPLES_ACROSS - SAMPLES_ACROSS / 2;
        pwk_location ground;
        const pwk_vec3 point = {middle.x + (float)column * pitch.x, middle.y,
                                middle.z + (float)row * pitch.z};
        const pwk_status status = pwk_find_ground(self, point, vec2_length(pitch), vertical, &ground);
        if (status == PWK_OFF_MESH) {
            continue;
        }
        PWK_TRY(status);
        const float worth = depth_in(region->outline, region->outline_count, vec2_of(ground.point)) -
                            1e-3f * plan_distance_between(ground.point, middle);
        *heart = worth > best ? ground.point : *heart;
        best = PWK_MAX(best, worth);
    }
    return PWK_OK;
}

/* ---- Storing ---- */

static pwk_status store_goal(const pwk_actor *self, const pwk_goal *goal, pwk_destination *destination)
{
    pwk_arena *arena = self->crowd->arena;
    pwk_stored_goal stored = {goal->point, destination->corners.count, goal->outline_count, goal->passes};
    if (is_region(goal)) {
        PWK_TRY(find_heart(self, goal, &stored.point));
    }
    for (uint32_t i = 0; i < goal->outline_count; i++) {
        PWK_TRY(PWK_PUSH(arena, destination->corners, goal->outline[i]));
    }
    return PWK_PUSH(arena, destination->goals, stored);
}

pwk_status pwk_store_destination(const pwk_actor *self, const pwk_goal *goals, uint32_t count, uint32_t *slot)
{
    pwk_crowd *crowd = self->crowd;
    while (crowd->first_free_destination < crowd->destinations.count &&
           crowd->destinations.items[crowd->first_free_destination].user_count > 0) {
        crowd->first_free_destination++;
    }
    *slot = crowd->first_free_destination;
    if (*slot == crowd->destinations.count) {
        PWK_TRY(PWK_PUSH(crowd->arena, crowd->destinations, (pwk_destination){0}));
    }
    pwk_destination *destination = &crowd->destinations.items[*slot];
    destination->goals.count = destination->corners.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        PWK_TRY(store_goal(self, &goals[i], destination));
    }
    destination->key = pwk_hash_destination(destination);
    return PWK_OK;
}

uint64_t pwk_hash_destination(const pwk_destination *destination)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < destination->goals.count; i++) {
        hash = pwk_hash_point(hash, destination->goals.items[i].point);
    }
    return hash;
}

/* ---- An agent's own ---- */

static const pwk_destination *destination_of(const pwk_actor *self)
{
    const uint32_t slot = self->agent->trip.destination;
    return slot == PWK_NONE ? NULL : &self->crowd->destinations.items[slot];
}

uint32_t pwk_goal_count(const pwk_actor *self)
{
    return destination_of(self) ? destination_of(self)->goals.count : 1;
}

pwk_vec3 pwk_goal_point(const pwk_actor *self, uint32_t goal)
{
    return destination_of(self) ? destination_of(self)->goals.items[goal].point : self->agent->target;
}

uint64_t pwk_trip_key(const pwk_actor *self)
{
    const uint64_t goals =
        destination_of(self) ? destination_of(self)->key : pwk_hash_point(0, self->agent->target);
    return pwk_hash(goals, pwk_key(self->motion->profile, self->motion->filter));
}

bool pwk_has_region(const pwk_actor *self)
{
    return destination_of(self) && destination_of(self)->goals.items[self->agent->trip.goal].corner_count > 0;
}

bool pwk_is_in_region(const pwk_actor *self, pwk_vec3 point)
{
    if (!pwk_has_region(self)) {
        return false;
    }
    const pwk_stored_goal *goal = &destination_of(self)->goals.items[self->agent->trip.goal];
    const pwk_vec3 *outline = destination_of(self)->corners.items + goal->first_corner;
    const pwk_bounds bounds = bounds_of(outline, goal->corner_count);
    return pwk_is_same_storey(self, point.y - clamp(point.y, bounds.min.y, bounds.max.y), 0) &&
           depth_in(outline, goal->corner_count, vec2_of(point)) >= 0;
}
