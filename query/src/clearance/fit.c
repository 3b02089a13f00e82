/* The ground on which a disc fits is bounded by lines beside the walls and by circles round their ends. Its
 * nearest point is the nearest of one such curve, or else lies where two of them meet. Few walls matter, so
 * they are taken in one at a time, as in an active-set method: the nearest candidate is tried on the mesh,
 * and the wall that it is too near adds its curves. */
#include "query/src/clearance/fit.h"

#include "query/src/mesh/line.h"
#include "query/src/mesh/polygon.h"

/* Square cells by which a point that was computed on an outline may lie outside it. */
#define ON_OUTLINE 1e-6

typedef struct solver {
    pwk_fitter *fitter;
    pwk_arena *arena;
    const pwk_mesh_filter *filter;
    pwk_fit *fit;
} solver;

static solver begin_solving(pwk_fitter *fitter, const pwk_mesh_filter *filter, pwk_fit *fit)
{
    fitter->walls.count = fitter->lines.count = fitter->centres.count = 0;
    fitter->candidates.count = fitter->queue.count = 0;
    return (solver){fitter, fitter->probe.arena, filter, fit};
}

/* ---- Candidates ---- */

/* It is a little stricter than the probe, which would otherwise name the same wall again. */
static bool clears_known_walls(const solver *self, pwk_point point)
{
    const double least = (self->filter->clearance + pwk_fitting_distance(self->filter)) / 2;
    for (uint32_t i = self->fitter->walls.count; i-- > 0;) {
        if (pwk_segment_distance_squared(point, self->fitter->walls.items[i]) < least * least) {
            return false;
        }
    }
    return true;
}

static bool is_in_outline(const pwk_plan_points *outline, pwk_point point)
{
    for (uint32_t i = 0, before = outline->count - 1; i < outline->count; before = i++) {
        if (pwk_turn(outline->items[before], outline->items[i], point) < -ON_OUTLINE) {
            return false;
        }
    }
    return true;
}

static pwk_status offer(const solver *self, pwk_point point)
{
    pwk_fitter *fitter = self->fitter;
    const double squared = pwk_distance_squared(point, self->fit->target);
    if (!(squared <= self->fit->reach * self->fit->reach) || !is_in_outline(&fitter->outline, point) ||
        !clears_known_walls(self, point)) {
        return PWK_OK;
    }
    const uint64_t key = pwk_key(pwk_rank_of_float((float)PWK_MIN(squared, 1e38)), fitter->candidates.count);
    PWK_TRY(PWK_PUSH(self->arena, fitter->candidates, point));
    return pwk_heap_push(self->arena, &fitter->queue, key);
}

static bool take_candidate(const solver *self, pwk_point *point)
{
    while (self->fitter->queue.count > 0) {
        *point = self->fitter->candidates.items[pwk_key_index(pwk_heap_pop(&self->fitter->queue))];
        if (clears_known_walls(self, *point)) {
            return true;
        }
    }
    return false;
}

static pwk_status meet_lines(const solver *self, pwk_line_segment line, pwk_line_segment other)
{
    const double a = pwk_turn(other.a, other.b, line.a);
    const double b = pwk_turn(other.a, other.b, line.b);
    const bool meet =
        (a < 0) != (b < 0) && pwk_turn(line.a, line.b, other.a) * pwk_turn(line.a, line.b, other.b) <= 0;
    return meet ? offer(self, pwk_point_between(line.a, line.b, a / (a - b))) : PWK_OK;
}

static pwk_status meet_line_and_circle(const solver *self, pwk_line_segment line, pwk_point centre)
{
    const pwk_point along = pwk_point_minus(line.b, line.a);
    const pwk_point offset = pwk_point_minus(centre, line.a);
    const double length_squared = pwk_dot(along, along);
    const double aside = pwk_cross(along, offset);
    const double spread = self->filter->clearance * self->filter->clearance * length_squared - aside * aside;
    for (int sign = -1; spread > 0 && sign <= 1; sign += 2) {
        const double fraction = (pwk_dot(along, offset) + sign * sqrt(spread)) / length_squared;
        if (fraction >= 0 && fraction <= 1) {
            PWK_TRY(offer(self, pwk_point_between(line.a, line.b, fraction)));
        }
    }
    return PWK_OK;
}

