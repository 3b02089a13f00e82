/* The edges of the rim that touch one straight line form a run, of which only the ends matter. Each run is
 * joined to the next where the two lines meet, or else straight. */
#include "bake/src/erode/walls.h"

#include "bake/src/erode/true_edges.h"

/* Cells. Far above the rounding of doubles anywhere on the grid, and far below a unit of the lattice. */
#define SAME_PLACE 1e-6

/* Cells along each axis. A corner that is farther from a run is not the end of it. */
#define CORNER_REACH 2.0

/* Cells by which one wall may miss the facets of a curve, and the length up to which it takes more of them.
 */
#define CURVE_ERROR (1.0 / 24)
#define CURVE_LENGTH 6.0

/* One end of a run. */
typedef struct run_end {
    pwk_grid_segment line;
    pwk_point at;
} run_end;

typedef struct joiner {
    const pwk_rim *rim;
    const pwk_rim_contacts *contacts;
    pwk_arena *arena;
    pwk_rim_walls *walls;
    pwk_point inner_min,
        inner_max;   /* A wall between these is too far from the tile's border to show there. */
    bool is_drawing; /* The last wall is still being extended. */
    double error;    /* The most by which that wall misses its points. */
    pwk_point pen;   /* The latest of them. */
    run_end latest;
} joiner;

static inline bool is_near(pwk_point a, pwk_point b, double reach)
{
    return (fabs(a.x - b.x) <= reach) & (fabs(a.z - b.z) <= reach);
}

/* ---- Drawing walls through points ---- */

static inline bool is_inner(const joiner *self, pwk_point point)
{
    return (point.x >= self->inner_min.x) & (point.x <= self->inner_max.x) & (point.z >= self->inner_min.z) &
           (point.z <= self->inner_max.z);
}

/* Near the border, only points that are exactly in line are merged, so that two tiles find the same walls. */
static inline double spare_error(const joiner *self, const pwk_grid_segment *line, pwk_point point)
{
    const bool is_curve =
        is_inner(self, line->a) & is_inner(self, point) & is_near(line->a, point, CURVE_LENGTH);
    return is_curve ? PWK_MAX(CURVE_ERROR - self->error, SAME_PLACE) : SAME_PLACE;
}

/* Runs overlap a little, so a point may also lie back along the wall. */
static inline bool extend(joiner *self, pwk_grid_segment *line, pwk_point point)
{
    const bool goes_on = pwk_distance_squared(line->a, point) >= pwk_distance_squared(line->a, line->b);
    const pwk_point far = goes_on ? point : line->b;
    const pwk_point between = goes_on ? line->b : point;
    const double off = pwk_distance_squared(between, pwk_nearest_on_segment(between, line->a, far));
    const double spare = spare_error(self, line, far);
    if (off > spare * spare || !(goes_on | is_near(line->b, point, 1 + 4 * PWK_GRAZE))) {
        return false;
    }
    self->error += goes_on ? sqrt(off) : 0;
    line->b = far;
    return true;
}

static inline pwk_status draw_to(joiner *self, pwk_point point, uint32_t edge)
{
    const pwk_point from = self->pen;
    pwk_rim_wall next = {{point, point}, edge, edge};
    self->pen = point;
    if (self->is_drawing) {
        pwk_rim_wall *last = &self->walls->items[self->walls->count - 1];
        if (is_near(from, point, SAME_PLACE) || extend(self, &last->line, point)) {
            last->last_edge = edge;
            return PWK_OK;
        }
        next = (pwk_rim_wall){{from, point}, last->last_edge, edge};
    }
    self->is_drawing = true;
    self->error = 0;
    return PWK_PUSH(self->arena, *self->walls, next);
}

/* ---- Runs ---- */

/* Both sides of a sheet touch the same line, so a run ends where the rim turns back. */
static uint32_t last_edge_of_run(const joiner *self, uint32_t first, uint32_t end)
{
    const pwk_rim_edge *edges = self->rim->edges.items;
    uint32_t directions = 1u << edges[first].direction;
    uint32_t last = first;
    while (last + 1 < end && edges[last + 1].kind == edges[first].kind &&
           pwk_is_same_line(self->contacts, first, last + 1) &&
           !(directions >> pwk_opposite_direction(edges[last + 1].direction) & 1)) {
        directions |= 1u << edges[++last].direction;
    }
    return last;
}

