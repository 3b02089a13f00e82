#include "crowd/src/world/wall_cache.h"

#include "crowd/src/world/ground.h"

/* In diameters: how much farther than is needed each list reaches, so that it lasts a while. */
#define CACHE_SLACK 4.0f
#define NEAR_SLACK 0.5f

/* In radii: how far a new bake may shift a wall. It is less than any wall is thick in the mesh. */
#define WALL_TOLERANCE 0.5f

static float steering_range(const pwk_actor *self)
{
    return self->motion->dynamics.max_speed * PWK_MAX(self->agent->config.wall_horizon, self->crowd->seconds);
}

static float needed_range(const pwk_actor *self)
{
    return PWK_MAX(self->agent->config.escape_distance, steering_range(self));
}

pwk_status pwk_cache_walls(const pwk_actor *self, pwk_location centre)
{
    pwk_wall_cache *cache = self->agent->walls;
    pwk_wall walls[PWK_WALLS_LISTED];
    float radius = needed_range(self) + CACHE_SLACK * pwk_diameter(self->agent);
    uint32_t count;
    cache->is_cramped = pwk_is_cramped_at(self, centre);
    PWK_TRY(pwk_list_walls(self, centre, &radius, walls, &count));
    cache->centre = vec2_of(centre.point);
    cache->radius = radius;
    cache->revision = self->crowd->revision;
    cache->count = count;
    memcpy(cache->walls, walls, count * sizeof *walls);
    self->motion->near_wall_count = 0;
    self->motion->wall_slack = -1;
    return PWK_OK;
}

float pwk_cached_range(const pwk_wall_cache *cache, pwk_vec2 point)
{
    return cache->radius - vec2_distance(cache->centre, point);
}

/* Infinite for a wall of another storey. */
static float distance_to_wall(const pwk_actor *self, const pwk_wall *wall)
{
    const pwk_vec2 at = pwk_position(self);
    const pwk_vec3 nearest =
        point_between(wall->a, wall->b, vec2_nearest_fraction(at, vec2_of(wall->a), vec2_of(wall->b)));
    const float distance = vec2_distance(at, vec2_of(nearest));
    return pwk_is_same_storey(self, nearest.y - self->motion->dynamics.bottom, distance) ? distance
                                                                                         : INFINITY;
}

pwk_status pwk_choose_near_walls(const pwk_actor *self)
{
    pwk_wall_cache *cache = self->agent->walls;
    const float slack = NEAR_SLACK * pwk_diameter(self->agent);
    if (cache->revision != self->crowd->revision || cache->is_cramped ||
        pwk_cached_range(cache, pwk_position(self)) < needed_range(self) + slack) {
        PWK_TRY(pwk_cache_walls(self, pwk_location_in(self->motion)));
    }
    const float range = steering_range(self);
    uint64_t near[PWK_CACHED_WALLS];
    uint32_t count = 0;
    float free_distance = pwk_cached_range(cache, pwk_position(self)) - needed_range(self);
    for (uint32_t i = 0; i < cache->count; i++) {
        const float distance = distance_to_wall(self, &cache->walls[i]);
        if (distance <= range + slack) {
            near[count++] = pwk_key(pwk_rank_of_float(distance), i);
        }
        free_distance = PWK_MIN(free_distance, distance - range);
    }
    pwk_sort_keys(near, count);
    self->motion->near_wall_count = (uint8_t)PWK_MIN(count, PWK_NEAR_WALLS);
    for (uint32_t i = 0; i < self->motion->near_wall_count; i++) {
        cache->near[i] = (uint8_t)near[i];
    }
    self->motion->wall_slack =
        count > PWK_NEAR_WALLS || cache->is_cramped ? slack / 2 : PWK_MAX(free_distance, slack);
    return PWK_OK;
}

/* A move that ends just behind the wall does not count. The wall is taken to be a little longer than it is,
 * so that no move slips between two that meet. */
static bool crosses(pwk_segment wall, pwk_vec2 from, pwk_vec2 to, float tolerance)
{
    const pwk_vec2 along = vec2_unit(vec2_minus(wall.b, wall.a));
    const float rounding = tolerance / 16;
    const float before = vec2_cross(along, vec2_minus(from, wall.a));
    const float after = vec2_cross(along, vec2_minus(to, wall.a));
    if (before < -rounding || after > -rounding / 2 ||
        vec2_distance(to, vec2_nearest_on(to, wall.a, wall.b)) < tolerance) {
        return false;
    }
    const pwk_vec2 crossing =
        vec2_along(from, vec2_minus(to, from), before > 0 ? before / (before - after) : 0);
    return vec2_dot(along, vec2_minus(crossing, wall.a)) > -rounding &&
           vec2_dot(along, vec2_minus(crossing, wall.b)) < rounding;
}

bool pwk_crosses_cached_wall(const pwk_agent *agent, pwk_vec2 from, pwk_vec2 to)
{
    for (uint32_t i = 0; i < agent->walls->count; i++) {
        const pwk_wall *wall = &agent->walls->walls[i];
        if (crosses((pwk_segment){vec2_of(wall->a), vec2_of(wall->b)}, from, to,
                    WALL_TOLERANCE * agent->config.radius)) {
            return true;
        }
    }
    return false;
}
