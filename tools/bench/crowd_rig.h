/* A Polywalk crowd to measure, with the threads and planners that it needs. */
#ifndef POLYWALK_BENCH_CROWD_RIG_H
#define POLYWALK_BENCH_CROWD_RIG_H

#include "tools/bench/pairs.h"

#include <polywalk/bake.h>
#include <polywalk/crowd.h>
#include <polywalk/query.h>

enum {
    MOST_RIG_WORKERS = 2
};

/* Starts as all zeros, and must not be moved once started. */
typedef struct crowd_rig {
    pwk_thread_pool *pool;
    pwk_task_runner runner;
    pwk_query *queries[MOST_RIG_WORKERS];
    pwk_planner planners[MOST_RIG_WORKERS];
    pwk_crowd *crowd;
    pwk_agent_id *agents; /* An stb_ds array. */
} crowd_rig;

pwk_status bake_rig_mesh(const pwk_level *level, const pwk_bake_config *config, pwk_mesh **mesh,
                         pwk_error *error);

/* Without a mesh, the crowd is for avoidance alone. The queries share the config's allocator. End the rig
 * whatever the result. */
pwk_status start_rig(crowd_rig *rig, const pwk_mesh *mesh, uint32_t worker_count, pwk_crowd_config config,
                     pwk_error *error);
void end_rig(crowd_rig *rig);

/* Puts a default agent at the start of each trip, without an order. */
pwk_status add_rig_agents(crowd_rig *rig, const point_pair *trips, uint32_t count, pwk_error *error);

pwk_agent_info rig_agent(const crowd_rig *rig, size_t index);
bool all_have_paths(const crowd_rig *rig);

#endif
