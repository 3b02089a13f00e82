/* The ray is a few rounding errors wide, and goes through every portal that it touches. That is nearly always
 * one portal for each polygon. It also lets a ray graze a corner or run along a wall, as the legs of a path
 * do, without special cases. */
#include "query/src/spatial/raycast.h"

#include "query/src/mesh/polygon.h"

typedef struct ray {
    pwk_query *query;
    const pwk_mesh_filter *filter;
    pwk_axis axis;
    double length, half_width;
} ray;

/* The farthest distance along the ray at which an edge that touches it is within its width. */
static inline double last_contact(const ray *self, pwk_point a, pwk_point b)
{
    const pwk_point far = a.x > b.x ? a : b;
    const pwk_point near = a.x > b.x ? b : a;
    const double outside = fabs(far.z) - self->half_width;
    return outside <= 0 ? far.x : far.x + (near.x - far.x) * outside / fabs(far.z - near.z);
}

static inline pwk_status cross_polygon(const ray *self, uint32_t step, bool *holds_target)
{
    pwk_query *query = self->query;
    const pwk_mesh_half_edge *edges = query->mesh->half_edges.items;
    const pwk_mesh_polygon *polygon = &query->mesh->polygons.items[pwk_step_polygon(query, step)];
    const uint32_t entry = step ? edges[query->tree.items[step].crossing.via].twin : PWK_NONE;
    pwk_point b = pwk_on_axis(&self->axis, edges[polygon->first_edge].start);
    for (uint32_t edge = polygon->end_edge; edge-- > polygon->first_edge;) {
        const pwk_point a = pwk_on_axis(&self->axis, edges[edge].start);
        const bool is_touched = (PWK_MIN(a.z, b.z) <= self->half_width) &
                                (PWK_MAX(a.z, b.z) >= -self->half_width) & (edge != entry);
        const double distance = is_touched ? last_contact(self, a, b) : -HUGE_VAL;
        if (distance >= self->length - self->half_width) {
            *holds_target = true;
            return PWK_OK;
        }
        if (distance >= -self->half_width && pwk_allows(self->filter, edges[edge].neighbour)) {
            PWK_TRY(pwk_walk_through(query, step, edge));
        } else if (distance >= -self->half_width && a.z < b.z) {
            PWK_TRY(PWK_PUSH(query->arena, query->contacts, (pwk_wall_contact){distance, step, edge}));
        }
        b = a;
    }
    return PWK_OK;
}

/* The half-edge through which the ray leaves a polygon, if it passes clear of every vertex; else PWK_NONE. */
static inline uint32_t find_clear_exit(const ray *self, const pwk_mesh_polygon *polygon)
{
    const pwk_mesh_half_edge *edges = self->query->mesh->half_edges.items;
    double aside = pwk_on_axis(&self->axis, edges[polygon->first_edge].start).z;
    double closest = HUGE_VAL;
    uint32_t exit = PWK_NONE;
    for (uint32_t edge = polygon->end_edge; edge-- > polygon->first_edge;) {
        const bool ends_left = aside > 0;
        aside = pwk_on_axis(&self->axis, edges[edge].start).z;
        closest = PWK_MIN(closest, fabs(aside));
        exit &= edge | -(uint32_t) !(ends_left & (aside < 0)); /* Selects it without a branch. */
    }
    return closest > self->half_width ? exit : PWK_NONE;
}

/* The fast path for the usual case: follows the ray for as long as each polygon has a single exit. */
static inline pwk_status cross_clear_polygons(const ray *self, pwk_point target, uint32_t *step,
                                              bool *holds_target)
{
    pwk_query *query = self->query;
    const pwk_mesh *mesh = query->mesh;
    for (uint32_t polygon = query->root_polygon;; ++*step) {
        const uint32_t exit = find_clear_exit(self, &mesh->polygons.items[polygon]);
        if (exit == PWK_NONE) {
            return PWK_OK;
        }
        const pwk_mesh_half_edge *edge = &mesh->half_edges.items[exit];
        *holds_target = pwk_turn(pwk_edge_from(mesh, exit), pwk_edge_to(mesh, exit), target) >=
                        -self->half_width * (double)edge->length;
        if (*holds_target) {
            return PWK_OK;
        }
        if (!pwk_allows(self->filter, edge->neighbour)) {
            return PWK_PUSH(query->arena, query->contacts, (pwk_wall_contact){0, (*step)++, exit});
        }
        polygon = edge->neighbour;
        pwk_mark(&query->marks, polygon);
        PWK_TRY(PWK_PUSH(query->arena, query->tree, (pwk_tree_step){{exit, 0.5f}, *step}));
    }
}

static pwk_ray_end end_at_farthest_wall(const ray *self)
{
    const pwk_query *query = self->query;
    pwk_wall_contact farthest = {-HUGE_VAL, 0, PWK_NONE};
    for (uint32_t i = 0; i < query->contacts.count; i++) {
        if (query->contacts.items[i].distance > farthest.distance) {
            farthest = query->contacts.items[i];
        }
    }
    double distance = 0;
    if (farthest.edge != PWK_NONE) {
        const pwk_point a = pwk_on_axis(&self->axis, pwk_edge_from(query->mesh, farthest.edge));
        const pwk_point b = pwk_on_axis(&self->axis, pwk_edge_to(query->mesh, farthest.edge));
        distance = pwk_clamp_real(pwk_point_between(a, b, pwk_clamp_real(a.z / (a.z - b.z), 0, 1)).x, 0,
                                  self->length);
    }
    const pwk_point at = pwk_point_along(self->axis.origin, self->axis.direction, distance);
    return (pwk_ray_end){at, distance / self->length, farthest.step, true, farthest.edge};
}

