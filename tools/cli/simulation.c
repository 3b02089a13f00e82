#include "tools/cli/simulation.h"

#include "common/src/fail.h"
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
    config.profile_count = world->mesh_count > 0 ? world->mesh_count : 1;
    config.runner = &simulation->runner;
    /* Without a mesh, the crowd is for avoidance alone. */
    config.stages[PWK_STAGE_FLOW].is_on = config.stages[PWK_STAGE_COLLISION].is_on = world->mesh_count > 0;
    return pwk_crowd_create(&config, &simulation->crowd, error);
}

static pwk_status add_agent(crowd_simulation *simulation, const scenario_agent *agent, pwk_error *error)
{
    const pwk_vec3 position = pwk_frame_to_mesh(simulation->frame, agent->position);
    pwk_agent_id id;
    pwk_status status = pwk_crowd_add_agent(simulation->crowd, position, &agent->config, &id, error);
    if (status == PWK_OFF_MESH) {
        return PWK_FAIL(error, status,
                        "the position %.15g,%.15g,%.15g is off the mesh; \"polywalk info\" gives its bounds",
                        agent->position.x, agent->position.y, agent->position.z);
    }
    PWK_TRY(status);
    arrput(simulation->agents, id);
    if (agent->has_goal) {
        status = pwk_crowd_set_goal(simulation->crowd, id, pwk_frame_to_mesh(simulation->frame, agent->goal));
    }
    return status == PWK_OK ? PWK_OK
                            : PWK_FAIL(error, status, "the goal is refused: %s", pwk_status_name(status));
}

pwk_status start_simulation(crowd_simulation *simulation, const crowd_world *world,
                            const crowd_scenario *scenario, uint32_t worker_count, pwk_error *error)
{
    static const pwk_frame plain_frame = {.scale = 1, .up = PWK_UP_Y};
    simulation->frame = world->mesh_count > 0 ? &pwk_mesh_get_info(world->meshes[0])->frame : &plain_frame;
    PWK_TRY(create_crowd(simulation, world, worker_count, error));
    for (size_t index = 0; index < arrlenu(scenario->agents); index++) {
        pwk_error cause;
        const pwk_status status = add_agent(simulation, &scenario->agents[index], &cause);
        if (status != PWK_OK) {
            return PWK_FAIL(error, status, "%.200s: agents[%zu]: %s", scenario->file, index, cause.message);
        }
    }
    return PWK_OK;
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
    arrfree(simulation->agents);
}

pwk_agent_info simulated_agent(const crowd_simulation *simulation, size_t index)
{
    pwk_agent_info info = {0};
    (void)pwk_crowd_get_agent(simulation->crowd, simulation->agents[index],
                              &info); /* None is ever removed. */
    return info;
}
