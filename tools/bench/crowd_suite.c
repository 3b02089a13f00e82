/* What a step of a crowd costs: beside DetourCrowd, as the crowd grows, and on two threads. */
#include "common/src/fail.h"
#include "tools/bench/bench.h"
#include "tools/bench/crowds.h"
#include "tools/bench/measure.h"
#include "tools/bench/table.h"

#include <math.h>
#include <stdio.h>

/* So that trips are as long in a large crowd as in a small one. */
#define STEADY_REACH 40.0f

enum {
    SIZE_COUNT = 3,    /* Each has ten times the agents of the one before. */
    COMPARED_SIZES = 2 /* DetourCrowd would take minutes over the largest. */
};

/* In microseconds per agent and step; zero if not measured. */
typedef struct crowd_figures {
    uint32_t agent_count;
    double detour, whole, avoidance;
    double steady, two_threads;
} crowd_figures;

/* ---- Measuring ---- */

static void keep_best_cost(double *best, const bench_plaza *plaza, double milliseconds)
{
    keep_best(best, milliseconds * 1e3 / plaza->agent_count / TIMED_STEPS);
}

static pwk_status time_run(crowd_run run, double *best, pwk_error *error)
{
    double milliseconds;
    PWK_TRY(time_polywalk_crowd(&run, &milliseconds, error));
    keep_best_cost(best, run.plaza, milliseconds);
    return PWK_OK;
}

typedef struct crowd_trial {
    const bench_job *job;
    bench_plaza plaza;
    pwk_mesh *mesh;
    crowd_figures *figures;
} crowd_trial;

typedef pwk_status crowd_round(const crowd_trial *trial, pwk_error *error);

static pwk_status time_whole_steps(const crowd_trial *trial, pwk_error *error)
{
    const bench_plaza *plaza = &trial->plaza;
#ifdef WITH_RECAST
    double milliseconds;
    PWK_TRY(time_detour_crowd(plaza, &trial->job->config, &milliseconds, error));
    keep_best_cost(&trial->figures->detour, plaza, milliseconds);
#endif
    PWK_TRY(time_run((crowd_run){plaza, trial->mesh, .worker_count = 1}, &trial->figures->whole, error));
    return time_run((crowd_run){plaza, NULL, .worker_count = 1}, &trial->figures->avoidance, error);
}

static pwk_status time_steady_steps(const crowd_trial *trial, pwk_error *error)
{
    crowd_run run = {&trial->plaza, trial->mesh, .worker_count = 1, .is_steady = true};
    PWK_TRY(time_run(run, &trial->figures->steady, error));
    run.worker_count = 2;
    return time_run(run, &trial->figures->two_threads, error);
}

static pwk_status bake_plaza(crowd_trial *trial, pwk_error *error)
{
    pwk_baked baked;
    PWK_TRY(pwk_bake(&trial->plaza.level, &trial->job->config, &baked, error));
    const pwk_status status = pwk_mesh_load(baked.data, baked.size, NULL, &trial->mesh, error);
    pwk_baked_free(&baked);
    return status;
}

static pwk_status run_trial(const bench_job *job, crowd_round *time_round, float reach,
                            crowd_figures *figures, pwk_error *error)
{
    crowd_trial trial = {.job = job, .plaza = make_plaza(figures->agent_count, reach), .figures = figures};
    pwk_status status = bake_plaza(&trial, error);
    for (uint32_t round = 0; status == PWK_OK && round < job->rounds; round++) {
        status = time_round(&trial, error);
    }
    pwk_mesh_destroy(trial.mesh);
    free_plaza(&trial.plaza);
    return status;
}

/* ---- Printing ---- */

static void print_whole_steps(const crowd_figures *sizes)
{
    result_table table = table_start("A crowd's first five seconds, in microseconds per agent and step",
                                     "Agents|DetourCrowd|Polywalk|Speed-up|Avoidance alone|Speed-up");
    for (const crowd_figures *size = sizes; size < sizes + COMPARED_SIZES; size++) {
        table_add_number(&table, size->agent_count, 0);
        table_add_number(&table, size->detour, 3);
        table_add_number(&table, size->whole, 3);
        table_add_ratio(&table, size->detour, size->whole);
        table_add_number(&table, size->avoidance, 3);
        table_add_ratio(&table, size->detour, size->avoidance);
    }
    table_finish(&table);
    printf("\nOne thread, on a plaza with pillars and a quarter of an agent to the square metre, with goals\n"
           "all over it. Adding agents and planning count. Avoidance alone is ORCA by itself, on an open\n"
           "plane.\n");
}

static void print_steady_steps(const crowd_figures *sizes)
{
    result_table table = table_start("Steady steps, in microseconds per agent and step",
                                     "Agents|One thread|Against the smallest|Two threads|Speed-up");
    for (const crowd_figures *size = sizes; size < sizes + SIZE_COUNT; size++) {
        table_add_number(&table, size->agent_count, 0);
        table_add_number(&table, size->steady, 3);
        table_add_ratio(&table, size->steady, sizes->steady);
        table_add_number(&table, size->two_threads, 3);
        table_add_ratio(&table, size->steady, size->two_threads);
    }
    table_finish(&table);
    printf("\nThe five seconds after every agent has a path, to a goal within %g along each axis.\n",
           (double)STEADY_REACH);
}

pwk_status run_crowd_suite(const bench_job *job, pwk_error *error)
{
    crowd_figures sizes[SIZE_COUNT] = {
        {.agent_count = job->agents}, {.agent_count = 10 * job->agents}, {.agent_count = 100 * job->agents}};
    for (int size = 0; size < SIZE_COUNT; size++) {
        (void)fprintf(stderr, "Walking %u agents\n", sizes[size].agent_count);
        if (size < COMPARED_SIZES) {
            PWK_TRY(run_trial(job, time_whole_steps, INFINITY, &sizes[size], error));
        }
        PWK_TRY(run_trial(job, time_steady_steps, STEADY_REACH, &sizes[size], error));
    }
    print_whole_steps(sizes);
    print_steady_steps(sizes);
    return PWK_OK;
}
