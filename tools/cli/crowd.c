/* polywalk crowd */
#include "tools/cli/arguments.h"
#include "tools/cli/files.h"
#include "tools/cli/picture.h"
#include "tools/cli/recording.h"
#include "tools/cli/report.h"
#include "tools/io/src/containers.h"

#include <math.h>

static const cli_flag trace_flag = {"trace", "FILE", "Write every agent at every step, as CSV", 0};
static const cli_flag output_flag = {"output", "FILE", "Draw the tracks: .png or .svg", 'o'};
static const cli_flag threads_flag = {"threads", "N", "Never changes the result [all cores]", 0};

typedef struct crowd_job {
    pwk_export_options picture;
    uint32_t worker_count;
    crowd_scenario scenario;
    pwk_mesh **meshes; /* A growing array, with one for each of the scenario's profiles. */
    crowd_world world;
    crowd_simulation simulation;
    double seconds; /* Spent on simulating alone. */
    double worst_step_seconds;
    crowd_recording recording;
} crowd_job;

static pwk_status protect_inputs(cli_call *call, const char *output)
{
    PWK_TRY(protect_input(call, call->operand, output));
    return protect_input(call, call->second_operand, output);
}

static pwk_status read_output_flags(cli_call *call, crowd_recording *recording)
{
    const char *trace = recording->trace_path = flag_value(call, &trace_flag);
    const char *picture = recording->picture_path = flag_value(call, &output_flag);
    if (picture) {
        PWK_TRY(require_extension(call, picture, (const char *[]){".png", ".svg", NULL}));
    }
    if (picture && trace && strcmp(picture, trace) == 0) {
        return FAIL_USAGE(call, "--trace and --output name the same file");
    }
    PWK_TRY(protect_inputs(call, trace));
    PWK_TRY(protect_inputs(call, picture));
    return refuse_misleading_name(call, trace, "a trace as CSV");
}

static pwk_status load_profile(cli_call *call, const pwk_file_bytes *bytes, const char *name, crowd_job *job)
{
    pwk_mesh *mesh;
    PWK_TRY(mesh_from_bytes(bytes, call->operand, *name ? name : NULL, &mesh, &call->error));
    arrput(job->meshes, mesh);
    if (job->world.mesh_count == PWK_MAX_PROFILES) {
        return PWK_FAIL(&call->error, PWK_ERROR_LIMIT,
                        "a crowd has at most %d profiles, its default one included", PWK_MAX_PROFILES);
    }
    job->world.meshes[job->world.mesh_count++] = mesh;
    return PWK_OK;
}

static pwk_status read_inputs(cli_call *call, const pwk_file_bytes *mesh_bytes, crowd_job *job)
{
    PWK_TRY(
        read_scenario(call->second_operand, flag_value(call, &profile_flag), &job->scenario, &call->error));
    for (size_t i = 0; i < arrlenu(job->scenario.profiles); i++) {
        PWK_TRY(load_profile(call, mesh_bytes, job->scenario.profiles[i].text, job));
    }
    return PWK_OK;
}

static pwk_status prepare_job(cli_call *call, crowd_job *job)
{
    PWK_TRY(read_output_flags(call, &job->recording));
    PWK_TRY(read_picture_flags(call, flag_value(call, &output_flag), &job->picture));
    job->worker_count = pwk_core_count();
    PWK_TRY(flag_whole_number(call, &threads_flag, 1, PWK_MAX_WORKERS, &job->worker_count));
    pwk_file_bytes bytes;
    PWK_TRY(pwk_file_read(call->operand, &bytes, &call->error));
    const pwk_status status = read_inputs(call, &bytes, job);
    pwk_file_bytes_free(&bytes);
    return status;
}

/* Step 0 of the recording is the scene as it is set up. */
static pwk_status set_up(crowd_job *job, pwk_error *error)
{
    const double start = seconds_now();
    PWK_TRY(start_simulation(&job->simulation, &job->world, &job->scenario, job->worker_count, error));
    job->seconds = seconds_now() - start;
    record_obstacles(&job->recording, &job->simulation, &job->scenario);
    return record_step(&job->recording, &job->simulation, 0, error);
}

static pwk_status simulate(crowd_job *job, pwk_error *error)
{
    for (uint32_t step = 1; step <= job->scenario.step_count; step++) {
        const double start = seconds_now();
        PWK_TRY(pwk_crowd_step(job->simulation.crowd, job->scenario.step_seconds, error));
        const double seconds = seconds_now() - start;
        job->seconds += seconds;
        job->worst_step_seconds = fmax(job->worst_step_seconds, seconds);
        PWK_TRY(record_step(&job->recording, &job->simulation, step, error));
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
    report_rounded(report, "worst_step_ms", job->worst_step_seconds * 1e3, 3);
    cJSON *states = cJSON_AddObjectToObject(report, "states");
    for (int state = 0; state < AGENT_STATE_COUNT; state++) {
        cJSON_AddNumberToObject(states, agent_state_names[state], counts[state]);
    }
    return report;
}

static pwk_status do_job(cli_call *call, crowd_job *job)
{
    PWK_TRY(prepare_job(call, job));
    PWK_TRY(begin_recording(&job->recording, &job->scenario, &call->error));
    PWK_TRY(set_up(job, &call->error));
    PWK_TRY(simulate(job, &call->error));
    PWK_TRY(save_recording(&job->recording, job->world.meshes[0], job->picture, &call->error));
    const char *trace = job->recording.trace_path;
    print_report(trace ? report_stream(trace) : stdout, describe_outcome(job), flag_value(call, &json_flag));
    return PWK_OK;
}

static pwk_status run_crowd(cli_call *call)
{
    crowd_job job = {0};
    const pwk_status status = do_job(call, &job);
    free_recording(&job.recording);
    end_simulation(&job.simulation);
    for (size_t i = 0; i < arrlenu(job.meshes); i++) {
        pwk_mesh_destroy(job.meshes[i]);
    }
    arrfree(job.meshes);
    free_scenario(&job.scenario);
    return status;
}

const cli_command crowd_command = {
    .name = "crowd",
    .summary = "Walk a crowd of agents over a baked mesh",
    .operand = "a baked mesh",
    .second_operand = "a scenario, as JSON",
    .usage = "polywalk crowd MESH SCENARIO [FLAGS]",
    .example = "polywalk crowd castle.pwk castle_crowd.json -o tracks.svg",
    .flags = {&profile_flag, &trace_flag, &threads_flag, &json_flag, &output_flag, &size_flag, &color_flag,
              &title_flag},
    .run = run_crowd,
};
