/* A scenario's crowd on a mesh, with the threads and planners that it needs. */
#ifndef POLYWALK_CLI_SIMULATION_H
#define POLYWALK_CLI_SIMULATION_H

#include "tools/cli/scenario.h"

#include <polywalk/query.h>

/* A simulation's mesh never changes, so no agent is ever off the ground. */
enum {
    AGENT_STATE_COUNT = PWK_AGENT_UNREACHABLE + 1
};

extern const char *const agent_state_names[AGENT_STATE_COUNT];

/* Starts as all zeros, and must not be moved once started. The arrays are growing ones. */
typedef struct crowd_simulation {
    const pwk_frame *frame;
    pwk_thread_pool *pool;
    pwk_task_runner runner;
    pwk_query **queries; /* One for each mesh and worker, like the planners. */
    pwk_planner *planners;
    pwk_filter *filters; /* The default one, and then the scenario's. */
    pwk_vec3 *points;    /* The scenario's, in mesh space. */
    pwk_crowd *crowd;
    pwk_agent_id *agents; /* In the scenario's order. */
} crowd_simulation;

/* A mesh for each of the scenario's profiles. */
typedef struct crowd_world {
    const pwk_mesh *meshes[PWK_MAX_PROFILES];
    uint32_t mesh_count;
} crowd_world;

/* Sets the scenario up. `error` must not be NULL. End the simulation whatever the result. */
pwk_status start_simulation(crowd_simulation *simulation, const crowd_world *world,
                            const crowd_scenario *scenario, uint32_t worker_count, pwk_error *error);
void end_simulation(crowd_simulation *simulation);

pwk_agent_info simulated_agent(const crowd_simulation *simulation, size_t index);

#endif