static pwk_status meet_circles(const solver *self, pwk_point a, pwk_point b)
{
    const double spread =
        self->filter->clearance * self->filter->clearance / pwk_distance_squared(a, b) - 0.25;
    for (int sign = -1; spread > 0 && sign <= 1; sign += 2) {
        PWK_TRY(offer(self, pwk_point_along(pwk_point_between(a, b, 0.5), pwk_left_of(pwk_point_minus(b, a)),
                                            sign * sqrt(spread))));
    }
    return PWK_OK;
}

/* ---- Curves ---- */

static pwk_status add_line(const solver *self, pwk_line_segment line)
{
    pwk_fitter *fitter = self->fitter;
    PWK_TRY(offer(self, pwk_nearest_on_segment(self->fit->target, line.a, line.b)));
    for (uint32_t i = 0; i < fitter->lines.count; i++) {
        PWK_TRY(meet_lines(self, line, fitter->lines.items[i]));
    }
    for (uint32_t i = 0; i < fitter->centres.count; i++) {
        PWK_TRY(meet_line_and_circle(self, line, fitter->centres.items[i]));
    }
    return PWK_PUSH(self->arena, fitter->lines, line);
}

static pwk_status add_circle(const solver *self, pwk_point centre)
{
    pwk_fitter *fitter = self->fitter;
    for (uint32_t i = 0; i < fitter->centres.count; i++) {
        if (pwk_point_equals(fitter->centres.items[i], centre)) {
            return PWK_OK;
        }
    }
    PWK_TRY(offer(
        self, pwk_point_along(centre, pwk_direction_to(centre, self->fit->target), self->filter->clearance)));
    for (uint32_t i = 0; i < fitter->lines.count; i++) {
        PWK_TRY(meet_line_and_circle(self, fitter->lines.items[i], centre));
    }
    for (uint32_t i = 0; i < fitter->centres.count; i++) {
        PWK_TRY(meet_circles(self, fitter->centres.items[i], centre));
    }
    return PWK_PUSH(self->arena, fitter->centres, centre);
}

/* Whether the search reaches round the end of a wall, to its back. */
static bool looks_behind(const solver *self, pwk_line_segment wall)
{
    const pwk_plan_points *outline = &self->fitter->outline;
    const double fraction = pwk_nearest_fraction(self->fit->target, wall.a, wall.b);
    bool is_behind = outline->count == 0 && (fraction == 0 || fraction == 1);
    for (uint32_t i = 0; i < outline->count; i++) {
        is_behind |= pwk_turn(wall.a, wall.b, outline->items[i]) < 0;
    }
    return is_behind;
}

/* What is near a wall is convex, so the outline's corners tell. */
static bool covers_outline(const solver *self, pwk_line_segment wall)
{
    const pwk_plan_points *outline = &self->fitter->outline;
    const double least = pwk_fitting_distance(self->filter);
    for (uint32_t i = 0; i < outline->count; i++) {
        if (pwk_segment_distance_squared(outline->items[i], wall) >= least * least) {
            return false;
        }
    }
    return outline->count > 0;
}

static bool is_known_wall(const solver *self, uint32_t edge)
{
    const pwk_line_segment wall = pwk_edge_segment(self->filter->mesh, edge);
    for (uint32_t i = 0; i < self->fitter->walls.count; i++) {
        const pwk_line_segment *known = &self->fitter->walls.items[i];
        if (pwk_point_equals(known->a, wall.a) && pwk_point_equals(known->b, wall.b)) {
            return true;
        }
    }
    return false;
}

static pwk_status add_wall(const solver *self, uint32_t edge)
{
    const pwk_line_segment wall = pwk_edge_segment(self->filter->mesh, edge);
    if (covers_outline(self, wall)) {
        self->fitter->queue.count = 0;
        return PWK_OK;
    }
    PWK_TRY(PWK_PUSH(self->arena, self->fitter->walls, wall));
    PWK_TRY(add_circle(self, wall.a));
    PWK_TRY(add_circle(self, wall.b));
    if (looks_behind(self, wall)) {
        PWK_TRY(add_line(self, pwk_offset_segment(wall, -self->filter->clearance)));
    }
    return add_line(self, pwk_offset_segment(wall, self->filter->clearance));
}

