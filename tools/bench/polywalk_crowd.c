/* Polywalk's crowd on the plaza. */
#include "tools/bench/crowds.h"

#include "common/src/fail.h"
#include "tools/bench/measure.h"
#include "tools/cli/simulation.h"
#include "tools/io/src/containers.h"

enum {
    LONGEST_WARM_UP = 60 * STEPS_PER_SECOND
};

static crowd_scenario scenario_on(const bench_plaza *plaza)
{
    crowd_scenario scenario = {.file = "the plaza"};
    for (uint32_t index = 0; index < plaza->agent_count; index++) {
        const point_pair trip = plaza->trips[index];
        const scenario_agent agent = {.config = pwk_agent_config_default(),
                                      .position = {(double)trip.start.x, 0, (double)trip.start.z},
                                      .goal = {(double)trip.goal.x, 0, (double)trip.goal.z},
                                      .has_goal = true};
        arrput(scenario.agents, agent);
    }
    return scenario;
}

static pwk_status take_steps(pwk_crowd *crowd, int count, pwk_error *error)
{
    for (int step = 0; step < count; step++) {
        PWK_TRY(pwk_crowd_step(crowd, 1.0f / STEPS_PER_SECOND, error));
    }
    return PWK_OK;
}

static bool all_have_paths(const crowd_simulation *simulation)
{
    for (size_t index = 0; index < arrlenu(simulation->agents); index++) {
        if (!simulated_agent(simulation, index).has_path) {
            return false;
        }
    }
    return true;
}

static pwk_status warm_up(const crowd_simulation *simulation, pwk_error *error)
{
    for (int step = 0; step < LONGEST_WARM_UP; step += STEPS_PER_SECOND) {
        PWK_TRY(take_steps(simulation->crowd, STEPS_PER_SECOND, error));
        if (all_have_paths(simulation)) {
            return PWK_OK;
        }
    }
    return PWK_FAIL(error, PWK_ERROR_LIMIT, "some agents on the plaza have no path after a minute");
}

static pwk_status time_simulation(const crowd_run *run, const crowd_scenario *scenario,
                                  crowd_simulation *simulation, double *milliseconds, pwk_error *error)
{
    const crowd_world world = {{run->mesh}, run->mesh != NULL};
    stopwatch watch = stopwatch_start();
    PWK_TRY(start_simulation(simulation, &world, scenario, run->worker_count, error));
    if (run->is_steady) {
        PWK_TRY(warm_up(simulation, error));
        watch = stopwatch_start();
    }
    PWK_TRY(take_steps(simulation->crowd, TIMED_STEPS, error));
    *milliseconds = stopwatch_lap(&watch);
    return PWK_OK;
}

pwk_status time_polywalk_crowd(const crowd_run *run, double *milliseconds, pwk_error *error)
{
    crowd_scenario scenario = scenario_on(run->plaza);
    crowd_simulation simulation = {0};
    const pwk_status status = time_simulation(run, &scenario, &simulation, milliseconds, error);
    end_simulation(&simulation);
    arrfree(scenario.agents);
    return status;
}
