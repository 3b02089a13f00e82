/* The edges of the rim that touch one true edge form a run, of which only the ends matter. Each run is joined
 * to the next where the two true edges meet, or else straight.
 *
 * Only pieces that are exactly in line are merged, so that two tiles find the same walls at their border. */
#include "bake/src/erode/walls.h"

/* Cells. Far above the rounding of doubles anywhere on the grid, and far below a unit of the lattice. */
#define SAME_PLACE 1e-6

/* Cells along each axis. A corner that is farther from a run is not the end of it. */
#define CORNER_REACH 2.0

/* The part of a true edge that some edges of the rim touch. */
typedef struct run {
    pwk_segment line;
    pwk_point start, end;
    uint32_t first_edge, last_edge;
} run;

typedef struct joiner {
    const pwk_rim *rim;
    const pwk_contacts *contacts;
    pwk_arena *arena;
    pwk_rim_walls *walls;
    bool is_drawing; /* The last wall is still being extended. */
} joiner;

/* ---- What one edge of the rim touches ---- */

/* Without a contact, the cell's own edge stands in: all of it for a cell that was marked, or else its middle. */
static pwk_segment line_of(const pwk_rim *rim, const pwk_contacts *contacts, uint32_t index)
{
    const pwk_rim_edge *edge = &rim->edges.items[index];
    if (contacts->of_edge[index].true_edge != PWK_NONE) {
        return contacts->true_edges.items[contacts->of_edge[index].true_edge].line;
    }
    const pwk_lattice_point a = pwk_cell_edge_start(edge->cell, edge->direction);
    const pwk_lattice_point b = pwk_cell_edge_start(edge->cell, pwk_rotate_ccw(edge->direction));
    const pwk_point middle = {(a.x + b.x) / 2.0, (a.z + b.z) / 2.0};
    return edge->kind == PWK_RIM_AREA ? (pwk_segment){{a.x, a.z}, {b.x, b.z}} : (pwk_segment){middle, middle};
}

static pwk_stretch stretch_of(const pwk_rim_edge *edge, pwk_segment line)
{
    const pwk_edge_frame frame = pwk_rim_frame(edge);
    pwk_stretch stretch = {0};
    (void)pwk_stretch_before_edge(pwk_to_edge_frame(&frame, line.a), pwk_to_edge_frame(&frame, line.b),
                                  pwk_slack_of(edge), &stretch);
    return stretch;
}

/* An obstacle counts all through the next cell. The ground's edge is known to be a ledge only where it
 * reaches farthest, as other ground may cover the rest of it. */
static pwk_stretch touched_stretch(const pwk_rim_edge *edge, pwk_segment line)
{
    const pwk_stretch all = stretch_of(edge, line);
    const double gain = all.last_ahead - all.first_ahead;
    if (fabs(gain) < SAME_PLACE) {
        return all;
    }
    if (edge->kind == PWK_RIM_LEDGE) {
        return (pwk_stretch){.first = gain < 0 ? all.first : all.last,
                             .last = gain < 0 ? all.first : all.last};
    }
    const double per_cell = (all.last - all.first) / gain;
    const double first =
        all.first +
        (pwk_clamp_real(all.first_ahead, pwk_nearest_obstacle(edge), 1 + PWK_GRAZE) - all.first_ahead) *
            per_cell;
    const double last =
        all.last +
        (pwk_clamp_real(all.last_ahead, pwk_nearest_obstacle(edge), 1 + PWK_GRAZE) - all.last_ahead) *
            per_cell;
    return (pwk_stretch){.first = first, .last = last};
}

pwk_point pwk_contact_point(const pwk_rim *rim, const pwk_contacts *contacts, uint32_t edge)
{
    const pwk_segment line = line_of(rim, contacts, edge);
    const pwk_stretch stretch = stretch_of(&rim->edges.items[edge], line);
    const double gain = stretch.last_ahead - stretch.first_ahead;
    const double middle = (stretch.first + stretch.last) / 2;
    return pwk_point_between(line.a, line.b, gain == 0 ? middle : gain > 0 ? stretch.first : stretch.last);
}

bool pwk_fills_cell(const pwk_rim *rim, const pwk_contacts *contacts, uint32_t edge)
{
    if (contacts->of_edge[edge].true_edge == PWK_NONE) {
        return false;
    }
    const pwk_stretch stretch = stretch_of(&rim->edges.items[edge], line_of(rim, contacts, edge));
    return PWK_MIN(stretch.first_ahead, stretch.last_ahead) > -PWK_GRAZE;
}

/* ---- Runs ---- */

/* Both sides of a sheet touch the same true edge, so a run ends where the rim turns back. */
static uint32_t last_edge_of_run(const joiner *self, uint32_t first, uint32_t end)
{
    const pwk_rim_edge *edges = self->rim->edges.items;
    const pwk_contact *contacts = self->contacts->of_edge;
    uint32_t directions = 1u << edges[first].direction;
    uint32_t last = first;
    while (last + 1 < end && contacts[first].true_edge != PWK_NONE &&
           contacts[last + 1].true_edge == contacts[first].true_edge &&
           !(directions >> pwk_opposite_direction(edges[last + 1].direction) & 1)) {
        directions |= 1u << edges[++last].direction;
    }
    return last;
}

