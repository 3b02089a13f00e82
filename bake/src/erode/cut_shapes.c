/* Openings tell where the eroded outline crosses the grid, but not what it does within a cell. Where it turns
 * there, its tangents give the corner (after Kobbelt, Botsch, Schwanecke and Seidel, "Feature sensitive
 * surface extraction from volume data", 2001). */
#include "bake/src/erode/cut_shapes.h"

#include "bake/src/erode/cuts.h"

/* Cells by which a chord may cut across the curve round a wall's end. */
#define MAX_SAG (1.0 / 24)

/* One cut, in cells of the world. */
typedef struct shaper {
    const pwk_rim_walls *walls;
    const pwk_wall_visits *visits;
    double radius, unit;
    int32_t subdivision;
    pwk_cut *cut;
    uint32_t latest_visit;
    pwk_point corner;
} shaper;

static pwk_point opening_point(const shaper *self, uint32_t direction, bool is_end)
{
    const pwk_lattice_point at = pwk_opening_point(self->cut, direction, is_end, self->subdivision);
    return (pwk_point){self->corner.x + at.x * self->unit, self->corner.z + at.z * self->unit};
}

static const pwk_grid_segment *wall_of(const shaper *self, uint32_t visit)
{
    return &self->walls->items[self->visits->all.items[visit].wall].line;
}

static uint32_t earlier(const shaper *self, uint32_t visit)
{
    return self->visits->all.items[visit].earlier;
}

/* The way to a point from the nearest of the cell's walls. */
static pwk_point from_walls(const shaper *self, pwk_point point)
{
    pwk_point best = {HUGE_VAL, 0};
    for (uint32_t visit = self->latest_visit; visit != PWK_NONE; visit = earlier(self, visit)) {
        const pwk_point way = pwk_point_minus(
            point, pwk_nearest_on_segment(point, wall_of(self, visit)->a, wall_of(self, visit)->b));
        best = pwk_dot(way, way) < pwk_dot(best, best) ? way : best;
    }
    return best;
}

static double length_of(pwk_point way)
{
    return sqrt(pwk_dot(way, way));
}

/* ---- Bends ---- */

static void set_bend(const shaper *self, pwk_point at, pwk_point from, pwk_point to)
{
    const pwk_point offset = pwk_point_minus(at, self->corner);
    if (PWK_MIN(offset.x, offset.z) < -self->unit || PWK_MAX(offset.x, offset.z) > 1 + self->unit ||
        fabs(pwk_turn(from, to, at)) < 1.5 * self->unit * pwk_distance(from, to)) {
        return;
    }
    self->cut->bend_x = (uint8_t)pwk_clamp(pwk_round(offset.x * self->subdivision), 1, self->subdivision - 1);
    self->cut->bend_z = (uint8_t)pwk_clamp(pwk_round(offset.z * self->subdivision), 1, self->subdivision - 1);
}

/* Whether a point with this way from the walls lies on the outline of one of their capsules. */
static bool is_on_outline(const shaper *self, pwk_point way)
{
    return fabs(length_of(way) - self->radius) <= 2 * self->unit;
}

/* Each tangent lies one radius from the wall, whatever the rounding of the chord's ends. */
static void bend_into_corner(const shaper *self, pwk_point from, pwk_point to)
{
    const pwk_point ways[2] = {from_walls(self, from), from_walls(self, to)};
    const double turn = pwk_cross(ways[0], ways[1]);
    if (turn == 0 || !is_on_outline(self, ways[0]) || !is_on_outline(self, ways[1])) {
        return;
    }
    const double first = length_of(ways[0]) * self->radius - pwk_dot(ways[0], ways[0]);
    const double second = length_of(ways[1]) * self->radius - pwk_dot(ways[1], ways[1]) +
                          pwk_dot(ways[1], pwk_point_minus(to, from));
    const pwk_point corner = {from.x + (second * ways[0].z - first * ways[1].z) / turn,
                              from.z + (first * ways[1].x - second * ways[0].x) / turn};
    if (pwk_turn(from, to, corner) < 0 && length_of(from_walls(self, corner)) >= self->radius - MAX_SAG) {
        set_bend(self, corner, from, to);
    }
}

static void bend_chord(const shaper *self, pwk_point from, pwk_point to)
{
    const pwk_point middle = pwk_point_between(from, to, 0.5);
    const pwk_point way = from_walls(self, middle);
    const double distance = length_of(way);
    if (distance < self->radius - MAX_SAG && distance > 0) {
        set_bend(self, pwk_point_between(pwk_point_minus(middle, way), middle, self->radius / distance), from,
                 to);
    } else if (distance > self->radius + self->unit && earlier(self, self->latest_visit) != PWK_NONE) {
        bend_into_corner(self, from, to);
    }
}

/* ---- Shut passages ---- */

