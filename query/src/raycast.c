/* Walks a straight line over the mesh, and slides along the walls it meets.
 *
 * The ray is given a width of a few roundings, and goes through every portal it touches. That is nearly
 * always one portal for each polygon; but it also lets a ray graze a corner or run along a wall, as the
 * legs of a path do, with no special cases. */
#include "query/src/query.h"

/* Each slide ends nearer to the target, at a vertex or at the nearest point of a wall. */
#define MOST_SLIDES 32

typedef struct ray {
    pwk_query *query;
    const pwk_access *access;
    pwk_point start, direction;
    double length, half_width;
} ray;

/* A point as the ray sees it: x is how far along, z how far to the left. */
static inline pwk_point seen_from(const ray *self, pwk_point point)
{
    const pwk_point offset = pwk_point_minus(point, self->start);
    return (pwk_point){pwk_dot(self->direction, offset), pwk_cross(self->direction, offset)};
}

/* How far along the ray a side that comes within its width is last within it. */
static inline double last_touch(const ray *self, pwk_point a, pwk_point b)
{
    const pwk_point far = a.x > b.x ? a : b;
    const pwk_point near = a.x > b.x ? b : a;
    const double outside = fabs(far.z) - self->half_width;
    return outside <= 0 ? far.x : far.x + (near.x - far.x) * outside / fabs(far.z - near.z);
}

static inline pwk_status cross_polygon(const ray *self, uint32_t step, bool *holds_target)
{
    pwk_query *query = self->query;
    const pwk_mesh_side *sides = query->mesh->sides.items;
    const pwk_mesh_polygon *polygon = &query->mesh->polygons.items[pwk_step_polygon(query, step)];
    const uint32_t entry = step ? sides[query->trail.items[step].crossing.via].twin : PWK_NONE;
    pwk_point b = seen_from(self, pwk_plan_of(sides[polygon->first_side].start));
    for (uint32_t side = polygon->end_side; side-- > polygon->first_side;) {
        const pwk_point a = seen_from(self, pwk_plan_of(sides[side].start));
        const bool is_touched = (PWK_MIN(a.z, b.z) <= self->half_width) &
                                (PWK_MAX(a.z, b.z) >= -self->half_width) & (side != entry);
        const double distance = is_touched ? last_touch(self, a, b) : -HUGE_VAL;
        if (distance >= self->length - self->half_width) {
            *holds_target = true;
            return PWK_OK;
        }
        if (distance >= -self->half_width && pwk_allows(self->access, sides[side].neighbour)) {
            PWK_TRY(pwk_walk_through(query, step, side));
        } else if (distance >= -self->half_width && a.z < b.z) {
            PWK_TRY(PWK_PUSH(query->arena, query->touches, (pwk_touch){distance, step, side}));
        }
        b = a;
    }
    return PWK_OK;
}

/* The side by which the ray leaves a polygon, if it passes clear of every vertex; else PWK_NONE. */
static inline uint32_t find_clear_exit(const ray *self, const pwk_mesh_polygon *polygon)
{
    const pwk_mesh_side *sides = self->query->mesh->sides.items;
    double aside = pwk_cross(self->direction,
                             pwk_point_minus(pwk_plan_of(sides[polygon->first_side].start), self->start));
    double closest = HUGE_VAL;
    uint32_t exit = PWK_NONE;
    for (uint32_t side = polygon->end_side; side-- > polygon->first_side;) {
        const bool ends_left = aside > 0;
        aside = pwk_cross(self->direction, pwk_point_minus(pwk_plan_of(sides[side].start), self->start));
        closest = PWK_MIN(closest, fabs(aside));
        exit &= side | -(uint32_t) !(ends_left & (aside < 0)); /* Takes this side, without a branch. */
    }
    return closest > self->half_width ? exit : PWK_NONE;
}

/* The usual case, and much quicker: follows the ray for as long as it has just one way on. */
static inline pwk_status cross_clear_polygons(const ray *self, pwk_point target, uint32_t *step,
                                              bool *holds_target)
{
    pwk_query *query = self->query;
    const pwk_mesh *mesh = query->mesh;
    for (uint32_t polygon = query->trail_start;; ++*step) {
        const uint32_t exit = find_clear_exit(self, &mesh->polygons.items[polygon]);
        if (exit == PWK_NONE) {
            return PWK_OK;
        }
        const pwk_mesh_side *side = &mesh->sides.items[exit];
        *holds_target = pwk_turn(pwk_side_from(mesh, exit), pwk_side_to(mesh, exit), target) >=
                        -self->half_width * (double)side->length;
        if (*holds_target) {
            return PWK_OK;
        }
        if (!pwk_allows(self->access, side->neighbour)) {
            return PWK_PUSH(query->arena, query->touches, (pwk_touch){0, (*step)++, exit});
        }
        polygon = side->neighbour;
        pwk_mark(&query->marks, polygon);
        PWK_TRY(PWK_PUSH(query->arena, query->trail, (pwk_trail_step){{exit, 0.5f}, *step}));
    }
}

