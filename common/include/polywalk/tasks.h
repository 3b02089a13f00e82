/* The hook through which Polywalk runs work in parallel, and a thread pool that fills it. */
#ifndef POLYWALK_TASKS_H
#define POLYWALK_TASKS_H

#include <polywalk/memory.h>

#include <stdint.h>

#define PWK_MAX_WORKERS 1024

/* One item of work. Calls that run at the same time have different values of `worker`. */
typedef void pwk_task(void *context, uint32_t index, uint32_t worker);

/* A job system: your engine's, or pwk_thread_pool_runner's. */
typedef struct pwk_task_runner {
    /* Calls `task` once for each index below `count`, in any order, and returns when all are done. */
    void (*parallel_for)(void *user, pwk_task *task, void *context, uint32_t count);
    void *user;
    uint32_t worker_count; /* Every `worker` is below this; 1 to PWK_MAX_WORKERS. */
} pwk_task_runner;

/* Threads that sleep until there is work. */
typedef struct pwk_thread_pool pwk_thread_pool;

/* The number of cores this process may use; at least 1. */
PWK_API uint32_t pwk_core_count(void);

/* `worker_count` includes the thread that calls parallel_for. `allocator` may be NULL. */
PWK_API pwk_status pwk_thread_pool_create(uint32_t worker_count, const pwk_allocator *allocator,
                                          pwk_thread_pool **pool, pwk_error *error);
PWK_API void pwk_thread_pool_destroy(pwk_thread_pool *pool);

/* Valid while the pool lives. It serves one parallel_for at a time, so two threads that bake, rebuild or
 * step at once need a pool each. NULL gives an empty runner, which every call refuses. */
PWK_API pwk_task_runner pwk_thread_pool_runner(pwk_thread_pool *pool);

#endif