/* Takes a point if the disc fits there, and otherwise the wall that is in its way. */
static pwk_status try_point(const solver *self, uint32_t polygon, pwk_point point, bool *fits)
{
    pwk_touch touch;
    PWK_TRY(
        pwk_find_touch(&self->fitter->probe, self->filter, (pwk_mesh_position){point, 0, polygon}, &touch));
    *fits = touch.wall == PWK_NONE;
    if (!*fits) {
        return is_known_wall(self, touch.wall) ? PWK_OK : add_wall(self, touch.wall);
    }
    *self->fit = (pwk_fit){self->fit->target, pwk_distance(point, self->fit->target), point, polygon};
    return PWK_OK;
}

/* ---- Searches ---- */

static pwk_mesh_position position_of(const pwk_mesh *mesh, const pwk_fit *fit)
{
    return fit->polygon == PWK_NONE ? (pwk_mesh_position){.polygon = PWK_NONE}
                                    : pwk_ground_position(mesh, fit->polygon, fit->at);
}

pwk_status pwk_fit_nearby(pwk_fitter *fitter, const pwk_mesh_filter *filter, pwk_point target,
                          pwk_route *route)
{
    pwk_fit fit = {target, pwk_distance(target, route->start.at) + 2 * filter->clearance,
                   .polygon = PWK_NONE};
    const solver self = begin_solving(fitter, filter, &fit);
    bool fits;
    fitter->outline.count = route->crossings.count = 0;
    route->end = route->start;
    PWK_TRY(try_point(&self, route->start.polygon, route->start.at, &fits));
    if (fits) {
        return PWK_OK;
    }
    /* A line from the very wall could be taken to go through it. */
    const pwk_mesh_position inside = pwk_moved_inward(filter->mesh, route->start, PWK_INTERIOR_MARGIN);
    for (pwk_point point; !fits && take_candidate(&self, &point);) {
        pwk_line_end end;
        route->crossings.count = 0;
        PWK_TRY(pwk_follow_line(filter, inside, point, self.arena, &route->crossings, &end));
        if (end.wall == PWK_NONE) {
            PWK_TRY(try_point(&self, end.polygon, point, &fits));
        } else if (is_known_wall(&self, end.wall)) {
            break;
        } else {
            PWK_TRY(add_wall(&self, end.wall));
        }
    }
    route->end = position_of(filter->mesh, &fit);
    return PWK_OK;
}

pwk_status pwk_fit_in_outline(pwk_fitter *fitter, const pwk_mesh_filter *filter, uint32_t polygon,
                              pwk_fit *fit)
{
    const solver self = begin_solving(fitter, filter, fit);
    const pwk_plan_points *outline = &fitter->outline;
    const pwk_mesh_polygon *record = &filter->mesh->polygons.items[polygon];
    for (uint32_t edge = record->first_edge; edge < record->end_edge; edge++) {
        if (pwk_is_wall(filter, edge) && covers_outline(&self, pwk_edge_segment(filter->mesh, edge))) {
            return PWK_OK;
        }
    }
    PWK_TRY(offer(&self, fit->target));
    for (uint32_t i = 0, before = outline->count - 1; i < outline->count; before = i++) {
        const pwk_line_segment side = {outline->items[before], outline->items[i]};
        const double fraction = pwk_nearest_fraction(fit->target, side.a, side.b);
        PWK_TRY(PWK_PUSH(self.arena, fitter->lines, side));
        PWK_TRY(offer(&self, side.b));
        if (fraction > 0 && fraction < 1) {
            PWK_TRY(offer(&self, pwk_point_between(side.a, side.b, fraction)));
        }
    }
    bool fits = false;
    for (pwk_point point; !fits && take_candidate(&self, &point);) {
        PWK_TRY(try_point(&self, polygon, pwk_nearest_in_polygon(filter->mesh, polygon, point), &fits));
    }
    return PWK_OK;
}

pwk_status pwk_fit_in_polygon(pwk_fitter *fitter, const pwk_mesh_filter *filter, uint32_t polygon,
                              pwk_fit *fit)
{
    const pwk_mesh_polygon *record = &filter->mesh->polygons.items[polygon];
    fitter->outline.count = 0;
    for (uint32_t edge = record->first_edge; edge < record->end_edge; edge++) {
        PWK_TRY(PWK_PUSH(fitter->probe.arena, fitter->outline, pwk_edge_from(filter->mesh, edge)));
    }
    return pwk_fit_in_outline(fitter, filter, polygon, fit);
}