static pwk_ray_end end_at_farthest_wall(const ray *self)
{
    const pwk_query *query = self->query;
    pwk_touch farthest = {-HUGE_VAL, 0, PWK_NONE};
    for (uint32_t i = 0; i < query->touches.count; i++) {
        farthest = query->touches.items[i].distance > farthest.distance ? query->touches.items[i] : farthest;
    }
    double distance = 0;
    if (farthest.side != PWK_NONE) {
        const pwk_point a = seen_from(self, pwk_side_from(query->mesh, farthest.side));
        const pwk_point b = seen_from(self, pwk_side_to(query->mesh, farthest.side));
        distance = pwk_clamp_real(pwk_point_between(a, b, pwk_clamp_real(a.z / (a.z - b.z), 0, 1)).x, 0,
                                  self->length);
    }
    const pwk_point at = {self->start.x + self->direction.x * distance,
                          self->start.z + self->direction.z * distance};
    return (pwk_ray_end){at, distance / self->length, farthest.step, true, farthest.side};
}

pwk_status pwk_cast(pwk_query *query, const pwk_access *access, pwk_spot start, pwk_point target,
                    pwk_ray_end *end)
{
    ray self = {query, access, start.at, {0, 0}, pwk_distance(start.at, target), 2 * query->mesh->tolerance};
    *end = (pwk_ray_end){.at = target, .fraction = 1, .wall = PWK_NONE};
    query->touches.count = 0;
    PWK_TRY(pwk_begin_walk(query, start.polygon));
    if (self.length <= self.half_width) {
        return PWK_OK;
    }
    const double per_length = 1 / self.length;
    self.direction = (pwk_point){(target.x - start.at.x) * per_length, (target.z - start.at.z) * per_length};
    bool holds_target = false;
    PWK_TRY(cross_clear_polygons(&self, target, &end->step, &holds_target));
    for (; !holds_target && end->step < query->trail.count; end->step += !holds_target) {
        PWK_TRY(cross_polygon(&self, end->step, &holds_target));
    }
    if (!holds_target) {
        *end = end_at_farthest_wall(&self);
    }
    return PWK_OK;
}

pwk_status pwk_walk_straight(pwk_query *query, const pwk_access *access, pwk_spot from, pwk_spot to,
                             uint32_t *last_step)
{
    pwk_ray_end end;
    PWK_TRY(pwk_cast(query, access, from, to.at, &end));
    *last_step = PWK_NONE;
    if (end.is_blocked) {
        return PWK_OK;
    }
    /* Where the spot is on an edge, the ray may end in another of the polygons that hold it. */
    for (uint32_t step = end.step; step < query->trail.count; step++) {
        const pwk_mesh_polygon *polygon = &query->mesh->polygons.items[pwk_step_polygon(query, step)];
        if (pwk_step_polygon(query, step) == to.polygon) {
            *last_step = step;
            return PWK_OK;
        }
        for (uint32_t side = polygon->first_side; side < polygon->end_side; side++) {
            const pwk_point nearest = pwk_nearest_on_segment(to.at, pwk_side_from(query->mesh, side),
                                                             pwk_side_to(query->mesh, side));
            if (pwk_distance(nearest, to.at) <= 2 * query->mesh->tolerance &&
                pwk_allows(access, query->mesh->sides.items[side].neighbour)) {
                PWK_TRY(pwk_walk_through(query, step, side));
            }
        }
    }
    return PWK_OK;
}