/* The shortest way from one wall to another. */
static pwk_grid_segment gap_between(const pwk_grid_segment *first, const pwk_grid_segment *second)
{
    const pwk_grid_segment gaps[4] = {{first->a, pwk_nearest_on_segment(first->a, second->a, second->b)},
                                      {first->b, pwk_nearest_on_segment(first->b, second->a, second->b)},
                                      {second->a, pwk_nearest_on_segment(second->a, first->a, first->b)},
                                      {second->b, pwk_nearest_on_segment(second->b, first->a, first->b)}};
    pwk_grid_segment best = gaps[0];
    for (uint32_t i = 1; i < 4; i++) {
        best = pwk_distance_squared(gaps[i].a, gaps[i].b) < pwk_distance_squared(best.a, best.b) ? gaps[i]
                                                                                                 : best;
    }
    return best;
}

static bool parts_openings(const shaper *self, pwk_grid_segment gap)
{
    bool parts = false;
    for (uint32_t i = 0; i < PWK_DIRECTION_COUNT; i++) {
        if (pwk_is_open(self->cut, i)) {
            const uint32_t next = pwk_next_opening(self->cut, i);
            const pwk_point from =
                pwk_point_between(opening_point(self, i, false), opening_point(self, i, true), 0.5);
            const pwk_point to =
                pwk_point_between(opening_point(self, next, false), opening_point(self, next, true), 0.5);
            parts |= pwk_turn(gap.a, gap.b, from) * pwk_turn(gap.a, gap.b, to) < 0 &&
                     pwk_turn(from, to, gap.a) * pwk_turn(from, to, gap.b) < 0;
        }
    }
    return parts;
}

/* Two capsules that barely overlap can do so within one cell, and leave openings on both sides. */
static bool is_shut(const shaper *self)
{
    const double diameter = 2 * self->radius;
    for (uint32_t visit = self->latest_visit; visit != PWK_NONE; visit = earlier(self, visit)) {
        for (uint32_t other = earlier(self, visit); other != PWK_NONE; other = earlier(self, other)) {
            const pwk_grid_segment gap = gap_between(wall_of(self, visit), wall_of(self, other));
            if (pwk_distance_squared(gap.a, gap.b) < diameter * diameter && parts_openings(self, gap)) {
                return true;
            }
        }
    }
    return false;
}

/* ---- All cuts ---- */

/* With a small radius, a wall in the next cell can leave part of an edge open. Another span may come up to
 * the same edge from behind, and contours can touch only along whole ones. */
static void close_partial_dead_ends(const pwk_surface *surface, pwk_cut *cut)
{
    for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
        if (!pwk_span_neighbour(surface, cut->span, direction) &&
            !pwk_is_whole(cut, direction, surface->window.context->params.subdivision)) {
            cut->openings[direction] = (pwk_opening){0, 0};
        }
    }
}

/* Whether the only wall that reaches the cell goes on past both its sides, and so cuts it straight. */
static inline bool is_beside_one_wall(const shaper *self)
{
    const pwk_grid_segment *wall = wall_of(self, self->latest_visit);
    const pwk_point along = pwk_point_minus(wall->b, wall->a);
    const double ahead =
        pwk_dot(along, pwk_point_minus((pwk_point){self->corner.x + 0.5, self->corner.z + 0.5}, wall->a));
    const double spread = (fabs(along.x) + fabs(along.z)) / 2;
    return earlier(self, self->latest_visit) == PWK_NONE && ahead >= spread &&
           ahead + spread <= pwk_dot(along, along);
}

/* Returns whether any ground is left. */
static bool shape_cut(const shaper *self)
{
    const pwk_cut_outline outline = pwk_outline_of_cut(self->cut, self->subdivision);
    self->cut->bend_x = self->cut->bend_z = 0;
    if (outline.chord_count == 1 && !is_beside_one_wall(self)) {
        bend_chord(self, opening_point(self, outline.before_chord, true),
                   opening_point(self, pwk_next_opening(self->cut, outline.before_chord), false));
    }
    return (outline.opening_count > 1 || self->cut->bend_x > 0) &&
           (outline.chord_count < 2 || !is_shut(self));
}

void pwk_shape_cuts(pwk_surface *surface, const pwk_rim_walls *walls, const pwk_wall_visits *visits)
{
    const pwk_bake_params *params = &surface->window.context->params;
    const pwk_grid_cell origin = pwk_window_origin(&surface->window);
    shaper self = {walls, visits, params->radius, 1.0 / params->subdivision,
                   .subdivision = params->subdivision};
    for (uint32_t i = 1; i < surface->cuts.count; i++) {
        self.cut = &surface->cuts.items[i];
        self.latest_visit = visits->latest[i];
        if (self.latest_visit == PWK_NONE || !pwk_is_walkable(surface, self.cut->span)) {
            continue;
        }
        const pwk_grid_cell cell = pwk_span_cell(surface, self.cut->span);
        self.corner = (pwk_point){origin.x + cell.x, origin.z + cell.z};
        if (params->roughness > 0) {
            close_partial_dead_ends(surface, self.cut);
        }
        if (!shape_cut(&self)) {
            surface->areas[self.cut->span] = PWK_REMOVED;
        }
    }
}