/* ---- Leading out ---- */

/* A polygon that the spread has come to. */
typedef struct arrival {
    uint32_t step, polygon;
    pwk_point at;
    double distance;
} arrival;

static arrival next_arrival(pwk_fitter *fitter, const pwk_mesh *mesh, pwk_mesh_position start)
{
    const uint64_t key = pwk_heap_pop(&fitter->open);
    const uint32_t step = pwk_key_index(key);
    if (step == 0) {
        return (arrival){0, start.polygon, start.at, 0};
    }
    const pwk_crossing crossing = fitter->tree.items[step].crossing;
    const pwk_line_segment portal = pwk_edge_segment(mesh, crossing.via);
    return (arrival){step, pwk_polygon_beyond(mesh, crossing),
                     pwk_point_between(portal.a, portal.b, (double)crossing.along),
                     (double)pwk_float_of_rank(pwk_key_rank(key))};
}

static pwk_status queue_neighbours(pwk_fitter *fitter, const pwk_mesh_filter *filter, const arrival *here)
{
    const pwk_mesh *mesh = filter->mesh;
    const pwk_mesh_polygon *record = &mesh->polygons.items[here->polygon];
    for (uint32_t edge = record->first_edge; edge < record->end_edge; edge++) {
        const uint32_t neighbour = mesh->half_edges.items[edge].neighbour;
        if (pwk_allows(filter, neighbour) && !pwk_is_marked(&fitter->tried, neighbour)) {
            const pwk_line_segment portal = pwk_edge_segment(mesh, edge);
            const double along = pwk_nearest_fraction(here->at, portal.a, portal.b);
            const double distance =
                here->distance + pwk_distance(here->at, pwk_point_between(portal.a, portal.b, along));
            const uint64_t key = pwk_key(pwk_rank_of_float((float)distance), fitter->tree.count);
            PWK_TRY(PWK_PUSH(fitter->probe.arena, fitter->tree,
                             (pwk_tree_step){{edge, (float)along}, here->step}));
            PWK_TRY(pwk_heap_push(fitter->probe.arena, &fitter->open, key));
        }
    }
    return PWK_OK;
}

/* Dijkstra's algorithm, entering each polygon at the nearest point of its portal. */
static pwk_status spread_until_fit(pwk_fitter *fitter, const pwk_mesh_filter *filter, double reach,
                                   pwk_route *route)
{
    pwk_arena *arena = fitter->probe.arena;
    pwk_fit best = {.polygon = PWK_NONE};
    uint32_t best_step = 0;
    fitter->tree.count = fitter->open.count = route->crossings.count = 0;
    PWK_TRY(pwk_marks_clear(filter->mesh, arena, &fitter->tried));
    PWK_TRY(PWK_PUSH(arena, fitter->tree, (pwk_tree_step){.parent = PWK_NONE}));
    PWK_TRY(pwk_heap_push(arena, &fitter->open, 0));
    while (fitter->open.count > 0) {
        const arrival here = next_arrival(fitter, filter->mesh, route->start);
        if (here.distance >= reach || !pwk_mark(&fitter->tried, here.polygon)) {
            continue;
        }
        pwk_fit fit = {here.at, reach - here.distance, .polygon = PWK_NONE};
        if (pwk_allows(filter, here.polygon)) {
            PWK_TRY(pwk_fit_in_polygon(fitter, filter, here.polygon, &fit));
        }
        if (fit.polygon != PWK_NONE) {
            best = fit;
            best_step = here.step;
            reach = here.distance + fit.reach;
        }
        PWK_TRY(queue_neighbours(fitter, filter, &here));
    }
    route->end = position_of(filter->mesh, &best);
    return pwk_trace_back(&fitter->tree, best_step, arena, &route->crossings);
}

pwk_status pwk_lead_out(pwk_fitter *fitter, const pwk_mesh_filter *filter, double reach, pwk_route *route)
{
    route->end.polygon = PWK_NONE;
    if (pwk_allows(filter, route->start.polygon)) {
        PWK_TRY(pwk_fit_nearby(fitter, filter, route->start.at, route));
    }
    const bool is_found =
        route->end.polygon != PWK_NONE && pwk_distance(route->start.at, route->end.at) <= reach;
    return is_found ? PWK_OK : spread_until_fit(fitter, filter, reach, route);
}