static run run_between(const joiner *self, uint32_t first, uint32_t last)
{
    const pwk_rim_edge *edges = self->rim->edges.items;
    const pwk_segment line = line_of(self->rim, self->contacts, first);
    const pwk_stretch from = touched_stretch(&edges[first], line);
    const pwk_stretch to = first == last ? from : touched_stretch(&edges[last], line);
    const double advance = to.first + to.last - from.first - from.last;
    const bool is_forward =
        advance != 0 ? advance > 0
                     : pwk_cross(pwk_rim_frame(&edges[first]).ahead, pwk_point_minus(line.b, line.a)) > 0;
    const pwk_point low = pwk_point_between(line.a, line.b, PWK_MIN(from.first, to.first));
    const pwk_point high = pwk_point_between(line.a, line.b, PWK_MAX(from.last, to.last));
    return (run){line, is_forward ? low : high, is_forward ? high : low, first, last};
}

static bool is_near(pwk_point a, pwk_point b, double reach)
{
    return (fabs(a.x - b.x) <= reach) & (fabs(a.z - b.z) <= reach);
}

/* Where the true edges of two runs meet. A corner that points at the ground can lie in a cell that no edge of
 * the rim looks at. */
static bool find_corner(const run *before, const run *after, pwk_point *corner)
{
    const pwk_point along = pwk_point_minus(before->line.b, before->line.a);
    const pwk_point onward = pwk_point_minus(after->line.b, after->line.a);
    const double turn = pwk_cross(along, onward);
    if (fabs(turn) < SAME_PLACE) {
        return false;
    }
    *corner = pwk_point_between(before->line.a, before->line.b,
                                pwk_cross(pwk_point_minus(after->line.a, before->line.a), onward) / turn);
    return is_near(*corner, before->end, CORNER_REACH) && is_near(*corner, after->start, CORNER_REACH) &&
           is_near(*corner, pwk_nearest_on_segment(*corner, before->line.a, before->line.b), 4 * PWK_GRAZE) &&
           is_near(*corner, pwk_nearest_on_segment(*corner, after->line.a, after->line.b), 4 * PWK_GRAZE);
}

/* ---- Drawing walls through their points ---- */

/* Runs overlap a little, so a point may lie back along the wall. */
static bool extend(pwk_segment *line, pwk_point point)
{
    const pwk_point along = pwk_point_minus(line->b, line->a);
    const pwk_point onward = pwk_point_minus(point, line->b);
    const double length_squared = pwk_dot(along, along);
    const double aside = pwk_cross(along, onward);
    const double ahead = pwk_dot(along, onward);
    if (is_near(line->b, point, SAME_PLACE)) {
        return true;
    }
    if (aside * aside > SAME_PLACE * SAME_PLACE * length_squared || ahead < -length_squared ||
        (ahead < 0 && !is_near(line->b, point, 1 + 2 * PWK_GRAZE))) {
        return false;
    }
    line->b = ahead < 0 ? line->b : point;
    return true;
}

static pwk_status draw_to(joiner *self, pwk_point point, uint32_t edge)
{
    if (!self->is_drawing) {
        self->is_drawing = true;
        return PWK_PUSH(self->arena, *self->walls, (pwk_rim_wall){{point, point}, edge, edge});
    }
    pwk_rim_wall *last = &self->walls->items[self->walls->count - 1];
    if (extend(&last->line, point)) {
        last->last_edge = edge;
        return PWK_OK;
    }
    const pwk_rim_wall next = {{last->line.b, point}, last->last_edge, edge};
    return PWK_PUSH(self->arena, *self->walls, next);
}

static pwk_status draw_run(joiner *self, const run *before, const run *next)
{
    pwk_point corner;
    if (self->is_drawing && find_corner(before, next, &corner)) {
        PWK_TRY(draw_to(self, corner, next->first_edge));
    }
    PWK_TRY(draw_to(self, next->start, next->first_edge));
    return draw_to(self, next->end, next->last_edge);
}

static pwk_status join_chain(joiner *self, pwk_rim_chain chain)
{
    run before = {0};
    self->is_drawing = false;
    for (uint32_t edge = chain.first; edge < chain.end; edge++) {
        if (self->rim->edges.items[edge].kind == PWK_RIM_ERODED &&
            self->contacts->of_edge[edge].true_edge == PWK_NONE) {
            self->is_drawing = false;
            continue;
        }
        const run next = run_between(self, edge, last_edge_of_run(self, edge, chain.end));
        PWK_TRY(draw_run(self, &before, &next));
        before = next;
        edge = next.last_edge;
    }
    return PWK_OK;
}

pwk_status pwk_join_walls(const pwk_rim *rim, const pwk_contacts *contacts, pwk_arena *arena,
                          pwk_rim_walls *walls)
{
    joiner self = {rim, contacts, arena, walls, false};
    *walls = (pwk_rim_walls){0};
    for (uint32_t i = 0; i < rim->chains.count; i++) {
        PWK_TRY(join_chain(&self, rim->chains.items[i]));
    }
    return PWK_OK;
}