/* The end of what is touched that lies towards `heading`. */
static inline run_end end_towards(const pwk_true_edge *touched, pwk_point heading)
{
    const bool is_forward = pwk_dot(pwk_point_minus(touched->line.b, touched->line.a), heading) > 0;
    return (run_end){touched->line, pwk_point_between(touched->line.a, touched->line.b,
                                                      is_forward ? touched->last : touched->first)};
}

static void find_ends(const joiner *self, uint32_t first, uint32_t last, run_end ends[2])
{
    const pwk_rim_edge *edges = self->rim->edges.items;
    const pwk_true_edge from = pwk_true_edge_of(self->rim, self->contacts, first);
    const pwk_true_edge to = first == last ? from : pwk_true_edge_of(self->rim, self->contacts, last);
    const pwk_lattice_point start = pwk_cell_edge_start(edges[first].cell, edges[first].direction);
    const pwk_lattice_point end =
        pwk_cell_edge_start(edges[last].cell, pwk_rotate_ccw(edges[last].direction));
    /* Turned a little, to choose between the ends of a line that points straight at the rim. */
    const pwk_point heading = {(end.x - start.x) + (end.z - start.z) * 1e-3,
                               (end.z - start.z) - (end.x - start.x) * 1e-3};
    ends[0] = end_towards(&from, (pwk_point){-heading.x, -heading.z});
    ends[1] = end_towards(&to, heading);
}

/* Where the lines of two runs meet. A corner that points at the ground can lie in a cell that no edge of the
 * rim looks at. */
static bool find_corner(const run_end *before, const run_end *after, pwk_point *corner)
{
    const pwk_point along = pwk_point_minus(before->line.b, before->line.a);
    const pwk_point onward = pwk_point_minus(after->line.b, after->line.a);
    const double turn = pwk_cross(along, onward);
    if (fabs(turn) < SAME_PLACE || is_near(before->at, after->at, SAME_PLACE)) {
        return false;
    }
    const pwk_point between = pwk_point_minus(after->line.a, before->line.a);
    const double shares[2] = {pwk_cross(between, onward) / turn, pwk_cross(between, along) / turn};
    *corner = pwk_point_between(before->line.a, before->line.b, shares[0]);
    return is_near(*corner, before->at, CORNER_REACH) & is_near(*corner, after->at, CORNER_REACH) &
           is_near(*corner,
                   pwk_point_between(before->line.a, before->line.b, pwk_clamp_real(shares[0], 0, 1)),
                   4 * PWK_GRAZE) &
           is_near(*corner, pwk_point_between(after->line.a, after->line.b, pwk_clamp_real(shares[1], 0, 1)),
                   4 * PWK_GRAZE);
}

static pwk_status draw_run(joiner *self, uint32_t first, uint32_t last)
{
    run_end ends[2];
    pwk_point corner;
    find_ends(self, first, last, ends);
    if (self->is_drawing && find_corner(&self->latest, &ends[0], &corner)) {
        PWK_TRY(draw_to(self, corner, first));
    }
    self->latest = ends[1];
    PWK_TRY(draw_to(self, ends[0].at, first));
    return draw_to(self, ends[1].at, last);
}

static pwk_status join_chain(joiner *self, pwk_rim_chain chain)
{
    self->is_drawing = false;
    for (uint32_t first = chain.first, last; first < chain.end; first = last + 1) {
        last = last_edge_of_run(self, first, chain.end);
        if (self->rim->edges.items[first].kind == PWK_RIM_ERODED &&
            self->contacts->of_edge[first].side == PWK_NO_SIDE) {
            self->is_drawing = false;
        } else {
            PWK_TRY(draw_run(self, first, last));
        }
    }
    return PWK_OK;
}

pwk_status pwk_join_walls(const pwk_window *window, const pwk_rim *rim, const pwk_rim_contacts *contacts,
                          pwk_arena *arena, pwk_rim_walls *walls)
{
    const pwk_bake_params *params = &window->context->params;
    const pwk_grid_cell origin = pwk_window_origin(window);
    const double near = params->radius + 1 + CURVE_ERROR;
    const double far = params->tile_size - near;
    joiner self = {rim,
                   contacts,
                   arena,
                   walls,
                   {origin.x + near, origin.z + near},
                   .inner_max = {origin.x + far, origin.z + far}};
    *walls = (pwk_rim_walls){0};
    for (uint32_t i = 0; i < rim->chains.count; i++) {
        PWK_TRY(join_chain(&self, rim->chains.items[i]));
    }
    return PWK_OK;
}
