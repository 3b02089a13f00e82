#include "tools/cli/simulation.h"

#include "common/src/fail.h"
#include "tools/cli/staging.h"
#include "tools/io/src/containers.h"

const char *const agent_state_names[AGENT_STATE_COUNT] = {
    [PWK_AGENT_IDLE] = "idle",       [PWK_AGENT_PLANNING] = "planning",       [PWK_AGENT_MOVING] = "moving",
    [PWK_AGENT_WAITING] = "waiting", [PWK_AGENT_ON_LINK] = "on_link",         [PWK_AGENT_ARRIVED] = "arrived",
    [PWK_AGENT_BLOCKED] = "blocked", [PWK_AGENT_UNREACHABLE] = "unreachable",
};

static pwk_status create_crowd(crowd_simulation *simulation, const crowd_world *world, uint32_t worker_count,
                               pwk_error *error)
{
    PWK_TRY(pwk_thread_pool_create(worker_count, NULL, &simulation->pool, error));
    simulation->runner = pwk_thread_pool_runner(simulation->pool);
    for (uint32_t i = 0; i < world->mesh_count * worker_count; i++) {
        pwk_query *query;
        PWK_TRY(pwk_query_create(world->meshes[i / worker_count], NULL, &query, error));
        arrput(simulation->queries, query);
        arrput(simulation->planners, pwk_query_planner(query));
    }
    pwk_crowd_config config = pwk_crowd_config_default();
    config.planners = simulation->planners;
    config.planner_count = (uint32_t)arrlenu(simulation->planners);
    config.profile_count = world->mesh_count;
    config.runner = &simulation->runner;
    if (arrlenu(simulation->filters) > 1) {
        config.filters = simulation->filters;
        config.filter_count = (uint32_t)arrlenu(simulation->filters);
    }
    return pwk_crowd_create(&config, &simulation->crowd, error);
}

pwk_status start_simulation(crowd_simulation *simulation, const crowd_world *world,
                            const crowd_scenario *scenario, uint32_t worker_count, pwk_error *error)
{
    simulation->frame = &pwk_mesh_get_info(world->meshes[0])->frame;
    PWK_TRY(stage_filters(simulation, world, scenario, error));
    PWK_TRY(create_crowd(simulation, world, worker_count, error));
    return stage_crowd(simulation, world, scenario, error);
}

void end_simulation(crowd_simulation *simulation)
{
    pwk_crowd_destroy(simulation->crowd);
    for (size_t i = 0; i < arrlenu(simulation->queries); i++) {
        pwk_query_destroy(simulation->queries[i]);
    }
    pwk_thread_pool_destroy(simulation->pool);
    arrfree(simulation->queries);
    arrfree(simulation->planners);
    arrfree(simulation->filters);
    arrfree(simulation->points);
    arrfree(simulation->agents);
}

pwk_agent_info simulated_agent(const crowd_simulation *simulation, size_t index)
{
    pwk_agent_info info = {0};
    (void)pwk_crowd_get_agent(simulation->crowd, simulation->agents[index],
                              &info); /* None is ever removed. */
    return info;
}
