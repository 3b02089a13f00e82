/* Contour tracing: walks round each region and each of its holes, with the region on the left. The walk goes
 * round one cell's shape until an opening leads to more of the region, and goes on in the cell there. */
#include "bake/src/contours/trace.h"

#include "bake/src/erode/cuts.h"

typedef struct tracer {
    const pwk_surface *surface;
    pwk_raw_contours *raw;
    pwk_arena *arena;
    int32_t subdivision;
    uint8_t *traced;   /* For each span, a bit for each opening, and then one for the chord after each. */
    pwk_table portals; /* From a span and a direction to the edge there, if another region lies beyond. */
} tracer;

/* Where a walk is: at one of a cell's openings, or on the chord after it. */
typedef struct place {
    uint32_t span;
    pwk_lattice_point corner; /* Of the cell. */
    uint32_t direction;
    bool is_on_chord;
} place;

static inline uint8_t bit_of(place at)
{
    return (uint8_t)(1 << (at.direction + (at.is_on_chord ? PWK_DIRECTION_COUNT : 0)));
}

static inline uint32_t what_lies_beyond(const pwk_surface *surface, uint32_t span, uint32_t direction)
{
    const uint32_t beyond = pwk_span_neighbour(surface, span, direction);
    if (surface->regions[beyond]) {
        return beyond;
    }
    return pwk_is_walkable(surface, beyond) ? PWK_EDGE_SEAM : PWK_EDGE_WALL;
}

/* There is room. */
static inline void add_edge(tracer *self, place at, pwk_lattice_point in_cell, uint32_t twin)
{
    pwk_raw_contours *raw = self->raw;
    raw->edges.items[raw->edges.count++] =
        (pwk_raw_edge){.start = {at.corner.x + in_cell.x, at.corner.z + in_cell.z},
                       .span = at.span,
                       .contour = raw->contours.count,
                       .twin = twin,
                       .direction = (uint8_t)at.direction};
}

/* For the moment, a twin is the span beyond. */
static inline pwk_status add_edges(tracer *self, place at)
{
    const pwk_cut *cut = pwk_cut_of(self->surface, at.span);
    const uint32_t twin =
        at.is_on_chord ? PWK_EDGE_WALL : what_lies_beyond(self->surface, at.span, at.direction);
    PWK_TRY(PWK_RESERVE(self->arena, self->raw->edges, 2));
    if (twin < PWK_EDGE_SEAM) {
        PWK_TRY(pwk_table_put(self->arena, &self->portals, pwk_key(at.span, at.direction),
                              self->raw->edges.count));
    }
    add_edge(self, at, pwk_opening_point(cut, at.direction, at.is_on_chord, self->subdivision), twin);
    if (at.is_on_chord && cut->bend_x > 0) {
        add_edge(self, at, (pwk_lattice_point){cut->bend_x, cut->bend_z}, PWK_EDGE_WALL);
    }
    return PWK_OK;
}

static inline place next_place(const tracer *self, place at, uint32_t region)
{
    const pwk_surface *surface = self->surface;
    for (bool is_at_end = !at.is_on_chord;; is_at_end = true) {
        const pwk_cut *cut = pwk_cut_of(surface, at.span);
        if (is_at_end && cut->span && pwk_has_chord_after(cut, at.direction, self->subdivision)) {
            return (place){at.span, at.corner, at.direction, true};
        }
        at.direction = pwk_next_opening(cut, at.direction);
        const uint32_t beyond = pwk_span_neighbour(surface, at.span, at.direction);
        if (surface->regions[beyond] != region) {
            return (place){at.span, at.corner, at.direction, false};
        }
        const pwk_grid_cell step = pwk_cell_beside((pwk_grid_cell){0, 0}, at.direction);
        at = (place){beyond,
                     {at.corner.x + step.x * self->subdivision, at.corner.z + step.z * self->subdivision},
                     pwk_opposite_direction(at.direction),
                     false};
    }
}

static bool runs_clockwise(const pwk_raw_edge *first, const pwk_raw_edge *end)
{
    int64_t area = 0;
    for (const pwk_raw_edge *edge = first + 2; edge < end; edge++) {
        area += pwk_lattice_turn(first->start, edge[-1].start, edge->start);
    }
    return area <= 0;
}

