/* The queries that are answered in one call. */
#include "query/grid/src/query.h"

pwk_status pwk_grid_query_create(const pwk_grid *grid, uint32_t profile, const pwk_allocator *allocator,
                                 pwk_grid_query **query, pwk_error *error)
{
    if (query) {
        *query = NULL;
    }
    if (!grid || !query || !pwk_allocator_is_valid(allocator)) {
        return PWK_FAIL(
            error, PWK_ERROR_ARGUMENT,
            "a query needs a grid, a place for itself, and both of an allocator's functions or neither");
    }
    if (profile >= grid->layer_count) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "profile is %u; the grid's are numbered from 0 to %u",
                        profile, grid->layer_count - 1);
    }
    pwk_grid_query *self = pwk_allocate(allocator, sizeof *self);
    if (!self) {
        return PWK_FAIL_MEMORY(error);
    }
    *self = (pwk_grid_query){.grid = grid,
                             .layer = &grid->layers[profile],
                             .allocator = allocator ? *allocator : (pwk_allocator){0}};
    if (pwk_arena_create(allocator, &self->arena) != PWK_OK ||
        pwk_frontier_create(self->arena, pwk_cell_count(grid), self->layer->profile.moves, &self->frontier) !=
            PWK_OK) {
        pwk_grid_query_destroy(self);
        return PWK_FAIL_MEMORY(error);
    }
    *query = self;
    return PWK_OK;
}

void pwk_grid_query_destroy(pwk_grid_query *query)
{
    if (query) {
        const pwk_allocator allocator = query->allocator;
        pwk_arena_destroy(query->arena);
        pwk_release(&allocator, query);
    }
}

pwk_status pwk_read_grid_options(const pwk_grid_options *options, pwk_grid_options *chosen, pwk_error *error)
{
    *chosen = options ? *options : pwk_grid_options_default();
    const char *field = (uint32_t)chosen->search > PWK_GRID_HPA        ? "search"
                        : (uint32_t)chosen->anchor > PWK_ANCHOR_CORNER ? "anchor"
                        : (uint32_t)chosen->points > PWK_POINTS_SMOOTH ? "points"
                                                                       : NULL;
    return field ? PWK_FAIL(error, PWK_ERROR_ARGUMENT, "options.%s is none of its enum's values", field)
                 : PWK_OK;
}

/* A corner stands for the cell that it lies in, and not for the one whose corner is nearest. */
static pwk_cell cell_meant_by(const pwk_grid_query *query, pwk_vec3 point, pwk_grid_anchor anchor)
{
    const double offset = anchor == PWK_ANCHOR_CORNER ? 0 : pwk_centre_offset(query->layer);
    return pwk_cell_near(query->grid, pwk_to_cells(query->grid, point, offset));
}

pwk_status pwk_errand_between(const pwk_grid_query *query, pwk_vec3 start, pwk_vec3 goal,
                              const pwk_grid_options *options, pwk_errand *errand, pwk_error *error)
{
    *errand = (pwk_errand){0};
    PWK_TRY(pwk_read_grid_options(options, &errand->options, error));
    if (!pwk_vec3_is_finite(start) || !pwk_vec3_is_finite(goal)) {
        return PWK_FAIL(error, PWK_ERROR_POINT, "the %s is not finite",
                        pwk_vec3_is_finite(start) ? "goal" : "start");
    }
    const pwk_grid_anchor anchor = errand->options.anchor;
    errand->start_cell = cell_meant_by(query, start, anchor);
    errand->goal_cell = cell_meant_by(query, goal, anchor);
    errand->start = pwk_spot_at(query->layer->margin, pwk_middle_of(errand->start_cell));
    errand->goal = pwk_spot_at(query->layer->margin, pwk_middle_of(errand->goal_cell));
    if (!pwk_box_holds(query->grid->box, errand->goal_cell)) {
        const pwk_point outside = pwk_to_cells(query->grid, goal, pwk_anchor_offset(query->layer, anchor));
        errand->goal = (pwk_spot){.at = {outside.x, outside.z}};
    }
    return PWK_OK;
}

