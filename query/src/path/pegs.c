/* The disc's path strays from that of a point by no more than its radius, so only corners within its diameter
 * of a leg matter. They are found by looking straight sideways from the leg, through portals, which tells
 * each one's side and shows none of another storey. The outside of a bend needs no look, as a corner there
 * would make a gap that is too narrow. */
#include "query/src/path/pegs.h"

#include "query/src/mesh/line.h"
#include "query/src/path/tighten.h"

typedef struct scan {
    pwk_query *query;
    pwk_widening *memory;
    const pwk_mesh_filter *filter;
    pwk_axis axis;
    pwk_line_segment leg;
    double reach, tolerance;
} scan;

/* The start of a half-edge is at `seen` in the leg's frame, and the other end of its wall at `other`. If it
 * lies on the leg, that wall tells its side. */
static inline pwk_status note_corner(const scan *self, uint32_t edge, pwk_point seen, pwk_point other,
                                     const pwk_side_view *view)
{
    const pwk_mesh_half_edge *record = &self->filter->mesh->half_edges.items[edge];
    const double side = view->side;
    const double aside = fabs(seen.z) > self->tolerance ? seen.z : other.z;
    if (!(record->starts_at_corner | self->filter->restricts) | (side * seen.z >= self->reach) |
            (side * aside < -self->tolerance) | (seen.x < view->span.low - self->tolerance) |
            (seen.x > view->span.high + self->tolerance) ||
        pwk_point_equals(record->start, self->leg.a) || pwk_point_equals(record->start, self->leg.b)) {
        return PWK_OK;
    }
    pwk_widening *memory = self->memory;
    const pwk_point outward = pwk_point_along((pwk_point){0, 0}, pwk_left_of(self->axis.direction), -side);
    const uint32_t rank = pwk_rank_of_float((float)PWK_MAX(seen.x + self->reach, 0));
    PWK_TRY(PWK_PUSH(self->query->arena, self->query->keys, pwk_key(rank, memory->unsorted.count)));
    return PWK_PUSH(self->query->arena, memory->unsorted, (pwk_peg){record->start, outward, side, false, 0});
}

/* `view` is what is left of one at this edge, which faces the leg. */
static pwk_status look_at_edge(const scan *self, const pwk_side_view *view, uint32_t edge,
                               pwk_line_segment seen)
{
    if (!pwk_allows(self->filter, view->polygon)) {
        PWK_TRY(note_corner(self, edge, seen.a, seen.b, view));
        return note_corner(self, self->filter->mesh->half_edges.items[edge].next, seen.b, seen.a, view);
    }
    if (!pwk_has_length(view->span)) {
        return PWK_OK;
    }
    const double slope = (seen.b.z - seen.a.z) / (seen.b.x - seen.a.x);
    const double at_low = view->side * (seen.a.z + slope * (view->span.low - seen.a.x));
    const double at_high = view->side * (seen.a.z + slope * (view->span.high - seen.a.x));
    const bool is_in_reach =
        (PWK_MIN(at_low, at_high) < self->reach) & (PWK_MAX(at_low, at_high) >= -self->tolerance);
    return is_in_reach ? PWK_PUSH(self->query->arena, self->memory->views, *view) : PWK_OK;
}

/* An edge faces the leg from the left if it runs against it. Those by which the leg enters and leaves the
 * polygon are passed over. */
static inline pwk_status look_across(const scan *self, pwk_side_view view, uint32_t entry, uint32_t exit)
{
    const pwk_mesh_half_edge *edges = self->filter->mesh->half_edges.items;
    const pwk_mesh_polygon *record = &self->filter->mesh->polygons.items[view.polygon];
    pwk_point b = pwk_on_axis(&self->axis, edges[record->first_edge].start);
    for (uint32_t edge = record->end_edge; edge-- > record->first_edge;) {
        const pwk_point a = pwk_on_axis(&self->axis, edges[edge].start);
        const double side = copysign(1, a.x != b.x ? a.x - b.x : a.z + b.z);
        const pwk_stretch span = {PWK_MAX(PWK_MIN(a.x, b.x), view.span.low),
                                  PWK_MIN(PWK_MAX(a.x, b.x), view.span.high)};
        if ((side * view.side >= 0) & (span.low <= span.high + self->tolerance) &
            (PWK_MIN(side * a.z, side * b.z) < self->reach) & (edge != entry) & (edge != exit)) {
            const pwk_side_view beyond = {edges[edge].neighbour, side, span};
            PWK_TRY(look_at_edge(self, &beyond, edge, (pwk_line_segment){a, b}));
        }
        b = a;
    }
    return PWK_OK;
}