pwk_status pwk_cast_point_ray(pwk_query *query, const pwk_mesh_filter *filter, pwk_mesh_position start,
                              pwk_point target, pwk_ray_end *end)
{
    ray self = {
        query, filter, {start.at, {0, 0}}, pwk_distance(start.at, target), 2 * query->mesh->tolerance};
    *end = (pwk_ray_end){.at = target, .fraction = 1, .wall = PWK_NONE};
    query->contacts.count = 0;
    PWK_TRY(pwk_begin_walk(query, start.polygon));
    if (self.length <= self.half_width) {
        return PWK_OK;
    }
    const double per_length = 1 / self.length;
    self.axis.direction =
        (pwk_point){(target.x - start.at.x) * per_length, (target.z - start.at.z) * per_length};
    bool holds_target = false;
    PWK_TRY(cross_clear_polygons(&self, target, &end->step, &holds_target));
    for (; !holds_target && end->step < query->tree.count; end->step += !holds_target) {
        PWK_TRY(cross_polygon(&self, end->step, &holds_target));
    }
    if (!holds_target) {
        *end = end_at_farthest_wall(&self);
    }
    return PWK_OK;
}

pwk_status pwk_cast_mesh_ray(pwk_query *query, const pwk_mesh_filter *filter, pwk_mesh_position start,
                             pwk_point target, pwk_ray_end *end)
{
    pwk_touch hit = {.wall = PWK_NONE};
    if (pwk_is_wide(filter)) {
        PWK_TRY(
            pwk_sweep_disc(&query->discs.fitter.probe, filter, start, target, pwk_ray_slack(filter), &hit));
    }
    if (hit.wall == PWK_NONE) {
        return pwk_cast_point_ray(query, filter, start, target, end);
    }
    const double fraction = hit.distance / pwk_distance(start.at, target);
    PWK_TRY(pwk_cast_point_ray(query, filter, start, pwk_point_between(start.at, target, fraction), end));
    *end = (pwk_ray_end){end->at, end->fraction * fraction, end->step, true,
                         end->is_blocked ? end->wall : hit.wall};
    return PWK_OK;
}

pwk_status pwk_walk_straight(pwk_query *query, const pwk_mesh_filter *filter, pwk_mesh_position from,
                             pwk_mesh_position to, uint32_t *last_step)
{
    pwk_ray_end end;
    PWK_TRY(pwk_cast_mesh_ray(query, filter, from, to.at, &end));
    *last_step = PWK_NONE;
    if (end.is_blocked) {
        return PWK_OK;
    }
    /* If `to` is on an edge, the ray may end in another of the polygons that hold it. */
    for (uint32_t step = end.step; step < query->tree.count; step++) {
        const pwk_mesh_polygon *polygon = &query->mesh->polygons.items[pwk_step_polygon(query, step)];
        if (pwk_step_polygon(query, step) == to.polygon) {
            *last_step = step;
            return PWK_OK;
        }
        for (uint32_t edge = polygon->first_edge; edge < polygon->end_edge; edge++) {
            const pwk_point nearest = pwk_nearest_on_edge(query->mesh, edge, to.at);
            if (pwk_distance(nearest, to.at) <= 2 * query->mesh->tolerance &&
                pwk_allows(filter, query->mesh->half_edges.items[edge].neighbour)) {
                PWK_TRY(pwk_walk_through(query, step, edge));
            }
        }
    }
    return PWK_OK;
}

pwk_status pwk_raycast(pwk_query *query, pwk_location start, pwk_vec3 target, const pwk_filter *filter,
                       pwk_ray_hit *hit)
{
    pwk_mesh_position from;
    pwk_mesh_filter resolved;
    pwk_ray_end end;
    if (!hit) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(pwk_resolve_start(query, start, filter, &from, &resolved));
    PWK_TRY(pwk_check_point(target));
    const pwk_mesh *mesh = query->mesh;
    const pwk_point to = pwk_to_cells(mesh, target);
    PWK_TRY(pwk_cast_mesh_ray(query, &resolved, from, to, &end));
    const uint32_t polygon = pwk_step_polygon(query, end.step);
    const pwk_mesh_position position = pwk_ground_position(mesh, polygon, end.at);
    *hit = (pwk_ray_hit){
        .blocked = end.is_blocked, .fraction = (float)end.fraction, .end = pwk_location_of(mesh, position)};
    if (end.is_blocked) {
        const pwk_point along =
            end.wall != PWK_NONE ? pwk_point_minus(pwk_edge_to(mesh, end.wall), pwk_edge_from(mesh, end.wall))
                                 : (pwk_point){to.z - from.at.z, from.at.x - to.x};
        hit->normal = pwk_left_normal(pwk_is_wide(&resolved) && end.wall != PWK_NONE
                                          ? pwk_direction_along_wall(mesh, end.wall, end.at)
                                          : along);
    }
    return PWK_OK;
}
