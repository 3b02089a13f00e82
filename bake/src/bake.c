/* The tiled driver: runs the stages for every tile, on every worker. */
#include "bake/src/assemble.h"
#include "bake/src/finish.h"

#include <stdatomic.h>

typedef struct worker {
    pwk_arena *scratch; /* Emptied after each tile. */
    pwk_arena *results;
    pwk_status status;
    uint32_t failed_tile;
} worker;

typedef struct job {
    const pwk_plan *plan;
    pwk_arena *arena;
    worker *workers;
    uint32_t worker_count;
    uint64_t
        *order; /* The tiles with the most to do come first, so that no worker is left with one at the end. */
    pwk_tile_bytes *tiles;
    atomic_uint done;
    atomic_bool stopped, reporting;
} job;

static pwk_status bake_tile(const pwk_plan *plan, uint32_t tile, const worker *self, pwk_tile_bytes *bytes)
{
    pwk_voxels *voxels;
    pwk_surface *surface;
    PWK_TRY(pwk_voxelize(plan, tile, self->scratch, &voxels));
    PWK_TRY(pwk_filter_surface(voxels, self->scratch, &surface));
    pwk_mark_volumes(surface);
    return pwk_finish_tile(surface, self->scratch, self->results, bytes);
}

/* A worker that finds another one reporting goes on without waiting. */
static pwk_status report_progress(job *self)
{
    const pwk_bake_config *config = &self->plan->config;
    if (!config->progress || atomic_exchange(&self->reporting, true)) {
        return PWK_OK;
    }
    if (!config->progress(config->progress_user, atomic_load(&self->done), self->plan->tile_count)) {
        return PWK_ERROR_CANCELLED; /* `reporting` stays set, so that this call was the last. */
    }
    atomic_store(&self->reporting, false);
    return PWK_OK;
}

static void run_task(void *context, uint32_t index, uint32_t worker_index)
{
    job *self = context;
    worker *own = &self->workers[worker_index];
    const uint32_t tile = pwk_key_index(self->order[index]);
    if (atomic_load(&self->stopped)) {
        return;
    }
    pwk_status status = bake_tile(self->plan, tile, own, &self->tiles[tile]);
    pwk_arena_reset(own->scratch);
    if (status == PWK_OK) {
        atomic_fetch_add(&self->done, 1);
        status = report_progress(self);
    }
    if (status != PWK_OK) {
        own->status = status;
        own->failed_tile = tile;
        atomic_store(&self->stopped, true);
    }
}

static pwk_status describe_failure(const pwk_plan *plan, pwk_status status, uint32_t tile, pwk_error *error)
{
    if (status == PWK_OK || status == PWK_ERROR_MEMORY) {
        return status;
    }
    if (status == PWK_ERROR_CANCELLED) {
        return PWK_FAIL(error, status, "the bake was cancelled");
    }
    const pwk_level_point at =
        pwk_frame_to_level(&plan->frame, pwk_tile_to_mesh(&plan->rules, &plan->tiles[tile], 0, 0, 0));
    if (status == PWK_ERROR_LIMIT) {
        return PWK_FAIL(
            error, status,
            "the tile at (%.9g, %.9g, %.9g) is beyond the limit of a billion floors in a tile, or of %d "
            "height points in a polygon. Try smaller tiles (--tile-size) or a larger detail error",
            at.x, at.y, at.z, PWK_MAX_DETAIL_POINTS);
    }
    return PWK_FAIL(error, status,
                    "internal fault in the tile at (%.9g, %.9g, %.9g); please report it with the level", at.x,
                    at.y, at.z);
}

static pwk_status prepare_job(job *self)
{
    const pwk_plan *plan = self->plan;
    PWK_TRY(pwk_arena_create(&plan->config.allocator, &self->arena));
    PWK_TRY(PWK_NEW_ZEROED(self->arena, self->tiles, plan->tile_count));
    PWK_TRY(PWK_NEW(self->arena, self->order, plan->tile_count));
    for (uint32_t tile = 0; tile < plan->tile_count; tile++) {
        self->order[tile] = pwk_key(~plan->tiles[tile].triangle_count, tile);
    }
    pwk_sort_keys(self->order, plan->tile_count);
    PWK_TRY(PWK_NEW_ZEROED(self->arena, self->workers, self->worker_count));
    for (uint32_t i = 0; i < self->worker_count; i++) {
        PWK_TRY(pwk_arena_create(&plan->config.allocator, &self->workers[i].scratch));
        PWK_TRY(pwk_arena_create(&plan->config.allocator, &self->workers[i].results));
    }
    return PWK_OK;
}

static pwk_status run_job(job *self, const pwk_task_runner *runner, pwk_baked *baked, pwk_error *error)
{
    PWK_TRY(prepare_job(self));
    PWK_TRY(describe_failure(self->plan, report_progress(self), 0, error));
    runner->parallel_for(runner->user, run_task, self, self->plan->tile_count);
    for (uint32_t i = 0; i < self->worker_count; i++) {
        PWK_TRY(describe_failure(self->plan, self->workers[i].status, self->workers[i].failed_tile, error));
    }
    PWK_TRY(describe_failure(self->plan, report_progress(self), 0, error));
    return pwk_assemble_trusted(self->plan, self->tiles, baked, error);
}

static pwk_status bake_with_runner(const pwk_plan *plan, const pwk_task_runner *runner, pwk_baked *baked,
                                   pwk_error *error)
{
    job self = {.plan = plan, .worker_count = runner->worker_count};
    const pwk_status status = run_job(&self, runner, baked, error);
    for (uint32_t i = 0; self.workers && i < self.worker_count; i++) {
        pwk_arena_destroy(self.workers[i].scratch);
        pwk_arena_destroy(self.workers[i].results);
    }
    pwk_arena_destroy(self.arena);
    return status == PWK_ERROR_MEMORY ? PWK_FAIL_MEMORY(error) : status;
}

static pwk_status bake_with_own_threads(const pwk_plan *plan, pwk_baked *baked, pwk_error *error)
{
    const uint32_t useful = PWK_MAX(PWK_MIN(plan->config.thread_count, plan->tile_count), 1);
    pwk_thread_pool *pool;
    PWK_TRY(pwk_thread_pool_create(useful, &plan->config.allocator, &pool, error));
    const pwk_task_runner runner = pwk_thread_pool_runner(pool);
    const pwk_status status = bake_with_runner(plan, &runner, baked, error);
    pwk_thread_pool_destroy(pool);
    return status;
}

pwk_status pwk_bake(const pwk_level *level, const pwk_bake_config *config, pwk_baked *baked, pwk_error *error)
{
    if (!baked) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "baked is NULL");
    }
    *baked = (pwk_baked){0};
    pwk_plan *plan;
    PWK_TRY(pwk_plan_create(level, config, &plan, error));
    const pwk_task_runner *runner = plan->config.runner;
    const pwk_status status =
        runner ? bake_with_runner(plan, runner, baked, error) : bake_with_own_threads(plan, baked, error);
    pwk_plan_destroy(plan);
    return status;
}
