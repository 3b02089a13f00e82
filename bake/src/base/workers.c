#include "bake/src/base/workers.h"

#include "common/src/base/fail.h"
#include "common/src/base/maths.h"
#include "common/src/base/memory.h"

typedef struct batch {
    pwk_tasks tasks;
    const pwk_workspace *workspaces;
} batch;

static void run_task(void *data, uint32_t index, uint32_t worker)
{
    const batch *self = data;
    pwk_arena_reset(self->workspaces[worker].scratch);
    self->tasks.run(self->tasks.data, index, &self->workspaces[worker]);
}

static void free_working_room(pwk_workspace *workspace)
{
    pwk_arena_destroy(workspace->scratch);
    pwk_arena_destroy(workspace->stages);
    workspace->scratch = workspace->stages = NULL;
}

static pwk_status run_on(pwk_workers *workers, const pwk_task_runner *runner, const pwk_allocator *allocator,
                         pwk_tasks tasks, pwk_arena *arena)
{
    PWK_TRY(PWK_NEW_ZEROED(arena, workers->workspaces, runner->worker_count));
    workers->count = runner->worker_count;
    for (uint32_t i = 0; i < workers->count; i++) {
        PWK_TRY(pwk_arena_create(allocator, &workers->workspaces[i].scratch));
        PWK_TRY(pwk_arena_create(allocator, &workers->workspaces[i].stages));
        PWK_TRY(pwk_arena_create(allocator, &workers->workspaces[i].results));
    }
    runner->parallel_for(runner->user, run_task, &(batch){tasks, workers->workspaces}, tasks.count);
    for (uint32_t i = 0; i < workers->count; i++) {
        free_working_room(&workers->workspaces[i]);
    }
    return PWK_OK;
}

pwk_status pwk_workers_run(pwk_workers *workers, const pwk_bake_config *config, pwk_tasks tasks,
                           pwk_arena *arena, pwk_error *error)
{
    if (config->runner) {
        return run_on(workers, config->runner, &config->allocator, tasks, arena);
    }
    const uint32_t thread_count = PWK_MAX(PWK_MIN(config->thread_count, tasks.count), 1);
    pwk_thread_pool *pool;
    PWK_TRY(pwk_thread_pool_create(thread_count, &config->allocator, &pool, error));
    const pwk_task_runner runner = pwk_thread_pool_runner(pool);
    const pwk_status status = run_on(workers, &runner, &config->allocator, tasks, arena);
    pwk_thread_pool_destroy(pool);
    return status;
}

void pwk_workers_free(pwk_workers *workers)
{
    for (uint32_t i = 0; i < workers->count; i++) {
        free_working_room(&workers->workspaces[i]);
        pwk_arena_destroy(workers->workspaces[i].results);
    }
}