/* The stretch of the axis beside which a portal that crosses it is in reach. */
static pwk_stretch stretch_of_portal(const scan *self, uint32_t edge)
{
    const pwk_point a = pwk_on_axis(&self->axis, pwk_edge_from(self->filter->mesh, edge));
    const pwk_point b = pwk_on_axis(&self->axis, pwk_edge_to(self->filter->mesh, edge));
    const double slope = (b.x - a.x) / PWK_MAX(b.z - a.z, self->tolerance);
    const double from = a.x + slope * PWK_MAX(-self->reach - a.z, 0);
    const double to = b.x - slope * PWK_MAX(b.z - self->reach, 0);
    return (pwk_stretch){PWK_MIN(from, to), PWK_MAX(from, to)};
}

/* Looks to both sides from each polygon that a stretch of the axis runs through. */
static pwk_status look_along(const scan *self, uint32_t polygon, const pwk_crossings *crossings,
                             pwk_stretch whole)
{
    const pwk_mesh_half_edge *edges = self->filter->mesh->half_edges.items;
    pwk_widening *memory = self->memory;
    pwk_stretch behind = {whole.low, whole.low};
    memory->views.count = 0;
    for (uint32_t i = 0, entry = PWK_NONE; i <= crossings->count; i++) {
        const uint32_t exit = i < crossings->count ? crossings->items[i].via : PWK_NONE;
        const pwk_stretch ahead =
            exit != PWK_NONE ? stretch_of_portal(self, exit) : (pwk_stretch){whole.high, whole.high};
        const pwk_stretch span = {PWK_MAX(PWK_MIN(behind.low, ahead.low), whole.low),
                                  PWK_MIN(PWK_MAX(behind.high, ahead.high), whole.high)};
        PWK_TRY(look_across(self, (pwk_side_view){polygon, 0, span}, entry, exit));
        if (exit != PWK_NONE) {
            polygon = edges[exit].neighbour;
            entry = edges[exit].twin;
            behind = ahead;
        }
    }
    while (memory->views.count > 0) {
        PWK_TRY(look_across(self, memory->views.items[--memory->views.count], PWK_NONE, PWK_NONE));
    }
    return PWK_OK;
}

static pwk_status append_in_order(const scan *self)
{
    pwk_keys *keys = &self->query->keys;
    pwk_taut_string *string = &self->memory->string;
    pwk_sort_keys(keys->items, keys->count);
    PWK_TRY(PWK_RESERVE(self->query->arena, string->pegs, keys->count));
    for (uint32_t i = 0; i < keys->count; i++) {
        const pwk_peg *peg = &self->memory->unsorted.items[pwk_key_index(keys->items[i])];
        if (!pwk_point_equals(peg->at, string->pegs.items[string->pegs.count - 1].at)) {
            string->pegs.items[string->pegs.count++] = *peg;
        }
    }
    return PWK_OK;
}

/* Follows the axis beyond an end of the path, which is at `end`. Gives the polygon that it comes to. */
static pwk_status overshoot(const scan *self, pwk_mesh_position end, double distance,
                            pwk_crossings *crossings, uint32_t *polygon)
{
    pwk_line_end reached;
    PWK_TRY(pwk_follow_line(self->filter, end, pwk_point_along(end.at, self->axis.direction, distance),
                            self->query->arena, crossings, &reached));
    *polygon = reached.polygon;
    return PWK_OK;
}

/* The string may leave an end in another direction than the leg does, and so touch a corner behind it. One
 * that is straight behind is on neither side, but is also the whole radius away. */
