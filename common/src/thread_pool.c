/* The default task runner: threads that sleep between jobs and claim indices from a shared counter. */
#define _POSIX_C_SOURCE 200809L

#include "common/src/fail.h"
#include "common/src/memory.h"

#include <polywalk/tasks.h>

#include <pthread.h>
#include <stdatomic.h>

typedef struct helper {
    pwk_thread_pool *pool;
    pthread_t thread;
    uint32_t worker;
} helper;

struct pwk_thread_pool {
    pwk_allocator allocator;
    pthread_mutex_t lock;
    pthread_cond_t job_posted, job_finished;
    uint64_t job_number;
    bool job_open; /* Helpers that wake late do not join, so nobody waits for them. */
    bool stopping;
    uint32_t busy_helpers;

    pwk_task *task;
    void *context;
    uint32_t count;
    atomic_uint_least64_t next_index;

    uint32_t helper_count;
    helper helpers[];
};

static void work(pwk_thread_pool *pool, uint32_t worker)
{
    for (uint64_t index; (index = atomic_fetch_add(&pool->next_index, 1)) < pool->count;) {
        pool->task(pool->context, (uint32_t)index, worker);
    }
}

static void *serve(void *argument)
{
    const helper *self = argument;
    pwk_thread_pool *pool = self->pool;
    uint64_t served = 0;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (!pool->job_open || served == pool->job_number) {
            pthread_cond_wait(&pool->job_posted, &pool->lock);
            continue;
        }
        served = pool->job_number;
        pool->busy_helpers++;
        pthread_mutex_unlock(&pool->lock);
        work(pool, self->worker);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy_helpers == 0) {
            pthread_cond_signal(&pool->job_finished);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void parallel_for(void *user, pwk_task *task, void *context, uint32_t count)
{
    pwk_thread_pool *pool = user;
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    atomic_store(&pool->next_index, 0);
    pool->job_number++;
    pool->job_open = count > 1;
    if (pool->job_open) {
        pthread_cond_broadcast(&pool->job_posted);
    }
    pthread_mutex_unlock(&pool->lock);

    work(pool, 0);

    pthread_mutex_lock(&pool->lock);
    pool->job_open = false;
    while (pool->busy_helpers > 0) {
        pthread_cond_wait(&pool->job_finished, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

static bool start_helpers(pwk_thread_pool *pool, uint32_t count)
{
    for (; pool->helper_count < count; pool->helper_count++) {
        helper *next = &pool->helpers[pool->helper_count];
        *next = (helper){.pool = pool, .worker = pool->helper_count + 1};
        if (pthread_create(&next->thread, NULL, serve, next) != 0) {
            return false;
        }
    }
    return true;
}

pwk_status pwk_thread_pool_create(uint32_t worker_count, const pwk_allocator *allocator,
                                  pwk_thread_pool **pool, pwk_error *error)
{
    if (!pool || !pwk_allocator_is_valid(allocator)) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "pool is NULL, or the allocator lacks one function");
    }
    *pool = NULL;
    if (worker_count < 1 || worker_count > PWK_MAX_WORKERS) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "worker_count is %u; it must be from 1 to %d",
                        worker_count, PWK_MAX_WORKERS);
    }
    pwk_thread_pool *made = pwk_allocate(allocator, sizeof *made + (worker_count - 1) * sizeof(helper));
    if (!made) {
        return PWK_FAIL_MEMORY(error);
    }
    *made = (pwk_thread_pool){.allocator = allocator ? *allocator : (pwk_allocator){0},
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .job_posted = PTHREAD_COND_INITIALIZER,
                              .job_finished = PTHREAD_COND_INITIALIZER};
    if (!start_helpers(made, worker_count - 1)) {
        pwk_thread_pool_destroy(made);
        return PWK_FAIL(error, PWK_ERROR_SYSTEM, "the system refused to start %u threads; ask for fewer",
                        worker_count);
    }
    *pool = made;
    return PWK_OK;
}

void pwk_thread_pool_destroy(pwk_thread_pool *pool)
{
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->job_posted);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->helper_count; i++) {
        pthread_join(pool->helpers[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->job_finished);
    pthread_cond_destroy(&pool->job_posted);
    pthread_mutex_destroy(&pool->lock);
    const pwk_allocator allocator = pool->allocator;
    pwk_release(&allocator, pool);
}

pwk_task_runner pwk_thread_pool_runner(pwk_thread_pool *pool)
{
    return (pwk_task_runner){parallel_for, pool, pool->helper_count + 1};
}
