/* Chooses the search for an errand, and takes it through its phases. */
#include "query/grid/src/query.h"

/* ---- Choosing ---- */

static pwk_status refuse_filter(const pwk_terrain *terrain, const char *search, pwk_error *error)
{
    if (terrain->reweighs) {
        return PWK_FAIL(error, PWK_ERROR_COST,
                        "%s cannot follow a filter with unequal costs; give them to the profile, or use A*",
                        search);
    }
    if (terrain->restricts) {
        return PWK_FAIL(
            error, PWK_ERROR_ARGUMENT,
            "%s cannot follow a filter that forbids more than the profile; give the profile those "
            "areas, or use A*",
            search);
    }
    return PWK_OK;
}

static pwk_status check_search(const pwk_terrain *terrain, pwk_grid_search search, pwk_error *error)
{
    const pwk_layer *layer = terrain->layer;
    if (search == PWK_GRID_JPS && !terrain->is_uniform) {
        return PWK_FAIL(error, PWK_ERROR_COST,
                        "jump point search needs equal costs, and those of the %s differ; use A* or HPA*",
                        terrain->reweighs ? "filter" : "cells");
    }
    if (search == PWK_GRID_HPA && !layer->clusters) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "HPA* needs a profile with has_clusters set");
    }
    return search == PWK_GRID_JPS || search == PWK_GRID_HPA
               ? refuse_filter(terrain, search == PWK_GRID_JPS ? "jump point search" : "HPA*", error)
               : PWK_OK;
}

static pwk_grid_search choose_search(const pwk_terrain *terrain, const pwk_errand *errand)
{
    const bool is_plain = !terrain->restricts && !terrain->reweighs;
    const bool has_tables = terrain->layer->clusters && terrain->layer->cluster_map.stale_count == 0;
    const pwk_grid_search asked = errand->options.search;
    if (asked == PWK_GRID_JPS || (asked == PWK_GRID_EXACT && is_plain && terrain->is_uniform)) {
        return PWK_GRID_JPS;
    }
    const bool wants_tables = asked == PWK_GRID_HPA || (asked == PWK_GRID_EXACT && errand->may_be_rough);
    return wants_tables && is_plain && has_tables ? PWK_GRID_HPA : PWK_GRID_ASTAR;
}

/* ---- Beginning ---- */

static bool is_in_straight_line(const pwk_grid_query *query)
{
    const pwk_errand *errand = &query->errand;
    return errand->options.points == PWK_POINTS_SMOOTH && query->terrain.is_uniform &&
           pwk_reaches_goal(query) &&
           pwk_stride_towards(&query->terrain, errand->start, pwk_point_of_spot(errand->goal)).blocked_axis <
               0;
}

static pwk_status go_straight(pwk_grid_query *query)
{
    const pwk_point ends[2] = {pwk_point_of_spot(query->errand.start), pwk_point_of_spot(query->errand.goal)};
    query->line.count = 0;
    PWK_TRY(PWK_PUSH(query->arena, query->line, ends[0]));
    query->phase = PWK_PHASE_FOUND;
    return pwk_point_equals(ends[0], ends[1]) ? PWK_OK : PWK_PUSH(query->arena, query->line, ends[1]);
}

static pwk_status set_out(pwk_grid_query *query, pwk_cell end)
{
    const pwk_cell start = query->errand.start_cell;
    query->end = end;
    if (is_in_straight_line(query)) {
        return go_straight(query);
    }
    query->bends.count = 0;
    PWK_TRY(PWK_PUSH(query->arena, query->bends, start));
    if (query->search == PWK_GRID_HPA) {
        return pwk_begin_hierarchy(query);
    }
    query->phase = PWK_PHASE_SEARCHING;
    return pwk_frontier_begin(&query->frontier, query->grid->box, start, end, query->terrain.least_weight);
}

/* The islands tell at once of a goal that is cut off, so no search has to run dry to find that out. */
static pwk_status aim(pwk_grid_query *query)
{
    const pwk_errand *errand = &query->errand;
    const uint32_t island = pwk_island_at(query->grid, query->layer, errand->start_cell);
    query->nearest = pwk_nearest_search_for(&query->terrain, pwk_point_of_spot(errand->goal), HUGE_VAL);
    query->nearest.island = island;
    query->closest = (pwk_closest){query->nearest.point, errand->start_cell, HUGE_VAL};
    if (pwk_can_stand(&query->terrain, errand->goal_cell) &&
        pwk_island_at(query->grid, query->layer, errand->goal_cell) == island) {
        return set_out(query, errand->goal_cell);
    }
    query->phase = PWK_PHASE_SETTLING;
    return PWK_OK;
}

