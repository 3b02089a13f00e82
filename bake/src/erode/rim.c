#include "bake/src/erode/rim.h"

#include "bake/src/erode/narrow_ground.h"

typedef struct tracer {
    pwk_surface *surface;
    pwk_arena *arena;
    pwk_rim *rim;
    pwk_rectangle cells; /* From the tile's corner. Chains end where they would leave it. */
    uint8_t *traced;     /* For each span, a bit for each direction. */
    bool is_eroded;
    bool has_forbidden; /* Some span's area is PWK_AREA_NOT_WALKABLE. */
    pwk_narrow_search narrow;
} tracer;

/* The span beyond an edge, or 0 if the edge is on the rim. */
static inline uint32_t span_beyond(const pwk_surface *surface, uint32_t span, uint32_t direction)
{
    const uint32_t beyond = pwk_span_neighbour(surface, span, direction);
    return surface->areas[beyond] == PWK_AREA_NOT_WALKABLE ? 0 : beyond;
}

static inline bool leaves_cells(const tracer *self, pwk_grid_cell cell, uint32_t direction)
{
    const pwk_grid_cell beside = pwk_cell_beside(cell, direction);
    return !pwk_rectangle_holds(self->cells, beside.x, beside.z);
}

static inline pwk_rim_kind kind_by_heights(const pwk_surface *surface, uint32_t span, uint32_t direction)
{
    const int32_t climb = surface->window.context->params.climb;
    const uint32_t column = pwk_column_beside(&surface->window, surface->columns[span], direction);
    const int32_t lowest = surface->lows[span] - climb;
    const uint32_t other = pwk_first_span_from(surface, column, lowest);
    if (other < surface->first_spans[column + 1] && surface->lows[other] <= surface->tops[span] + climb) {
        const bool is_lower =
            surface->lows[other] + surface->tops[other] < surface->lows[span] + surface->tops[span];
        const bool is_covered =
            surface->ceilings[other] - surface->tops[span] < surface->window.context->params.headroom;
        return is_covered ? PWK_RIM_WALL : is_lower ? PWK_RIM_LEDGE : PWK_RIM_RISER;
    }
    return pwk_covered_ground_below(surface, column, surface->tops[span] + climb) < lowest ? PWK_RIM_LEDGE
                                                                                           : PWK_RIM_WALL;
}

static inline pwk_rim_kind kind_of(const tracer *self, uint32_t span, uint32_t direction)
{
    if (pwk_span_neighbour(self->surface, span, direction)) {
        return PWK_RIM_AREA;
    }
    if (self->is_eroded) {
        return PWK_RIM_ERODED;
    }
    return kind_by_heights(self->surface, span, direction);
}

static pwk_status end_chain(tracer *self)
{
    pwk_rim *rim = self->rim;
    const uint32_t first = rim->chains.count > 0 ? rim->chains.items[rim->chains.count - 1].end : 0;
    if (first < rim->edges.count) {
        PWK_TRY(PWK_PUSH(self->arena, rim->chains, (pwk_rim_chain){first, rim->edges.count}));
    }
    return PWK_OK;
}

/* Walks once round, and ends with the edge that it began with. */
static pwk_status trace_loop(tracer *self, uint32_t span, uint32_t direction)
{
    const pwk_surface *surface = self->surface;
    const pwk_grid_cell origin = pwk_window_origin(&surface->window);
    pwk_grid_cell cell = pwk_span_cell(surface, span);
    for (;;) {
        if (leaves_cells(self, cell, direction)) {
            PWK_TRY(end_chain(self));
        } else {
            const pwk_rim_edge edge = {span,
                                       {origin.x + cell.x, origin.z + cell.z},
                                       (uint8_t)direction,
                                       (uint8_t)kind_of(self, span, direction)};
            PWK_TRY(PWK_PUSH(self->arena, self->rim->edges, edge));
        }
        if (self->traced[span] >> direction & 1) {
            return end_chain(self);
        }
        self->traced[span] |= (uint8_t)(1 << direction);
        /* Swing round the edge's end, until the rim is met again. */
        direction = pwk_rotate_ccw(direction);
        for (uint32_t next;
             (next = span_beyond(surface, span, direction)) && !leaves_cells(self, cell, direction);) {
            span = next;
            cell = pwk_cell_beside(cell, direction);
            direction = pwk_rotate_cw(direction);
        }
    }
}