static pwk_status scan_leg(const scan *self, const pwk_route *route, const pwk_bend *to)
{
    pwk_query *query = self->query;
    const pwk_bend *from = to - 1;
    const double extension = PWK_MAX(pwk_fitting_distance(self->filter) - 2 * self->tolerance, 0);
    pwk_stretch whole = {0, pwk_dot(self->axis.direction, pwk_point_minus(self->leg.b, self->leg.a))};
    uint32_t first = from->crossed, polygon = from->position.polygon, last_polygon;
    query->keys.count = query->walked.count = self->memory->unsorted.count = 0;
    if (from->kind == PWK_WAYPOINT_START) {
        pwk_crossings *backward = &self->memory->backward;
        backward->count = first = 0;
        whole.low = -extension;
        PWK_TRY(overshoot(self, route->start, -extension, backward, &polygon));
        PWK_TRY(pwk_extend_route_backward(query->mesh, backward, query->arena, &query->walked));
    }
    PWK_TRY(pwk_append_crossings(&route->crossings, first, to->crossed, query->arena, &query->walked));
    if (to->kind == PWK_WAYPOINT_END) {
        whole.high += extension;
        PWK_TRY(overshoot(self, route->end, extension, &query->walked, &last_polygon));
    }
    PWK_TRY(look_along(self, polygon, &query->walked, whole));
    return append_in_order(self);
}

/* Whether a leg is one whole wall, up to the start of `edge`. A corner in reach would then make a narrow gap.
 */
static bool is_wall_to(const scan *self, uint32_t edge)
{
    const pwk_mesh *mesh = self->filter->mesh;
    const pwk_corner_walls *walls = &mesh->vertices.items[mesh->half_edges.items[edge].vertex].walls;
    const pwk_point back = pwk_point_minus(self->leg.a, self->leg.b);
    return mesh->half_edges.items[edge].starts_at_corner &&
           (pwk_point_equals(back, (pwk_point){(double)walls->x[0], (double)walls->z[0]}) ||
            pwk_point_equals(back, (pwk_point){(double)walls->x[1], (double)walls->z[1]}));
}

static pwk_peg peg_of_bend(const scan *self, const pwk_bend *bend, double side)
{
    const pwk_point in = self->axis.direction;
    const pwk_point out = pwk_direction_to(bend->position.at, bend[1].position.at);
    const pwk_point outward =
        pwk_point_along(pwk_point_minus(in, out), pwk_left_of(pwk_point_plus(in, out)), -side);
    return (pwk_peg){bend->position.at, pwk_direction_to((pwk_point){0, 0}, outward), side, true, 0};
}

/* Adds those beside the leg that leads to a bend, and then the bend's own. */
static pwk_status add_pegs_up_to(scan *self, const pwk_route *route, const pwk_bend *to)
{
    pwk_taut_string *string = &self->memory->string;
    self->leg = (pwk_line_segment){to[-1].position.at, to->position.at};
    self->axis = pwk_axis_through(self->leg.a, self->leg.b);
    const bool has_length = !pwk_point_equals(self->leg.a, self->leg.b);
    if (to->kind == PWK_WAYPOINT_END) {
        if (has_length) {
            PWK_TRY(scan_leg(self, route, to));
        }
        return PWK_PUSH(self->query->arena, string->pegs,
                        (pwk_peg){.at = to->position.at, .is_touched = true});
    }
    const pwk_bend_vertex vertex = pwk_vertex_of_bend(self->filter->mesh, route, to);
    if (has_length && !is_wall_to(self, vertex.edge)) {
        PWK_TRY(scan_leg(self, route, to));
    }
    if (pwk_is_in_the_open(self->filter, vertex.edge)) {
        return PWK_OK;
    }
    return PWK_PUSH(self->query->arena, string->pegs, peg_of_bend(self, to, vertex.is_on_left ? 1 : -1));
}

pwk_status pwk_find_pegs(pwk_query *query, const pwk_mesh_filter *filter, const pwk_route *route)
{
    scan self = {.query = query,
                 .memory = &query->widening,
                 .filter = filter,
                 .reach = 2 * filter->clearance,
                 .tolerance = 2 * query->mesh->tolerance};
    self.memory->string.pegs.count = 0;
    PWK_TRY(PWK_PUSH(query->arena, self.memory->string.pegs, (pwk_peg){.at = route->start.at}));
    for (uint32_t i = 1; i < query->bends.count; i++) {
        PWK_TRY(add_pegs_up_to(&self, route, &query->bends.items[i]));
    }
    return PWK_OK;
}