static pwk_status trace_contour(tracer *self, uint32_t span, uint32_t direction, bool is_on_chord)
{
    pwk_raw_contours *raw = self->raw;
    const pwk_grid_cell cell = pwk_span_cell(self->surface, span);
    pwk_raw_contour contour = {.first = raw->edges.count, .region = self->surface->regions[span]};
    place at = {span, {cell.x * self->subdivision, cell.z * self->subdivision}, direction, is_on_chord};
    do {
        self->traced[at.span] |= bit_of(at);
        PWK_TRY(add_edges(self, at));
        at = next_place(self, at, contour.region);
    } while (!(self->traced[at.span] & bit_of(at)));
    contour.end = raw->edges.count;
    contour.is_hole = runs_clockwise(raw->edges.items + contour.first, raw->edges.items + contour.end);
    return PWK_PUSH(self->arena, raw->contours, contour);
}

static pwk_status trace_from_span(tracer *self, uint32_t span)
{
    const pwk_surface *surface = self->surface;
    const pwk_cut *cut = pwk_cut_of(surface, span);
    for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
        if (!pwk_is_open(cut, direction)) {
            continue;
        }
        if (!(self->traced[span] >> direction & 1) &&
            surface->regions[pwk_span_neighbour(surface, span, direction)] != surface->regions[span]) {
            PWK_TRY(trace_contour(self, span, direction, false));
        }
        if (!(self->traced[span] >> (direction + PWK_DIRECTION_COUNT) & 1) &&
            pwk_has_chord_after(cut, direction, self->subdivision)) {
            PWK_TRY(trace_contour(self, span, direction, true));
        }
    }
    return PWK_OK;
}

/* Every contour has a chord, runs along the west side of a span, or is a slit along the north side of one. */
static pwk_status trace_row(tracer *self, pwk_span_range row)
{
    const uint32_t *regions = self->surface->regions;
    const uint32_t *cut_of = self->surface->cut_of;
    const uint32_t *wests = self->surface->neighbours[PWK_WEST];
    const uint32_t *norths = self->surface->neighbours[PWK_NORTH];
    for (size_t span = row.first; span < row.end; span++) {
        const uint32_t region = regions[span];
        if (region && ((regions[wests[span]] ^ region) | (regions[norths[span]] ^ region) | cut_of[span])) {
            PWK_TRY(trace_from_span(self, (uint32_t)span));
        }
    }
    return PWK_OK;
}

/* Whether an edge goes on along the same neighbour as the one before it, as that neighbour sees it too. */
static bool continues(const pwk_raw_contours *raw, const pwk_raw_edge *before, const pwk_raw_edge *edge)
{
    if (edge->twin < PWK_EDGE_SEAM) {
        return pwk_next_raw_edge(raw, edge->twin) == before->twin;
    }
    return edge->twin == before->twin &&
           (edge->twin == PWK_EDGE_WALL || edge->direction == before->direction);
}

static void fix_junctions(const pwk_raw_contours *raw, pwk_raw_contour *contour)
{
    pwk_raw_edge *edges = raw->edges.items;
    for (uint32_t i = contour->first, before = contour->end - 1; i < contour->end; before = i++) {
        edges[i].is_fixed = !continues(raw, &edges[before], &edges[i]);
        contour->has_junction |= edges[i].is_fixed;
    }
}

pwk_status pwk_trace_regions(const pwk_surface *surface, pwk_arena *arena, pwk_raw_contours *raw)
{
    tracer self = {surface, raw, arena, .subdivision = surface->window.context->params.subdivision};
    *raw = (pwk_raw_contours){.surface = surface};
    PWK_TRY(PWK_NEW_ZEROED(arena, self.traced, surface->span_count));
    const pwk_rectangle cells = pwk_window_interior(&surface->window);
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        PWK_TRY(trace_row(&self, pwk_spans_in_row(surface, cells, z)));
    }
    for (uint32_t i = 0; i < raw->edges.count && self.portals.count > 0; i++) {
        pwk_raw_edge *edge = &raw->edges.items[i];
        if (edge->twin < PWK_EDGE_SEAM) {
            edge->twin =
                pwk_table_find(&self.portals, pwk_key(edge->twin, pwk_opposite_direction(edge->direction)));
        }
    }
    for (uint32_t i = 0; i < raw->contours.count; i++) {
        fix_junctions(raw, &raw->contours.items[i]);
    }
    return PWK_OK;
}