pwk_status pwk_raycast(pwk_query *query, pwk_location start, pwk_vec3 target, const pwk_filter *filter,
                       pwk_ray_hit *hit)
{
    pwk_spot from;
    pwk_access access;
    pwk_ray_end end;
    PWK_TRY(hit ? pwk_stand_at(query, start, filter, &from, &access) : PWK_ERROR_ARGUMENT);
    PWK_TRY(pwk_check_point(target));
    const pwk_mesh *mesh = query->mesh;
    const pwk_point to = pwk_to_cells(mesh, target);
    PWK_TRY(pwk_cast(query, &access, from, to, &end));
    const uint32_t polygon = pwk_step_polygon(query, end.step);
    const pwk_spot spot = {end.at, pwk_ground_height(mesh, polygon, end.at), polygon};
    *hit = (pwk_ray_hit){
        .blocked = end.is_blocked, .fraction = (float)end.fraction, .end = pwk_location_of(mesh, spot)};
    if (end.is_blocked) {
        const pwk_point along =
            end.wall != PWK_NONE ? pwk_point_minus(pwk_side_to(mesh, end.wall), pwk_side_from(mesh, end.wall))
                                 : (pwk_point){to.z - from.at.z, from.at.x - to.x};

        hit->normal = pwk_left_normal(along);
    }
    return PWK_OK;
}

/* Of the walls that meet where a ray ended, takes the one that leads nearest to the target. */
static void slide_along_best_wall(const pwk_query *query, pwk_point target, pwk_ray_end *end)
{
    const pwk_mesh *mesh = query->mesh;
    const pwk_point hit = end->at;
    for (uint32_t i = 0; i < query->touches.count; i++) {
        const pwk_touch *touch = &query->touches.items[i];
        const pwk_point a = pwk_side_from(mesh, touch->side);
        const pwk_point b = pwk_side_to(mesh, touch->side);
        const pwk_point nearest = pwk_nearest_on_segment(target, a, b);
        if (pwk_distance(pwk_nearest_on_segment(hit, a, b), hit) <= 4 * mesh->tolerance &&
            pwk_distance_squared(nearest, target) < pwk_distance_squared(end->at, target)) {
            end->at = nearest;
            end->step = touch->step;
        }
    }
}

pwk_status pwk_slide(pwk_query *query, const pwk_access *access, pwk_spot *spot, pwk_point target)
{
    const pwk_mesh *mesh = query->mesh;
    query->walked.count = 0;
    bool is_moving = true;
    for (uint32_t slides = 0; is_moving && slides < MOST_SLIDES; slides++) {
        pwk_ray_end end;
        PWK_TRY(pwk_cast(query, access, *spot, target, &end));
        if (end.is_blocked) {
            slide_along_best_wall(query, target, &end);
        }
        is_moving = end.is_blocked && pwk_distance(end.at, spot->at) > mesh->tolerance;
        spot->polygon = pwk_step_polygon(query, end.step);
        spot->at = pwk_nearest_in_polygon(mesh, spot->polygon, end.at);
        PWK_TRY(pwk_follow_trail(&query->trail, end.step, query->arena, &query->walked));
    }
    spot->y = pwk_ground_height(mesh, spot->polygon, spot->at);
    return PWK_OK;
}

static bool holds_point(const pwk_mesh *mesh, uint32_t polygon, pwk_point point)
{
    const uint32_t end = mesh->polygons.items[polygon].end_side;
    pwk_point a = pwk_point_minus(pwk_side_from(mesh, end - 1), point);
    bool holds = true;
    for (uint32_t side = mesh->polygons.items[polygon].first_side; side < end; side++) {
        const pwk_point b = pwk_point_minus(pwk_side_from(mesh, side), point);
        holds &= pwk_cross(a, b) >= 0;
        a = b;
    }
    return holds;
}

pwk_status pwk_move_along_surface(pwk_query *query, pwk_location start, pwk_vec3 target,
                                  const pwk_filter *filter, pwk_location *end)
{
    pwk_spot spot;
    pwk_access access;
    PWK_TRY(query && end ? pwk_polygon_of(query->mesh, start.polygon, &spot.polygon) : PWK_ERROR_ARGUMENT);
    PWK_TRY(pwk_check_point(start.point));
    PWK_TRY(pwk_check_point(target));
    PWK_TRY(pwk_access_from(query->mesh, filter, &access));
    const pwk_mesh *mesh = query->mesh;
    const pwk_point to = pwk_to_cells(mesh, target);
    /* Most moves stay in their polygon. */
    if (holds_point(mesh, spot.polygon, to)) {
        spot = (pwk_spot){to, pwk_ground_height(mesh, spot.polygon, to), spot.polygon};
    } else {
        PWK_TRY(pwk_stand_at(query, start, filter, &spot, &access));
        PWK_TRY(pwk_slide(query, &access, &spot, to));
    }
    *end = pwk_location_of(mesh, spot);
    return PWK_OK;
}
