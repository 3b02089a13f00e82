/* Finding a path: choosing where it can end, searching, and making do when the goal is cut off. */
#include "query/src/query.h"

/* How far inside the edge a partial path ends, as a share of the agent's height. */
#define PARTIAL_INSET 0.005

static bool is_in_start_component(const void *context, uint32_t polygon)
{
    const pwk_query *query = context;
    return pwk_component_of(query->mesh, polygon) == pwk_component_of(query->mesh, query->task.start.polygon);
}

static bool is_flooded(const void *context, uint32_t polygon)
{
    return pwk_is_marked(&((const pwk_query *)context)->search.marks, polygon);
}

/* Steps on past the nearest point, away from the goal, and also towards the middle in case of a corner. */
static pwk_spot just_inside(const pwk_mesh *mesh, pwk_spot spot, pwk_point goal)
{
    const double inset = PARTIAL_INSET * (double)mesh->info.settings.agent.height / mesh->cell_size;
    const double gap = pwk_distance(spot.at, goal);
    if (gap > 0) {
        spot.at = pwk_nearest_in_polygon(mesh, spot.polygon, pwk_point_between(spot.at, goal, -inset / gap));
    }
    return pwk_spot_in(mesh, spot.polygon, pwk_moved_inward(mesh, spot, inset / 2).at);
}

static void settle_for_nearest(pwk_query *query, bool (*accepts)(const void *context, uint32_t polygon))
{
    pwk_path_task *task = &query->task;
    const pwk_snap_rules rules = {HUGE_VAL, HUGE_VAL, HUGE_VAL, &task->access, accepts, query, false};
    const pwk_spot nearest = pwk_snap(query->mesh, task->goal, &rules);
    task->end = just_inside(query->mesh, nearest.polygon != PWK_NONE ? nearest : task->start,
                            pwk_to_cells(query->mesh, task->goal));
    task->is_partial = true;
}

static pwk_status begin_search(pwk_query *query)
{
    pwk_path_task *task = &query->task;
    const pwk_method careful = task->access.is_uniform ? PWK_BY_WINDOWS : PWK_BY_PORTAL_POINTS;
    PWK_TRY(pwk_search_begin(&query->search, &task->access,
                             task->options.mode == PWK_PATH_FAST ? PWK_BY_PORTALS : careful, task->end));
    PWK_TRY(pwk_search_start(&query->search, task->start));
    task->phase = PWK_SEARCHING;
    return PWK_OK;
}

/* The task has its options, its start, and the end's polygon if there is one. */
static pwk_status begin_task(pwk_query *query, pwk_vec3 goal)
{
    pwk_path_task *task = &query->task;
    task->access.home = task->start.polygon;
    task->revision = query->mesh->revision;
    task->goal = goal;
    task->is_partial = false;
    task->fraction = 0;
    if (!pwk_allows(&task->access, task->end.polygon) || !is_in_start_component(query, task->end.polygon)) {
        settle_for_nearest(query, is_in_start_component);
    }
    task->phase = PWK_LOOKING;
    return PWK_OK;
}

static pwk_status prepare_task(pwk_query *query, const pwk_query_options *options)
{
    if (!query) {
        return PWK_ERROR_ARGUMENT;
    }
    query->task.phase = PWK_IDLE;
    return pwk_resolve_options(query, options, &query->task.options, &query->task.access);
}

pwk_status pwk_begin_path(pwk_query *query, pwk_vec3 start, pwk_vec3 goal, const pwk_query_options *options)
{
    PWK_TRY(prepare_task(query, options));
    PWK_TRY(pwk_check_point(start));
    PWK_TRY(pwk_check_point(goal));
    pwk_path_task *task = &query->task;
    const pwk_snap_rules rules = pwk_snap_rules_from(&task->options, &task->access);
    task->start = pwk_snap(query->mesh, start, &rules);
    if (task->start.polygon == PWK_NONE) {
        return PWK_OFF_MESH;
    }
    task->end = pwk_snap(query->mesh, goal, &rules);
    return begin_task(query, goal);
}

static pwk_status flood_into(pwk_query *query, uint32_t polygon)
{
    return pwk_mark(&query->search.marks, polygon) ? PWK_PUSH(query->arena, query->task.flood, polygon)
                                                   : PWK_OK;
}

static pwk_status begin_flood(pwk_query *query)
{
    PWK_TRY(pwk_marks_clear(query->mesh, query->arena, &query->search.marks));
    query->task.flood.count = 0;
    query->task.phase = PWK_FLOODING;
    return flood_into(query, query->task.start.polygon);
}

