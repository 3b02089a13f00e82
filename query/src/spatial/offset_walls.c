/* Each wall moves into the ground by the clearance, and each reflex corner becomes an arc. What then lies too
 * near another wall is cut away. Arcs are followed on their inside, so a disc that fits is behind no piece.
 */
#include "query/src/spatial/offset_walls.h"

typedef struct offsetter {
    pwk_query *query;
    const pwk_mesh_filter *filter;
    pwk_point centre;
    double radius;
    pwk_disc_probe *nearby; /* It has the walls that could cut the present one's pieces. */
} offsetter;

typedef struct piece {
    pwk_line_segment segment;
    float heights[2];
} piece;

static double height_on(const piece *self, double fraction)
{
    return (double)self->heights[0] + (double)(self->heights[1] - self->heights[0]) * fraction;
}

static pwk_status add_stretch(const offsetter *self, const piece *whole, pwk_stretch fractions)
{
    pwk_query *query = self->query;
    const pwk_line_segment part = {pwk_point_between(whole->segment.a, whole->segment.b, fractions.low),
                                   pwk_point_between(whole->segment.a, whole->segment.b, fractions.high)};
    const double distance = sqrt(pwk_segment_distance_squared(self->centre, part));
    if (distance > self->radius || pwk_distance(part.a, part.b) <= 4 * query->mesh->tolerance) {
        return PWK_OK;
    }
    PWK_TRY(
        PWK_PUSH(query->arena, query->keys, pwk_key(pwk_rank_of_float((float)distance), query->walls.count)));
    return PWK_PUSH(query->arena, query->walls,
                    (pwk_wall){pwk_to_world(query->mesh, part.a, height_on(whole, fractions.low)),
                               pwk_to_world(query->mesh, part.b, height_on(whole, fractions.high))});
}

static piece piece_of_wall(const pwk_mesh *mesh, uint32_t wall)
{
    const pwk_mesh_half_edge *edges = mesh->half_edges.items;
    return (piece){pwk_edge_segment(mesh, wall), {edges[wall].start_y, edges[edges[wall].next].start_y}};
}

/* Whether a wall is on the same storey as a stretch of a piece. */
static bool is_level_with(const pwk_mesh *mesh, uint32_t edge, const piece *other, pwk_stretch fractions)
{
    const piece wall = piece_of_wall(mesh, edge);
    const double middle = (PWK_MAX(fractions.low, 0) + PWK_MIN(fractions.high, 1)) / 2;
    const pwk_point at = pwk_point_between(other->segment.a, other->segment.b, middle);
    const double rise =
        height_on(&wall, pwk_nearest_fraction(at, wall.segment.a, wall.segment.b)) - height_on(other, middle);
    return fabs(rise) < (double)mesh->info.settings.agent.height / 2;
}

/* Lists the stretches of a piece that are too near a wall, in the query's `cuts`. Pieces that meet are left
 * to overlap a little. */
static pwk_status find_cuts(const offsetter *self, const piece *whole, double length)
{
    pwk_query *query = self->query;
    const pwk_axis axis = pwk_axis_through(whole->segment.a, whole->segment.b);
    const double least = self->filter->clearance - pwk_ray_slack(self->filter);
    query->cuts.count = 0;
    for (uint32_t i = 0; i < self->nearby->walls.count; i++) {
        const uint32_t wall = self->nearby->walls.items[i];
        const pwk_line_segment seen = {pwk_on_axis(&axis, pwk_edge_from(query->mesh, wall)),
                                       pwk_on_axis(&axis, pwk_edge_to(query->mesh, wall))};
        if (PWK_MIN(seen.a.x, seen.b.x) < length + least && PWK_MAX(seen.a.x, seen.b.x) > -least) {
            const pwk_stretch near = pwk_stretch_near(seen, least);
            const pwk_stretch cut = {near.low / length, near.high / length};
            if (pwk_has_length(cut) && is_level_with(query->mesh, wall, whole, cut)) {
                PWK_TRY(PWK_PUSH(query->arena, query->cuts, cut));
            }
        }
    }
    return PWK_OK;
}

static pwk_status add_piece(const offsetter *self, piece whole)
{
    const double length = pwk_distance(whole.segment.a, whole.segment.b);
    if (length == 0 ||
        pwk_segment_distance_squared(self->centre, whole.segment) > self->radius * self->radius) {
        return PWK_OK;
    }
    PWK_TRY(find_cuts(self, &whole, length));
    for (double from = 0; from < 1;) {
        pwk_stretch next = {1, 1};
        for (uint32_t i = 0; i < self->query->cuts.count; i++) {
            const pwk_stretch cut = self->query->cuts.items[i];
            next = cut.high > from && cut.low < next.low ? cut : next;
        }
        if (next.low > from) {
            PWK_TRY(add_stretch(self, &whole, (pwk_stretch){from, next.low}));
        }
        from = next.high;
    }
    return PWK_OK;
}

/* Round the start of a wall, if that is a reflex corner. */
static pwk_status add_arc(const offsetter *self, uint32_t wall)
{
    const pwk_mesh *mesh = self->query->mesh;
    const pwk_fan fan = pwk_fan_at(self->filter, wall);
    if (fan.span == PWK_UP_TO_HALF_A_TURN) {
        return PWK_OK;
    }
    const double clearance = self->filter->clearance;
    const pwk_point corner = pwk_edge_from(mesh, wall);
    const float y = mesh->half_edges.items[wall].start_y;
    pwk_point normal = pwk_left_of(pwk_direction_to(pwk_edge_from(mesh, fan.arriving), corner));
    const pwk_arc_steps arc =
        pwk_divide_arc(normal, pwk_left_of(pwk_direction_to(corner, pwk_edge_to(mesh, wall))), -1,
                       1 - self->filter->arc_error / clearance);
    for (uint32_t i = 0; i < arc.count; i++) {
        const pwk_point from = pwk_point_along(corner, normal, clearance);
        normal = pwk_step_round(normal, &arc);
        PWK_TRY(add_piece(self, (piece){{from, pwk_point_along(corner, normal, clearance)}, {y, y}}));
    }
    return PWK_OK;
}

static pwk_status offset_wall(const offsetter *self, uint32_t polygon, uint32_t edge)
{
    const double clearance = self->filter->clearance;
    const double reach = self->radius + clearance;
    piece wall = piece_of_wall(self->query->mesh, edge);
    if (pwk_segment_distance_squared(self->centre, wall.segment) > reach * reach) {
        return PWK_OK;
    }
    PWK_TRY(pwk_flood_box(self->nearby, self->filter, polygon,
                          pwk_box_round(wall.segment.a, wall.segment.b, 2 * clearance)));
    PWK_TRY(add_arc(self, edge));
    wall.segment = pwk_offset_segment(wall.segment, clearance);
    return add_piece(self, wall);
}

pwk_status pwk_offset_walls(pwk_query *query, const pwk_mesh_filter *filter, pwk_point centre, double radius)
{
    const offsetter self = {query, filter, centre, radius, &query->discs.fitter.probe};
    query->walls.count = query->keys.count = 0;
    for (uint32_t step = 0; step < query->tree.count; step++) {
        const uint32_t polygon = pwk_step_polygon(query, step);
        const pwk_mesh_polygon *record = &query->mesh->polygons.items[polygon];
        for (uint32_t edge = record->first_edge; edge < record->end_edge; edge++) {
            if (pwk_is_wall(filter, edge)) {
                PWK_TRY(offset_wall(&self, polygon, edge));
            }
        }
    }
    return PWK_OK;
}
