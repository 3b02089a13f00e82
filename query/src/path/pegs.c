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

/* `seen` is the start of the half-edge, in the leg's frame. */
static pwk_status note_corner(const scan *self, uint32_t edge, pwk_point seen, double side, pwk_stretch span)
{
    const pwk_mesh_half_edge *record = &self->filter->mesh->half_edges.items[edge];
    if (!(record->starts_at_corner | self->filter->restricts) || side * seen.z >= self->reach ||
        side * seen.z < -self->tolerance || seen.x < span.low - self->tolerance ||
        seen.x > span.high + self->tolerance || pwk_point_equals(record->start, self->leg.a) ||
        pwk_point_equals(record->start, self->leg.b)) {
        return PWK_OK;
    }
    pwk_widening *memory = self->memory;
    const pwk_point outward = pwk_point_along((pwk_point){0, 0}, pwk_left_of(self->axis.direction), -side);
    const uint32_t rank = pwk_rank_of_float((float)PWK_MAX(seen.x + self->reach, 0));
    PWK_TRY(PWK_PUSH(self->query->arena, self->query->keys, pwk_key(rank, memory->unsorted.count)));
    return PWK_PUSH(self->query->arena, memory->unsorted, (pwk_peg){record->start, outward, side, false, 0});
}

/* An edge faces the leg from the left if it runs against it. */
static pwk_status look_at_edge(const scan *self, const pwk_side_view *view, uint32_t edge,
                               pwk_line_segment seen)
{
    const pwk_mesh_half_edge *record = &self->filter->mesh->half_edges.items[edge];
    const double facing = seen.a.x != seen.b.x ? seen.a.x - seen.b.x : seen.a.z + seen.b.z;
    const double side = facing > 0 ? 1 : -1;
    const pwk_stretch span = {PWK_MAX(PWK_MIN(seen.a.x, seen.b.x), view->span.low),
                              PWK_MIN(PWK_MAX(seen.a.x, seen.b.x), view->span.high)};
    if ((side * view->side < 0) | (span.low > span.high + self->tolerance) |
        (PWK_MIN(side * seen.a.z, side * seen.b.z) >= self->reach)) {
        return PWK_OK;
    }
    if (!pwk_allows(self->filter, record->neighbour)) {
        /* A wall that only touches the view may be on the other side, and turned away. */
        if (span.high - span.low <= self->tolerance && side * (seen.a.z + seen.b.z) < 0) {
            return PWK_OK;
        }
        PWK_TRY(note_corner(self, edge, seen.a, side, view->span));
        return note_corner(self, record->next, seen.b, side, view->span);
    }
    if (!pwk_has_length(span)) {
        return PWK_OK;
    }
    const double slope = (seen.b.z - seen.a.z) / (seen.b.x - seen.a.x);
    const double nearest = seen.a.z + slope * ((side * slope > 0 ? span.low : span.high) - seen.a.x);
    return side * nearest < self->reach ? PWK_PUSH(self->query->arena, self->memory->views,
                                                   (pwk_side_view){record->neighbour, side, span})
                                        : PWK_OK;
}

static pwk_status look_across(const scan *self, pwk_side_view view)
{
    const pwk_mesh *mesh = self->filter->mesh;
    const pwk_mesh_polygon *record = &mesh->polygons.items[view.polygon];
    pwk_point b = pwk_on_axis(&self->axis, pwk_edge_from(mesh, record->first_edge));
    for (uint32_t edge = record->end_edge; edge-- > record->first_edge;) {
        const pwk_point a = pwk_on_axis(&self->axis, pwk_edge_from(mesh, edge));
        PWK_TRY(look_at_edge(self, &view, edge, (pwk_line_segment){a, b}));
        b = a;
    }
    return PWK_OK;
}

/* The stretch of the axis that lies in a polygon, or along its outline. */
static pwk_stretch stretch_in(const scan *self, uint32_t polygon)
{
    const pwk_mesh *mesh = self->filter->mesh;
    const pwk_mesh_polygon *record = &mesh->polygons.items[polygon];
    pwk_stretch inside = {HUGE_VAL, -HUGE_VAL};
    pwk_point a = pwk_on_axis(&self->axis, pwk_edge_from(mesh, record->end_edge - 1));
    for (uint32_t edge = record->first_edge; edge < record->end_edge; edge++) {
        const pwk_point b = pwk_on_axis(&self->axis, pwk_edge_from(mesh, edge));
        pwk_extend_to_crossing(&inside, (pwk_line_segment){a, b});
        if (fabs(b.z) <= self->tolerance) {
            pwk_extend_stretch(&inside, b.x, b.x);
        }
        a = b;
    }
    return inside;
}