pwk_status pwk_begin_errand(pwk_grid_query *query, const pwk_errand *errand, pwk_error *error)
{
    query->phase = PWK_PHASE_IDLE;
    query->terrain = pwk_terrain_for(query->grid, query->layer, errand->options.filter);
    if (pwk_read_costs(&query->terrain) != PWK_OK) {
        return PWK_FAIL(error, PWK_ERROR_COST, "each of the filter's costs must be above 0 and finite");
    }
    PWK_TRY(check_search(&query->terrain, errand->options.search, error));
    if (!pwk_can_stand(&query->terrain, errand->start_cell)) {
        return PWK_OFF_MESH;
    }
    query->errand = *errand;
    query->search = choose_search(&query->terrain, errand);
    query->revision = query->grid->revision;
    query->work = 0;
    if (aim(query) != PWK_OK) {
        query->phase = PWK_PHASE_IDLE;
        return PWK_FAIL_MEMORY(error);
    }
    return PWK_OK;
}

/* ---- Going on ---- */

static pwk_status settle(pwk_grid_query *query, uint32_t *budget)
{
    PWK_TRY(pwk_continue_nearest(&query->nearest, budget));
    return set_out(query, pwk_cell_of_spot(query->nearest.spot));
}

/* Only a filter can keep the search from its end. */
static pwk_status search(pwk_grid_query *query, uint32_t *budget)
{
    pwk_closest *closest = query->terrain.restricts ? &query->closest : NULL;
    const pwk_status status = query->search == PWK_GRID_JPS
                                  ? pwk_run_jumps(&query->frontier, &query->terrain, budget)
                                  : pwk_run_astar(&query->frontier, &query->terrain, closest, budget);
    if (status == PWK_PARTIAL && !closest) {
        return PWK_ERROR_INTERNAL;
    }
    PWK_TRY(status == PWK_PARTIAL ? PWK_OK : status);
    query->end = status == PWK_PARTIAL ? query->closest.cell : query->end;
    PWK_TRY(pwk_trace_bends(query, query->end));
    return pwk_draw_line(query);
}

static pwk_status run_phases(pwk_grid_query *query, uint32_t *budget, pwk_path *path)
{
    while (query->phase != PWK_PHASE_FOUND) {
        switch (query->phase) {
        case PWK_PHASE_SETTLING:
            PWK_TRY(settle(query, budget));
            break;
        case PWK_PHASE_SEARCHING:
            PWK_TRY(search(query, budget));
            break;
        case PWK_PHASE_SMOOTHING:
            PWK_TRY(pwk_continue_smoothing(query, budget));
            break;
        default:
            PWK_TRY(pwk_continue_hierarchy(query, budget));
        }
    }
    PWK_TRY(pwk_write_grid_path(query, path));
    return pwk_reaches_goal(query) ? PWK_OK : PWK_PARTIAL;
}

/* Half done after as much work as a search of this length usually takes. */
static float estimate_progress(const pwk_grid_query *query)
{
    const double distance = 1 + pwk_open_distance(query->errand.start_cell, query->errand.goal_cell, 0.5);
    const double usual = query->search == PWK_GRID_ASTAR ? distance * distance / 8
                         : query->search == PWK_GRID_HPA ? 8 * distance
                                                         : distance;
    return (float)(1 - usual / (usual + (double)query->work));
}

pwk_status pwk_continue_errand(pwk_grid_query *query, uint32_t budget, pwk_search_progress *progress,
                               pwk_path *path)
{
    *path = (pwk_path){0};
    *progress = (pwk_search_progress){0};
    if (query->phase == PWK_PHASE_IDLE || query->revision != query->grid->revision) {
        return PWK_ERROR_STALE_ID;
    }
    uint32_t left = PWK_MAX(budget, 1);
    pwk_status status = run_phases(query, &left, path);
    progress->work = PWK_MAX(PWK_MAX(budget, 1) - left, 1);
    query->work += progress->work;
    if (query->terrain.has_bad_weight) {
        *path = (pwk_path){0};
        status = PWK_ERROR_COST;
    }
    progress->fraction = status == PWK_OUT_OF_BUDGET ? estimate_progress(query) : 1;
    query->phase = status == PWK_OUT_OF_BUDGET ? query->phase : PWK_PHASE_IDLE;
    return status;
}
