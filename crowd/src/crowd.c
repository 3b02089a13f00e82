/* The life of a crowd. */
#include "crowd/src/crowd.h"

pwk_crowd_config pwk_crowd_config_default(void)
{
    pwk_crowd_config config = {
        .path_mode = PWK_PATH_SHORTEST, .plan_budget = 2000, .plan_budget_per_agent = 24};
    for (uint32_t stage = 0; stage < PWK_CROWD_STAGE_COUNT; stage++) {
        config.stages[stage].is_on = true;
    }
    return config;
}

static uint32_t count_workers(const pwk_crowd_config *config)
{
    return config->runner ? config->runner->worker_count : 1;
}

static bool is_whole(const pwk_planner *planner)
{
    return planner->locate && planner->move && planner->raycast && planner->find_walls &&
           planner->begin_search && planner->continue_search && planner->revision;
}

static pwk_status check_config(const pwk_crowd_config *config, pwk_error *error)
{
    if (!pwk_allocator_is_valid(&config->allocator) || (config->runner && !config->runner->parallel_for)) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "the allocator or the runner lacks a function");
    }
    PWK_TRY(pwk_check_range("the runner's worker_count", count_workers(config), 1, PWK_MAX_WORKERS, error));
    PWK_TRY(pwk_check_range("path_mode", config->path_mode, PWK_PATH_SHORTEST, PWK_PATH_FAST, error));
    PWK_TRY(pwk_check_range("plan_budget", config->plan_budget, 1, UINT32_MAX, error));
    PWK_TRY(pwk_check_range("filter_count", config->filter_count, config->filters != NULL,
                            config->filters ? UINT32_MAX : 0, error));
    PWK_TRY(pwk_check_range("planner_count", config->planner_count,
                            config->planners ? count_workers(config) : 0, config->planners ? UINT32_MAX : 0,
                            error));
    for (uint32_t i = 0; config->planners && i < count_workers(config); i++) {
        if (!is_whole(&config->planners[i])) {
            return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "planners[%u] lacks a function", i);
        }
    }
    return PWK_OK;
}

static pwk_status fill_crowd(const pwk_crowd_config *config, pwk_arena *arena, pwk_crowd **made)
{
    pwk_crowd *crowd;
    PWK_TRY(PWK_NEW(arena, crowd, 1));
    *crowd = (pwk_crowd){.arena = arena, .config = *config, .worker_count = count_workers(config)};
    PWK_TRY(PWK_NEW(arena, crowd->planners, crowd->worker_count));
    PWK_TRY(PWK_NEW_ZEROED(arena, crowd->failures, crowd->worker_count));
    for (uint32_t i = 0; i < crowd->worker_count; i++) {
        crowd->planners[i] = config->planners ? config->planners[i] : pwk_open_plane();
    }
    crowd->planner_revision = crowd->planners->revision(crowd->planners->user);
    pwk_queue_config queue_config = pwk_queue_config_default();
    queue_config.allocator = config->allocator;
    PWK_TRY(config->planners ? pwk_queue_create(crowd->planners, &queue_config, &crowd->queue, NULL)
                             : PWK_OK);
    *made = crowd;
    return PWK_OK;
}

pwk_status pwk_crowd_create(const pwk_crowd_config *config, pwk_crowd **crowd, pwk_error *error)
{
    if (!crowd) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "crowd is NULL");
    }
    *crowd = NULL;
    const pwk_crowd_config chosen = config ? *config : pwk_crowd_config_default();
    pwk_arena *arena = NULL;
    PWK_TRY(check_config(&chosen, error));
    if (pwk_arena_create(&chosen.allocator, &arena) != PWK_OK ||
        fill_crowd(&chosen, arena, crowd) != PWK_OK) {
        pwk_arena_destroy(arena);
        return PWK_FAIL_MEMORY(error);
    }
    return PWK_OK;
}

void pwk_crowd_destroy(pwk_crowd *crowd)
{
    if (crowd) {
        pwk_queue_destroy(crowd->queue);
        pwk_arena_destroy(crowd->arena);
    }
}
