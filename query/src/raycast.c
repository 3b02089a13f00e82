/* Walks a straight line over the mesh.
 *
 * The ray is given a width of a few roundings, and goes through every portal it touches. That is nearly
 * always one portal for each polygon; but it also lets a ray graze a corner or run along a wall, as the
 * legs of a path do, with no special cases. */
#include "query/src/query.h"

typedef struct ray {
    pwk_query *query;
    pwk_point start, direction;
    double length, half_width;

    double wall_distance; /* Of the farthest wall touched. */
    uint32_t wall, wall_polygon;
} ray;

/* A point as the ray sees it: x is how far along, z how far to the left. */
static inline pwk_point seen_from(const ray *self, pwk_point point)
{
    const pwk_point offset = pwk_point_minus(point, self->start);
    return (pwk_point){pwk_dot(self->direction, offset), pwk_cross(self->direction, offset)};
}

/* How far along the ray a side is last within its width; negative infinity if it never is. */
static inline double last_touch(const ray *self, pwk_point a, pwk_point b)
{
    if ((PWK_MIN(a.z, b.z) > self->half_width) | (PWK_MAX(a.z, b.z) < -self->half_width)) {
        return -INFINITY;
    }
    const pwk_point far = a.x > b.x ? a : b;
    const pwk_point near = a.x > b.x ? b : a;
    const double outside = fabs(far.z) - self->half_width;
    return outside <= 0 ? far.x : far.x + (near.x - far.x) * outside / fabs(far.z - near.z);
}

static inline pwk_status touch_side(ray *self, uint32_t polygon, uint32_t side, double distance,
                                    bool faces_ray)
{
    pwk_query *query = self->query;
    const uint32_t neighbour = query->mesh->sides.items[side].neighbour;
    if (neighbour == PWK_NONE) {
        if (faces_ray && distance > self->wall_distance) {
            self->wall_distance = distance;
            self->wall = side;
            self->wall_polygon = polygon;
        }
        return PWK_OK;
    }
    if (query->nodes[neighbour].visit == query->visit) {
        return PWK_OK;
    }
    query->nodes[neighbour].visit = query->visit;
    return PWK_PUSH(query->arena, query->pending, neighbour);
}

static pwk_status cross_polygon(ray *self, uint32_t polygon, bool *holds_target)
{
    const pwk_mesh *mesh = self->query->mesh;
    const pwk_mesh_polygon *record = &mesh->polygons[polygon];
    pwk_point a = seen_from(self, pwk_side_from(mesh, record->first_side));
    for (uint32_t side = record->first_side; side < record->end_side; side++) {
        const pwk_point b = seen_from(self, pwk_side_to(mesh, side));
        const double distance = last_touch(self, a, b);
        if (distance >= self->length - self->half_width) {
            *holds_target = true;
            return PWK_OK;
        }
        if (distance >= -self->half_width) {
            PWK_TRY(touch_side(self, polygon, side, distance, a.z < b.z));
        }
        a = b;
    }
    return PWK_OK;
}

/* Gives the polygon that holds the target, or PWK_NONE. */
static pwk_status walk(ray *self, uint32_t first, uint32_t *last)
{
    pwk_query *query = self->query;
    pwk_begin_visit(query);
    query->nodes[first].visit = query->visit;
    query->pending.count = 0;
    PWK_TRY(PWK_PUSH(query->arena, query->pending, first));
    for (bool holds_target = false; query->pending.count > 0;) {
        *last = query->pending.items[--query->pending.count];
        PWK_TRY(cross_polygon(self, *last, &holds_target));
        if (holds_target) {
            return PWK_OK;
        }
    }
    *last = PWK_NONE;
    return PWK_OK;
}

static pwk_ray_hit describe_wall(const ray *self)
{
    const pwk_mesh *mesh = self->query->mesh;
    pwk_point inward = {-self->direction.x, -self->direction.z};
    double distance = 0;
    if (self->wall != PWK_NONE) {
        const pwk_point a = pwk_side_from(mesh, self->wall);
        const pwk_point b = pwk_side_to(mesh, self->wall);
        const pwk_point seen[2] = {seen_from(self, a), seen_from(self, b)};
        const double fraction = pwk_clamp_real(seen[0].z / (seen[0].z - seen[1].z), 0, 1);
        distance = pwk_clamp_real(pwk_point_between(seen[0], seen[1], fraction).x, 0, self->length);
        inward = (pwk_point){(b.z - a.z) / pwk_distance(a, b), (a.x - b.x) / pwk_distance(a, b)};
    }
    const pwk_point at = {self->start.x + self->direction.x * distance,
                          self->start.z + self->direction.z * distance};
    return (pwk_ray_hit){.blocked = true,
                         .fraction = (float)(distance / self->length),
                         .end = pwk_location_of(mesh, pwk_spot_in(mesh, self->wall_polygon, at)),
                         .normal = {(float)inward.x, 0, (float)inward.z}};
}

pwk_status pwk_raycast(pwk_query *query, pwk_location start, pwk_vec3 target, pwk_ray_hit *hit)
{
    pwk_spot from;
    if (!query || !hit || !pwk_vec3_is_finite(target)) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(pwk_spot_of(query->mesh, start, &from));
    const pwk_point to = pwk_to_cells(query->mesh, target);
    ray self = {.query = query,
                .start = from.at,
                .length = pwk_distance(from.at, to),
                .wall_distance = -INFINITY,
                .wall = PWK_NONE,
                .wall_polygon = from.polygon};
    /* A target far beyond the grid must not widen the ray. */
    self.half_width = pwk_tolerance_at(from.at) + PWK_MIN(self.length, 4096.0) / (1 << 21);
    uint32_t last = from.polygon;
    if (self.length > self.half_width) {
        self.direction = (pwk_point){(to.x - from.at.x) / self.length, (to.z - from.at.z) / self.length};
        PWK_TRY(walk(&self, from.polygon, &last));
    }
    *hit = last == PWK_NONE
               ? describe_wall(&self)
               : (pwk_ray_hit){.fraction = 1,
                               .end = pwk_location_of(query->mesh, pwk_spot_in(query->mesh, last, to))};
    return PWK_OK;
}