static pwk_status start_loop(tracer *self, uint32_t span, uint32_t direction)
{
    if (self->traced[span] >> direction & 1 || self->surface->areas[span] == PWK_AREA_NOT_WALKABLE) {
        return PWK_OK;
    }
    if (!self->is_eroded) {
        PWK_TRY(pwk_remove_if_narrow(&self->narrow, span));
        if (self->surface->areas[span] == PWK_REMOVED) {
            return PWK_OK;
        }
    }
    return trace_loop(self, span, direction);
}

typedef pwk_status side_action(tracer *self, uint32_t span, uint32_t direction);

/* For each span at a side of the cells, with the direction that leads out. */
static pwk_status go_round_sides(tracer *self, side_action *act)
{
    const pwk_rectangle all = self->cells;
    const pwk_rectangle sides[PWK_DIRECTION_COUNT] = {{all.first_x, all.first_z, all.first_x, all.last_z},
                                                      {all.first_x, all.last_z, all.last_x, all.last_z},
                                                      {all.last_x, all.first_z, all.last_x, all.last_z},
                                                      {all.first_x, all.first_z, all.last_x, all.first_z}};
    for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
        const pwk_rectangle side =
            pwk_rectangle_overlap(sides[direction], pwk_window_cells(&self->surface->window));
        for (int32_t z = side.first_z; z <= side.last_z && !pwk_rectangle_is_empty(side); z++) {
            const pwk_span_range row = pwk_spans_in_row(self->surface, side, z);
            for (uint32_t span = row.first; span < row.end; span++) {
                PWK_TRY(act(self, span, direction));
            }
        }
    }
    return PWK_OK;
}

/* A window may be wider than the margin, for another profile's sake. What lies there must make no difference.
 */
static pwk_status cut_link(tracer *self, uint32_t span, uint32_t direction)
{
    self->surface->neighbours[direction][span] = 0;
    return PWK_OK;
}

/* Every loop runs along the west side of a span, or else it is a slit along the north side of one. */
static pwk_status trace_from_row(tracer *self, pwk_span_range row)
{
    const uint32_t *wests = self->surface->neighbours[PWK_WEST];
    const uint32_t *norths = self->surface->neighbours[PWK_NORTH];
    const bool has_forbidden = self->has_forbidden;
    for (uint32_t span = row.first; span < row.end; span++) {
        if (wests[span] && norths[span] && !has_forbidden) {
            continue;
        }
        if (!span_beyond(self->surface, span, PWK_WEST)) {
            PWK_TRY(start_loop(self, span, PWK_WEST));
        }
        if (!span_beyond(self->surface, span, PWK_NORTH)) {
            PWK_TRY(start_loop(self, span, PWK_NORTH));
        }
    }
    return PWK_OK;
}

static pwk_status trace_all(tracer *self)
{
    *self->rim = (pwk_rim){0};
    self->has_forbidden = memchr(self->surface->areas, PWK_AREA_NOT_WALKABLE, self->surface->span_count);
    PWK_TRY(PWK_NEW_ZEROED(self->arena, self->traced, self->surface->span_count));
    /* Loops that reach a side start there, so that none of their chains is begun in the middle. */
    PWK_TRY(go_round_sides(self, start_loop));
    const pwk_rectangle cells = pwk_rectangle_overlap(self->cells, pwk_window_cells(&self->surface->window));
    for (int32_t z = cells.first_z; z <= cells.last_z && !pwk_rectangle_is_empty(cells); z++) {
        PWK_TRY(trace_from_row(self, pwk_spans_in_row(self->surface, cells, z)));
    }
    return PWK_OK;
}

static pwk_rectangle tile_and_margin(const pwk_surface *surface)
{
    return pwk_tile_with_margin(&surface->window.context->params, (pwk_tile_place){0, 0});
}

pwk_status pwk_trace_rim(pwk_surface *surface, pwk_arena *arena, pwk_rim *rim)
{
    tracer self = {surface, arena, rim, tile_and_margin(surface),
                   .narrow = {.surface = surface, .arena = arena}};
    PWK_TRY(go_round_sides(&self, cut_link));
    return trace_all(&self);
}

pwk_status pwk_trace_rim_again(pwk_surface *surface, pwk_rectangle cells, pwk_arena *arena, pwk_rim *rim)
{
    tracer self = {surface, arena, rim, pwk_rectangle_overlap(cells, tile_and_margin(surface)),
                   .is_eroded = true};
    return trace_all(&self);
}
