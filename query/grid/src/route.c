/* Turns what a search found into bends, those into a line, and that into a path. */
#include "query/grid/src/query.h"

#include <float.h>

static int32_t sign_of(int32_t value)
{
    return (value > 0) - (value < 0);
}

static pwk_cell heading(pwk_cell from, pwk_cell to)
{
    return (pwk_cell){sign_of(to.column - from.column), sign_of(to.row - from.row)};
}

/* Room must have been reserved. A cell that goes straight on takes the place of the one before. */
static void add_bend(pwk_cells *bends, pwk_cell cell)
{
    pwk_cell *last = &bends->items[bends->count - 1];
    if (bends->count > 1 && pwk_is_same_cell(heading(last[-1], *last), heading(*last, cell))) {
        *last = cell;
    } else if (!pwk_is_same_cell(*last, cell)) {
        bends->items[bends->count++] = cell;
    }
}

/* Where a jump turns from its sweep into its scan. */
static pwk_cell elbow_between(pwk_cell from, pwk_cell to, pwk_grid_moves moves)
{
    if (moves == PWK_MOVES_FOUR) {
        return (pwk_cell){from.column, to.row};
    }
    const int32_t slanting = pwk_min(abs(to.column - from.column), abs(to.row - from.row));
    const pwk_cell way = heading(from, to);
    return (pwk_cell){from.column + slanting * way.column, from.row + slanting * way.row};
}

pwk_status pwk_trace_bends(pwk_grid_query *query, pwk_cell last)
{
    pwk_cells *trail = &query->trail;
    trail->count = 0;
    for (const pwk_visit *visit;
         pwk_arrival_of(visit = pwk_visit_of(&query->frontier, last)) != PWK_NO_ARRIVAL;
         last = pwk_unpack_cell(visit->parent)) {
        PWK_TRY(PWK_PUSH(query->arena, *trail, last));
    }
    PWK_TRY(PWK_RESERVE(query->arena, query->bends, 2 * (size_t)trail->count));
    while (trail->count > 0) {
        const pwk_cell next = trail->items[--trail->count];
        add_bend(&query->bends, elbow_between(last, next, query->layer->profile.moves));
        add_bend(&query->bends, next);
        last = next;
    }
    return PWK_OK;
}

static pwk_status add_cells_up_to(pwk_grid_query *query, pwk_cell cell, pwk_cell bend)
{
    const pwk_cell way = heading(cell, bend);
    while (!pwk_is_same_cell(cell, bend)) {
        cell = (pwk_cell){cell.column + way.column, cell.row + way.row};
        PWK_TRY(PWK_PUSH(query->arena, query->line, pwk_middle_of(cell)));
    }
    return PWK_OK;
}

/* A spot on the ground always has a straight way to the middle of its own cell. */
pwk_status pwk_draw_line(pwk_grid_query *query)
{
    const pwk_errand *errand = &query->errand;
    const pwk_cell *bends = query->bends.items;
    query->line.count = 0;
    if (errand->has_exact_ends) {
        PWK_TRY(PWK_PUSH(query->arena, query->line, pwk_point_of_spot(errand->start)));
    }
    for (uint32_t i = 0; i < query->bends.count; i++) {
        PWK_TRY(i > 0 && errand->options.points == PWK_POINTS_CELLS
                    ? add_cells_up_to(query, bends[i - 1], bends[i])
                    : PWK_PUSH(query->arena, query->line, pwk_middle_of(bends[i])));
    }
    if (errand->has_exact_ends && pwk_reaches_goal(query)) {
        PWK_TRY(PWK_PUSH(query->arena, query->line, pwk_point_of_spot(errand->goal)));
    }
    query->phase = PWK_PHASE_FOUND;
    if (errand->options.points == PWK_POINTS_SMOOTH) {
        pwk_begin_smoothing(query);
    }
    return PWK_OK;
}

static pwk_polygon_id id_of_point(const pwk_grid_query *query, uint32_t index)
{
    const pwk_errand *errand = &query->errand;
    if (errand->has_exact_ends &&
        (index == 0 || (index + 1 == query->line.count && pwk_reaches_goal(query)))) {
        return pwk_id_of_spot(query->grid, index == 0 ? errand->start : errand->goal);
    }
    return pwk_id_of_cell(query->grid, pwk_cell_holding(query->grid, query->line.items[index]));
}

pwk_status pwk_write_grid_path(pwk_grid_query *query, pwk_path *path)
{
    const pwk_grid *grid = query->grid;
    const pwk_point *line = query->line.items;
    const uint32_t count = query->line.count;
    PWK_TRY(PWK_RESERVE(query->arena, query->points, count));
    PWK_TRY(PWK_RESERVE(query->arena, query->waypoints, count));
    PWK_TRY(PWK_RESERVE(query->arena, query->ids, count));
    const double offset = pwk_anchor_offset(query->layer, query->errand.options.anchor);
    double length = 0;
    double weight = 0;
    for (uint32_t i = 0; i < count; i++) {
        const pwk_polygon_id id = id_of_point(query, i);
        const pwk_waypoint_kind kind = i + 1 == count ? PWK_WAYPOINT_END : PWK_WAYPOINT_BEND;
        query->points.items[i] = pwk_from_cells(grid, line[i], offset);
        query->ids.items[i] = id;
        query->waypoints.items[i] = (pwk_waypoint){.kind = i == 0 ? PWK_WAYPOINT_START : kind,
                                                   .area = grid->areas[(uint32_t)id.value - 1],
                                                   .polygon = id};
        length += i > 0 ? pwk_distance(line[i - 1], line[i]) : 0;
        weight +=
            i > 0 && !query->terrain.is_uniform ? pwk_line_weight(&query->terrain, line[i - 1], line[i]) : 0;
    }
    const double cost = (query->terrain.is_uniform ? length : weight) * query->terrain.scale;
    const double size = (double)grid->map.cell_size;
    *path = (pwk_path){query->points.items,
                       query->waypoints.items,
                       count,
                       query->ids.items,
                       count,
                       (float)(length * size),
                       (float)PWK_MIN(cost * size, (double)FLT_MAX)};
    return PWK_OK;
}
