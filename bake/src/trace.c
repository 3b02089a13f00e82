/* Walks round each region and each of its holes, with the region on the left. */
#include "bake/src/trace.h"

static pwk_status add_step(pwk_trace *trace, pwk_arena *arena, pwk_lattice_point start, uint32_t floor,
                           uint32_t side)
{
    const uint32_t index = trace->steps.count;
    uint32_t *first = &trace->first_at[pwk_window_column(&trace->surface->window, start.x, start.z)];
    const pwk_step step = {.start = start,
                           .floor = floor,
                           .next = index + 1,
                           .previous = index - 1,
                           .same_start = *first,
                           .side = (uint8_t)side};
    PWK_TRY(PWK_PUSH(arena, trace->steps, step));
    *first = index;
    return PWK_OK;
}

static pwk_status trace_outline(pwk_trace *trace, pwk_arena *arena, uint8_t *traced_sides, uint32_t floor,
                                uint32_t side)
{
    const pwk_surface *surface = trace->surface;
    const uint32_t region = surface->regions[floor];
    const uint32_t first = trace->steps.count;
    pwk_lattice_point at = pwk_side_start(pwk_floor_cell(surface, floor), side);
    do {
        PWK_TRY(add_step(trace, arena, at, floor, side));
        at.x += (side == PWK_SOUTH) - (side == PWK_NORTH);
        at.z += (side == PWK_WEST) - (side == PWK_EAST);
        traced_sides[floor] |= (uint8_t)(1 << side);
        /* Swing round the step's end through the region's cells, until the border is met again. */
        side = pwk_side_ahead(side);
        while (surface->regions[pwk_linked(surface, floor, side)] == region) {
            floor = pwk_linked(surface, floor, side);
            side = pwk_side_behind(side);
        }
    } while (!(traced_sides[floor] >> side & 1));
    const uint32_t last = trace->steps.count - 1;
    trace->steps.items[first].previous = last;
    trace->steps.items[last].next = first;
    return PWK_OK;
}

static uint32_t find_twin(const pwk_trace *trace, const pwk_step *step)
{
    const pwk_step *steps = trace->steps.items;
    const uint32_t beyond = pwk_linked(trace->surface, step->floor, step->side);
    if (!trace->surface->regions[beyond]) {
        return pwk_is_walkable(trace->surface, beyond) ? PWK_EDGE_SEAM : PWK_EDGE_WALL;
    }
    uint32_t twin = pwk_first_step_at(trace, steps[step->next].start);
    while (steps[twin].floor != beyond) {
        twin = steps[twin].same_start;
    }
    return twin;
}

/* Whether a step goes on along the same neighbour as the one before it, as that neighbour sees it too. */
static bool continues(const pwk_step *steps, const pwk_step *step)
{
    const pwk_step *before = &steps[step->previous];
    if (step->twin < PWK_EDGE_SEAM) {
        return steps[step->twin].next == before->twin;
    }
    return step->twin == before->twin && (step->twin == PWK_EDGE_WALL || step->side == before->side);
}

/* The steps of one outline are consecutive. */
static void fix_junctions(pwk_trace *trace)
{
    pwk_step *steps = trace->steps.items;
    for (uint32_t first = 0; first < trace->steps.count; first = steps[first].previous + 1) {
        bool any_fixed = false;
        for (uint32_t i = first; i <= steps[first].previous; i++) {
            steps[i].next_corner = steps[i].next;
            steps[i].is_fixed = !continues(steps, &steps[i]);
            any_fixed |= steps[i].is_fixed;
        }
        steps[first].is_fixed |= !any_fixed;
    }
}

/* Every outline runs along the west side of a floor, or else it is a slit along the north side of one. */
static pwk_status trace_row(pwk_trace *trace, pwk_arena *arena, uint8_t *traced_sides, pwk_floor_range row)
{
    const uint32_t *regions = trace->surface->regions;
    const uint32_t *wests = trace->surface->links[PWK_WEST];
    const uint32_t *norths = trace->surface->links[PWK_NORTH];
    for (size_t floor = row.first; floor < row.end; floor++) {
        const uint32_t region = regions[floor];
        if (region == 0) {
            continue;
        }
        if (regions[wests[floor]] != region && !(traced_sides[floor] >> PWK_WEST & 1)) {
            PWK_TRY(trace_outline(trace, arena, traced_sides, (uint32_t)floor, PWK_WEST));
        }
        if (regions[norths[floor]] != region && !(traced_sides[floor] >> PWK_NORTH & 1)) {
            PWK_TRY(trace_outline(trace, arena, traced_sides, (uint32_t)floor, PWK_NORTH));
        }
    }
    return PWK_OK;
}

pwk_status pwk_trace_regions(const pwk_surface *surface, pwk_arena *arena, pwk_trace *trace)
{
    const uint32_t point_count = pwk_window_column_count(&surface->window);
    uint8_t *traced_sides;
    *trace = (pwk_trace){.surface = surface};
    PWK_TRY(PWK_NEW_ZEROED(arena, traced_sides, surface->floor_count));
    PWK_TRY(PWK_NEW(arena, trace->first_at, point_count));
    PWK_TRY(PWK_RESERVE(arena, trace->steps, surface->floor_count / 4));
    memset(trace->first_at, 0xFF, point_count * sizeof *trace->first_at);

    const pwk_rectangle cells = pwk_window_interior(&surface->window);
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        PWK_TRY(trace_row(trace, arena, traced_sides, pwk_floors_in_row(surface, cells, z)));
    }
    for (uint32_t i = 0; i < trace->steps.count; i++) {
        trace->steps.items[i].twin = find_twin(trace, &trace->steps.items[i]);
    }
    fix_junctions(trace);
    return PWK_OK;
}
