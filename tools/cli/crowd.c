/* polywalk crowd */
#include "tools/cli/arguments.h"
#include "tools/cli/files.h"
#include "tools/cli/report.h"
#include "tools/cli/simulation.h"
#include "tools/io/src/containers.h"
#include "tools/io/src/export/output.h"

static const cli_flag trace_flag = {"trace", "FILE", "Write every agent at every step, as CSV", 0};
static const cli_flag threads_flag = {"threads", "N", "Never changes the result [all cores]", 0};

typedef struct crowd_job {
    const char *trace_path; /* NULL if no trace is wanted. */
    uint32_t worker_count;
    crowd_scenario scenario;
    pwk_mesh *mesh;
    crowd_simulation simulation;
    double seconds; /* Spent on simulating alone. */
    pwk_output trace;
} crowd_job;

static pwk_status protect_inputs(cli_call *call, const char *output)
{
    PWK_TRY(protect_input(call, call->operand, output));
    return protect_input(call, call->second_operand, output);
}

static pwk_status prepare_job(cli_call *call, crowd_job *job)
{
    job->trace_path = flag_value(call, &trace_flag);
    job->worker_count = pwk_core_count();
    PWK_TRY(protect_inputs(call, job->trace_path));
    PWK_TRY(flag_whole_number(call, &threads_flag, 1, PWK_MAX_WORKERS, &job->worker_count));
    PWK_TRY(load_mesh(call->operand, &job->mesh, &call->error));
    return read_scenario(call->second_operand, &job->scenario, &call->error);
}

static void trace_step(pwk_output *trace, const crowd_simulation *simulation, uint32_t step)
{
    if (step == 0) {
        pwk_output_add(trace, "step,agent,x,y,z,state\n");
    }
    for (size_t index = 0; index < arrlenu(simulation->agents); index++) {
        const pwk_agent_info agent = simulated_agent(simulation, index);
        pwk_output_add_count(trace, step);
        pwk_output_add(trace, ",");
        pwk_output_add_count(trace, index);
        pwk_output_add(trace, ",");
        pwk_output_add_point(trace, simulation->frame, agent.position, ",");
        pwk_output_add(trace, ",");
        pwk_output_add(trace, agent_state_names[agent.state]);
        pwk_output_add(trace, "\n");
    }
}

static pwk_status record_step(crowd_job *job, uint32_t step, pwk_error *error)
{
    if (job->trace_path) {
        trace_step(&job->trace, &job->simulation, step);
    }
    return job->trace.out_of_memory ? PWK_FAIL_MEMORY(error) : PWK_OK;
}

/* Step 0 places the agents. */
static pwk_status simulate(crowd_job *job, pwk_error *error)
{
    for (uint32_t step = 0; step <= job->scenario.step_count; step++) {
        const double start = seconds_now();
        PWK_TRY(step == 0
                    ? start_simulation(&job->simulation, job->mesh, &job->scenario, job->worker_count, error)
                    : pwk_crowd_step(job->simulation.crowd, job->scenario.step_seconds, error));
        job->seconds += seconds_now() - start;
        PWK_TRY(record_step(job, step, error));
    }
    return PWK_OK;
}

static cJSON *describe_outcome(const crowd_job *job)
{
    const size_t agent_count = arrlenu(job->simulation.agents);
    uint32_t counts[AGENT_STATE_COUNT] = {0};
    for (size_t index = 0; index < agent_count; index++) {
        counts[simulated_agent(&job->simulation, index).state]++;
    }
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "agents", (double)agent_count);
    cJSON_AddNumberToObject(report, "steps", job->scenario.step_count);
    report_rounded(report, "simulate_ms", job->seconds * 1e3, 3);
    cJSON *states = cJSON_AddObjectToObject(report, "states");
    for (int state = 0; state < AGENT_STATE_COUNT; state++) {
        cJSON_AddNumberToObject(states, agent_state_names[state], counts[state]);
    }
    return report;
}

static pwk_status do_job(cli_call *call, crowd_job *job)
{
    PWK_TRY(prepare_job(call, job));
    PWK_TRY(simulate(job, &call->error));
    if (job->trace_path) {
        PWK_TRY(pwk_file_write(job->trace_path, job->trace.bytes, arrlenu(job->trace.bytes), &call->error));
    }
    print_report(job->trace_path ? report_stream(job->trace_path) : stdout, describe_outcome(job),
                 flag_value(call, &json_flag));
    return PWK_OK;
}

static pwk_status run_crowd(cli_call *call)
{
    crowd_job job = {0};
    const pwk_status status = do_job(call, &job);
    pwk_output_free(&job.trace);
    end_simulation(&job.simulation);
    pwk_mesh_destroy(job.mesh);
    free_scenario(&job.scenario);
    return status;
}

const cli_command crowd_command = {
    .name = "crowd",
    .summary = "Walk a crowd of agents over a baked mesh",
    .operand = "a baked mesh",
    .second_operand = "a scenario, as JSON",
    .usage = "polywalk crowd MESH SCENARIO [FLAGS]",
    .example = "polywalk crowd castle.pwk castle_crowd.json --trace trace.csv",
    .flags = {&trace_flag, &threads_flag, &json_flag},
    .run = run_crowd,
};