/* Marks all that can be reached, or stops early on reaching `wanted`. */
static pwk_status flood(pwk_query *query, uint32_t wanted, uint32_t *budget)
{
    const pwk_mesh *mesh = query->mesh;
    pwk_path_task *task = &query->task;
    while (task->flood.count > 0 && (wanted == PWK_NONE || !is_flooded(query, wanted))) {
        PWK_TRY(pwk_spend(budget));
        const pwk_mesh_polygon *polygon = &mesh->polygons.items[task->flood.items[--task->flood.count]];
        for (uint32_t side = polygon->first_side; side < polygon->end_side; side++) {
            const uint32_t neighbour = mesh->sides.items[side].neighbour;
            PWK_TRY(pwk_allows(&task->access, neighbour) ? flood_into(query, neighbour) : PWK_OK);
        }
        for (uint32_t end = polygon->first_link_end; end != PWK_NONE; end = pwk_next_link_end(mesh, end)) {
            PWK_TRY(pwk_allows_link(&task->access, end)
                        ? flood_into(query, pwk_link_end(mesh, end ^ 1)->polygon)
                        : PWK_OK);
        }
    }
    return PWK_OK;
}

/* Fills in the route if the end is in plain view, and nothing could be cheaper than walking straight to it.
 */
static pwk_status look_for_end(pwk_query *query, bool *is_seen)
{
    const pwk_path_task *task = &query->task;
    const bool may_be_beaten =
        query->mesh->teleporter_count > 0 || (task->access.filter && query->mesh->link_areas);
    pwk_ray_end end = {.is_blocked = true};
    PWK_TRY(task->access.is_uniform && !may_be_beaten
                ? pwk_cast(query, &task->access, task->start, task->end.at, &end)
                : PWK_OK);
    *is_seen = !end.is_blocked && pwk_step_polygon(query, end.step) == task->end.polygon;
    return *is_seen ? pwk_follow_trail(&query->trail, end.step, query->arena, &query->route.crossings)
                    : PWK_OK;
}

/* Searches; and if a filter or a one-way link cuts the end off, floods, and searches for a nearer end. */
static pwk_status search_for_end(pwk_query *query, uint32_t *budget)
{
    pwk_path_task *task = &query->task;
    if (task->phase == PWK_SEARCHING) {
        PWK_TRY(pwk_search_run(&query->search, budget));
        if (query->search.best_step != PWK_NONE) {
            return PWK_OK;
        }
        PWK_TRY(begin_flood(query));
    }
    PWK_TRY(flood(query, PWK_NONE, budget));
    if (is_flooded(query, task->end.polygon)) {
        return PWK_ERROR_INTERNAL;
    }
    settle_for_nearest(query, is_flooded);
    PWK_TRY(begin_search(query));
    PWK_TRY(pwk_search_run(&query->search, budget));
    return query->search.best_step != PWK_NONE ? PWK_OK : PWK_ERROR_INTERNAL;
}

static pwk_status choose_search(pwk_query *query)
{
    pwk_path_task *task = &query->task;
    if (task->options.mode != PWK_PATH_FAST || !pwk_guide_suits(&task->access, task->start, task->end)) {
        return begin_search(query);
    }
    task->phase = PWK_GUIDED;
    return pwk_guide_begin(&query->guide, &query->search, &task->access, task->start, task->end);
}

static pwk_status take_guided_way(pwk_query *query)
{
    const pwk_crossings *found = &query->guide.crossings;
    for (uint32_t i = 0; i < found->count; i++) {
        PWK_TRY(PWK_PUSH(query->arena, query->route.crossings, found->items[i]));
    }
    return PWK_OK;
}

static double progress_of(const pwk_query *query)
{
    const pwk_search *search = &query->search;
    if (query->task.phase == PWK_GUIDED) {
        return pwk_guide_progress(&query->guide);
    }
    return search->first_gap > 0 ? 1 - sqrt(search->least_gap / search->first_gap) : 0;
}

/* Fills in the route's crossings. */
static pwk_status advance(pwk_query *query, uint32_t *budget)
{
    query->route.crossings.count = 0;
    if (query->task.phase == PWK_LOOKING) {
        bool is_seen;
        PWK_TRY(look_for_end(query, &is_seen));
        if (is_seen) {
            return PWK_OK;
        }
        PWK_TRY(choose_search(query));
    }
    if (query->task.phase == PWK_GUIDED) {
        const pwk_status status = pwk_guide_run(&query->guide, budget);
        if (status != PWK_PARTIAL) {
            return status == PWK_OK ? take_guided_way(query) : status;
        }
        PWK_TRY(begin_search(query));
    }
    PWK_TRY(search_for_end(query, budget));
    return pwk_follow_trail(&query->search.trail, query->search.best_step, query->arena,
                            &query->route.crossings);
}