/* Looks to both sides from a polygon that the axis runs through. */
static pwk_status look_from(const scan *self, uint32_t polygon, pwk_stretch span)
{
    pwk_widening *memory = self->memory;
    const pwk_stretch inside = stretch_in(self, polygon);
    span = (pwk_stretch){PWK_MAX(span.low, inside.low), PWK_MIN(span.high, inside.high)};
    memory->views.count = 0;
    if (pwk_has_length(span)) {
        PWK_TRY(PWK_PUSH(self->query->arena, memory->views, (pwk_side_view){polygon, 0, span}));
    }
    while (memory->views.count > 0) {
        PWK_TRY(look_across(self, memory->views.items[--memory->views.count]));
    }
    return PWK_OK;
}

/* The string may leave an end in another direction than the leg does, and touch a corner behind it. */
static pwk_status look_beyond_end(const scan *self, pwk_mesh_position end, double distance, pwk_stretch span)
{
    pwk_crossings *walked = &self->query->walked;
    pwk_line_end reached;
    walked->count = 0;
    PWK_TRY(pwk_follow_line(self->filter, end, pwk_point_along(end.at, self->axis.direction, distance),
                            self->query->arena, walked, &reached));
    for (uint32_t i = 0; i < walked->count; i++) {
        PWK_TRY(look_from(self, pwk_polygon_beyond(self->filter->mesh, walked->items[i]), span));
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

static pwk_status scan_leg(const scan *self, const pwk_route *route, const pwk_bend *to)
{
    const pwk_bend *from = to - 1;
    const bool is_first = from->kind == PWK_WAYPOINT_START;
    const bool is_last = to->kind == PWK_WAYPOINT_END;
    /* A corner straight behind an end is on neither side, and at least the radius away. */
    const double radius = PWK_MAX(pwk_fitting_distance(self->filter) - 2 * self->tolerance, 0);
    const pwk_stretch span = {is_first ? -radius : 0,
                              pwk_distance(self->leg.a, self->leg.b) + (is_last ? radius : 0)};
    self->query->keys.count = self->memory->unsorted.count = 0;
    for (uint32_t i = is_first ? 0 : from->crossed; i <= to->crossed; i++) {
        PWK_TRY(look_from(self, pwk_route_polygon(self->filter->mesh, route, i), span));
    }
    if (is_first) {
        PWK_TRY(look_beyond_end(self, route->start, -radius, span));
    }
    if (is_last) {
        PWK_TRY(look_beyond_end(self, route->end, radius, span));
    }
    return append_in_order(self);
}

static pwk_peg peg_of_bend(const scan *self, const pwk_route *route, const pwk_bend *bend)
{
    if (bend->kind == PWK_WAYPOINT_END) {
        return (pwk_peg){.at = bend->position.at, .is_touched = true};
    }
    const pwk_bend_vertex vertex = pwk_vertex_of_bend(self->filter->mesh, route, bend);
    const double side = vertex.is_on_left ? 1 : -1;
    const pwk_point in = self->axis.direction;
    const pwk_point out = pwk_direction_to(bend->position.at, bend[1].position.at);
    const pwk_point outward =
        pwk_point_along(pwk_point_minus(in, out), pwk_left_of(pwk_point_plus(in, out)), -side);
    return (pwk_peg){bend->position.at, pwk_direction_to((pwk_point){0, 0}, outward), side, true, 0};
}

pwk_status pwk_find_pegs(pwk_query *query, const pwk_mesh_filter *filter, const pwk_route *route)
{
    pwk_taut_string *string = &query->widening.string;
    scan self = {.query = query,
                 .memory = &query->widening,
                 .filter = filter,
                 .reach = 2 * filter->clearance,
                 .tolerance = 2 * query->mesh->tolerance};
    string->pegs.count = 0;
    PWK_TRY(PWK_PUSH(query->arena, string->pegs, (pwk_peg){.at = route->start.at}));
    for (uint32_t i = 1; i < query->bends.count; i++) {
        const pwk_bend *to = &query->bends.items[i];
        self.leg = (pwk_line_segment){to[-1].position.at, to->position.at};
        self.axis = pwk_axis_through(self.leg.a, self.leg.b);
        if (!pwk_point_equals(self.leg.a, self.leg.b)) {
            PWK_TRY(scan_leg(&self, route, to));
        }
        if (to->kind == PWK_WAYPOINT_END ||
            !pwk_is_in_the_open(filter, pwk_vertex_of_bend(query->mesh, route, to).edge)) {
            PWK_TRY(PWK_PUSH(query->arena, string->pegs, peg_of_bend(&self, route, to)));
        }
    }
    return PWK_OK;
}