static pwk_status finish_errand(pwk_grid_query *query, pwk_path *path)
{
    pwk_search_progress progress;
    pwk_status status;
    do {
        status = pwk_continue_errand(query, UINT32_MAX, &progress, path);
    } while (status == PWK_OUT_OF_BUDGET);
    return status;
}

pwk_status pwk_grid_find_path(pwk_grid_query *query, pwk_vec3 start, pwk_vec3 goal,
                              const pwk_grid_options *options, pwk_path *path, pwk_error *error)
{
    if (!query || !path) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "the %s is NULL", query ? "path" : "query");
    }
    *path = (pwk_path){0};
    pwk_errand errand;
    PWK_TRY(pwk_errand_between(query, start, goal, options, &errand, error));
    PWK_TRY(pwk_begin_errand(query, &errand, error));
    const pwk_status status = finish_errand(query, path);
    if (status == PWK_ERROR_COST) {
        return PWK_FAIL(error, status, "the filter's weigh function must give 1 or more, and be finite");
    }
    return status < PWK_OK ? PWK_FAIL(error, status, "%s", pwk_status_name(status)) : status;
}

/* Costs cannot matter here, so the search goes by none. It leaves the query's path alone. */
static pwk_status search_for_any_way(pwk_grid_query *query, pwk_terrain terrain, const pwk_errand *errand,
                                     bool *reachable)
{
    uint32_t budget = UINT32_MAX;
    terrain.is_uniform = true;
    query->phase = PWK_PHASE_IDLE;
    PWK_TRY(pwk_frontier_begin(&query->frontier, query->grid->box, errand->start_cell, errand->goal_cell, 1));
    const pwk_status status = pwk_run_astar(&query->frontier, &terrain, NULL, &budget);
    *reachable = status == PWK_OK;
    return PWK_MIN(status, PWK_OK);
}

pwk_status pwk_grid_is_reachable(pwk_grid_query *query, pwk_vec3 start, pwk_vec3 goal,
                                 const pwk_grid_options *options, bool *reachable)
{
    if (!query || !reachable) {
        return PWK_ERROR_ARGUMENT;
    }
    *reachable = false;
    pwk_errand errand;
    PWK_TRY(pwk_errand_between(query, start, goal, options, &errand, NULL));
    const pwk_terrain terrain = pwk_terrain_for(query->grid, query->layer, errand.options.filter);
    if (!pwk_can_stand(&terrain, errand.start_cell) || !pwk_can_stand(&terrain, errand.goal_cell) ||
        pwk_island_at(query->grid, query->layer, errand.start_cell) !=
            pwk_island_at(query->grid, query->layer, errand.goal_cell)) {
        return PWK_OK;
    }
    *reachable = !terrain.restricts;
    return terrain.restricts ? search_for_any_way(query, terrain, &errand, reachable) : PWK_OK;
}

pwk_status pwk_grid_find_nearest(pwk_grid_query *query, pwk_vec3 point, float reach,
                                 const pwk_grid_options *options, pwk_location *nearest)
{
    if (!query || !nearest || !(reach >= 0)) {
        return PWK_ERROR_ARGUMENT;
    }
    *nearest = (pwk_location){0};
    pwk_errand errand;
    PWK_TRY(pwk_errand_between(query, point, point, options, &errand, NULL));
    const pwk_grid *grid = query->grid;
    const pwk_terrain terrain = pwk_terrain_for(grid, query->layer, errand.options.filter);
    const double offset = pwk_anchor_offset(query->layer, errand.options.anchor);
    pwk_cell cell = errand.start_cell;
    if (!pwk_can_stand(&terrain, cell)) {
        pwk_nearest_search search = pwk_nearest_search_for(&terrain, pwk_to_cells(grid, point, offset),
                                                           (double)reach / (double)grid->map.cell_size);
        PWK_TRY(pwk_continue_nearest(&search, &(uint32_t){UINT32_MAX}));
        cell = pwk_cell_of_spot(search.spot);
    }
    *nearest = (pwk_location){pwk_from_cells(grid, pwk_middle_of(cell), offset), pwk_id_of_cell(grid, cell)};
    return PWK_OK;
}