pwk_status pwk_continue_path(pwk_query *query, uint32_t *budget, pwk_path *path)
{
    pwk_path_task *task = &query->task;
    *path = (pwk_path){0};
    if (task->phase == PWK_IDLE || task->revision != query->mesh->revision) {
        return PWK_ERROR_STALE_ID;
    }
    const pwk_status status = advance(query, budget);
    if (status == PWK_OUT_OF_BUDGET) {
        task->fraction = PWK_MAX(task->fraction, (float)(0.99 * progress_of(query)));
        return status;
    }
    task->phase = PWK_IDLE;
    PWK_TRY(status);
    task->fraction = 1;
    query->route.start = task->start;
    query->route.end = task->end;

    PWK_TRY(pwk_finish_path(query, &task->access, &task->options, UINT32_MAX, path));
    return task->is_partial ? PWK_PARTIAL : PWK_OK;
}

static pwk_status clear_path(pwk_path *path)
{
    if (path) {
        *path = (pwk_path){0};
    }
    return path ? PWK_OK : PWK_ERROR_ARGUMENT;
}

pwk_status pwk_find_path(pwk_query *query, pwk_vec3 start, pwk_vec3 goal, const pwk_query_options *options,
                         pwk_path *path)
{
    PWK_TRY(clear_path(path));
    PWK_TRY(pwk_begin_path(query, start, goal, options));
    return pwk_continue_path(query, NULL, path);
}

static pwk_status ground_of(const pwk_mesh *mesh, pwk_location location, pwk_spot *spot)
{
    PWK_TRY(pwk_spot_of(mesh, location, spot));
    spot->y = pwk_ground_height(mesh, spot->polygon, spot->at);
    return PWK_OK;
}

pwk_status pwk_find_path_between(pwk_query *query, pwk_location start, pwk_location goal,
                                 const pwk_query_options *options, pwk_path *path)
{
    PWK_TRY(clear_path(path));
    PWK_TRY(prepare_task(query, options));
    PWK_TRY(ground_of(query->mesh, start, &query->task.start));
    PWK_TRY(ground_of(query->mesh, goal, &query->task.end));
    PWK_TRY(begin_task(query, goal.point));
    return pwk_continue_path(query, NULL, path);
}

pwk_status pwk_straighten_path(pwk_query *query, pwk_vec3 start, pwk_vec3 goal,
                               const pwk_polygon_id *polygons, uint32_t polygon_count,
                               const pwk_query_options *options, pwk_path *path)
{
    pwk_query_options chosen;
    pwk_access access;
    PWK_TRY(clear_path(path));
    PWK_TRY(polygons && polygon_count > 0 ? pwk_resolve_options(query, options, &chosen, &access)
                                          : PWK_ERROR_ARGUMENT);
    PWK_TRY(ground_of(query->mesh, (pwk_location){start, polygons[0]}, &query->route.start));
    PWK_TRY(ground_of(query->mesh, (pwk_location){goal, polygons[polygon_count - 1]}, &query->route.end));
    const pwk_path through = {.polygons = polygons, .polygon_count = polygon_count};
    PWK_TRY(pwk_route_through(query->mesh, &through, query->arena, &query->route.crossings));
    PWK_TRY(pwk_choose_portals(query, &access));
    return pwk_finish_path(query, &access, &chosen, UINT32_MAX, path);
}

pwk_status pwk_is_reachable(pwk_query *query, pwk_location start, pwk_location goal, const pwk_filter *filter,
                            bool *reachable)
{
    pwk_spot from;
    pwk_spot to;
    pwk_access access;
    PWK_TRY(reachable ? pwk_stand_at(query, start, filter, &from, &access) : PWK_ERROR_ARGUMENT);
    const pwk_mesh *mesh = query->mesh;
    PWK_TRY(pwk_spot_of(mesh, goal, &to));
    const bool on_one_island = pwk_island_of(mesh, from.polygon) == pwk_island_of(mesh, to.polygon);
    const bool links_are_open = mesh->one_way_count == 0 && !(filter && mesh->link_areas & ~filter->areas);
    *reachable = pwk_allows(&access, to.polygon) &&
                 pwk_component_of(mesh, from.polygon) == pwk_component_of(mesh, to.polygon);
    if (!*reachable || (!access.restricts && (on_one_island || links_are_open))) {
        return PWK_OK;
    }

    query->task.start = from;
    query->task.access = access;
    pwk_status status = begin_flood(query);
    status = status == PWK_OK ? flood(query, to.polygon, NULL) : status;
    query->task.phase = PWK_IDLE;
    *reachable = status == PWK_OK && is_flooded(query, to.polygon);
    return status;
}
