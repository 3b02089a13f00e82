/* polywalk path */
#include "tools/cli/arguments.h"
#include "tools/cli/batch.h"
#include "tools/cli/files.h"
#include "tools/cli/picture.h"
#include "tools/cli/report.h"
#include "tools/io/src/containers.h"
#include "tools/io/src/number.h"

#include <polywalk/query.h>

static const cli_flag from_flag = {"from", "X,Y,Z", "The start, in the level's own coordinates", 0};
static const cli_flag to_flag = {"to", "X,Y,Z", "The goal", 0};
static const cli_flag batch_flag = {"batch", "FILE", "Instead, a start and a goal on each line: six numbers",
                                    0};
static const cli_flag mode_flag = {"mode", "shortest|fast", "Both search with A* and a funnel [shortest]", 0};
static const cli_flag sideways_flag = {"snap-sideways", "SIZE",
                                       "World units within which ends snap to the mesh [2]", 0};
static const cli_flag vertical_flag = {"snap-vertical", "SIZE", "The same, up or down [4]", 0};
static const cli_flag output_flag = {"output", "FILE", "Draw the path: .png or .svg", 'o'};

typedef struct path_job {
    pwk_query_options options;
    pwk_export_options picture;
    path_request *requests; /* A growing array. */
    pwk_mesh *mesh;
    pwk_query *query;
} path_job;

typedef struct path_result {
    pwk_status status;
    pwk_path path;
    double seconds;
} path_result;

/* ---- What is asked for ---- */

static pwk_status read_query_flags(cli_call *call, pwk_query_options *options)
{
    static const char *const modes[] = {[PWK_PATH_SHORTEST] = "shortest", [PWK_PATH_FAST] = "fast", NULL};
    *options = pwk_query_options_default();
    int mode = (int)options->mode;
    double sideways = (double)options->snap_sideways;
    double vertical = (double)options->snap_vertical;
    PWK_TRY(flag_choice(call, &mode_flag, modes, &mode));
    PWK_TRY(flag_number(call, &sideways_flag, 0, PWK_LARGEST_COORDINATE, &sideways));
    PWK_TRY(flag_number(call, &vertical_flag, 0, PWK_LARGEST_COORDINATE, &vertical));
    options->mode = (pwk_path_mode)mode;
    options->snap_sideways = (float)sideways;
    options->snap_vertical = (float)vertical;
    return PWK_OK;
}

static pwk_status read_requests(cli_call *call, path_request **requests)
{
    const char *batch = flag_value(call, &batch_flag);
    if (batch &&
        (flag_value(call, &from_flag) || flag_value(call, &to_flag) || flag_value(call, &output_flag))) {
        return FAIL_USAGE(call, "--batch does not go with --from, --to or --output, which are for one path");
    }
    if (batch) {
        return read_batch(batch, requests, &call->error);
    }
    path_request request = {0};
    PWK_TRY(require_flag(call, &from_flag));
    PWK_TRY(require_flag(call, &to_flag));
    PWK_TRY(flag_point(call, &from_flag, &request.from));
    PWK_TRY(flag_point(call, &to_flag, &request.to));
    arrput(*requests, request);
    return PWK_OK;
}

static pwk_status prepare_job(cli_call *call, path_job *job)
{
    const char *output = flag_value(call, &output_flag);
    if (output) {
        PWK_TRY(require_extension(call, output, (const char *[]){".png", ".svg", NULL}));
        PWK_TRY(protect_input(call, call->operand, output));
    }
    PWK_TRY(read_picture_flags(call, &job->picture));
    PWK_TRY(read_query_flags(call, &job->options));
    PWK_TRY(read_requests(call, &job->requests));
    PWK_TRY(load_mesh(call->operand, &job->mesh, &call->error));
    return pwk_query_create(job->mesh, NULL, &job->query, &call->error);
}

/* ---- The answers ---- */

static const pwk_frame *frame_of(const path_job *job)
{
    return &pwk_mesh_get_info(job->mesh)->frame;
}

static path_result find_path(const path_job *job, path_request request)
{
    const pwk_vec3 from = pwk_frame_to_mesh(frame_of(job), request.from);
    const pwk_vec3 to = pwk_frame_to_mesh(frame_of(job), request.to);
    path_result result = {0};
    const double start = seconds_now();
    result.status = pwk_find_path(job->query, from, to, &job->options, &result.path);
    result.seconds = seconds_now() - start;
    return result;
}

static const char *outcome_name(pwk_status status)
{
    return status == PWK_OK ? "complete" : status == PWK_PARTIAL ? "partial" : "off_mesh";
}

static float level_length(const path_job *job, const path_result *result)
{
    return (float)((double)result->path.length / frame_of(job)->scale);
}

static cJSON *describe_path(const path_job *job, const path_result *result)
{
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "status", outcome_name(result->status));
    report_float(report, "length", level_length(job, result));
    report_rounded(report, "microseconds", result->seconds * 1e6, 3);
    cJSON *points = cJSON_AddArrayToObject(report, "points");
    for (uint32_t index = 0; index < result->path.point_count; index++) {
        cJSON_AddItemToArray(points, point_item(frame_of(job), result->path.points[index]));
    }
    return report;
}

static void note_shortfall(const path_job *job, pwk_status status)
{
    if (status == PWK_PARTIAL) {
        print_note("the goal is off the mesh or cut off, so the path ends as near to it as it can");
    } else if (status == PWK_OFF_MESH) {
        print_note(
            "no mesh lies within %g sideways and %g up or down of the start; \"polywalk info\" gives its "
            "bounds",
            (double)job->options.snap_sideways, (double)job->options.snap_vertical);
    }
}

static void print_path(const cli_call *call, const path_job *job, path_request request,
                       const path_result *result)
{
    if (flag_value(call, &json_flag)) {
        print_report(stdout, describe_path(job, result), true);
    } else if (flag_value(call, &batch_flag)) {
        printf("line %zu: %s, length %g, %u points\n", request.line, outcome_name(result->status),
               (double)level_length(job, result), result->path.point_count);
    } else {
        note_shortfall(job, result->status);
        print_report(stdout, describe_path(job, result), false);
    }
}

static pwk_status answer(cli_call *call, path_job *job, path_request request)
{
    const path_result result = find_path(job, request);
    if (result.status < PWK_OK) {
        return PWK_FAIL(&call->error, result.status, "the search from %.15g,%.15g,%.15g failed: %s",
                        request.from.x, request.from.y, request.from.z, pwk_status_name(result.status));
    }
    const char *output = flag_value(call, &output_flag);
    if (output) {
        job->picture.path_points = result.path.points;
        job->picture.path_point_count = result.path.point_count;
        PWK_TRY(pwk_export_mesh(job->mesh, output, &job->picture, &call->error));
    }
    print_path(call, job, request, &result);
    return PWK_OK;
}

static pwk_status run_path(cli_call *call)
{
    path_job job = {0};
    pwk_status status = prepare_job(call, &job);
    for (size_t index = 0; status == PWK_OK && index < arrlenu(job.requests) && !ferror(stdout); index++) {
        status = answer(call, &job, job.requests[index]);
    }
    pwk_query_destroy(job.query);
    pwk_mesh_destroy(job.mesh);
    arrfree(job.requests);
    return status;
}

const cli_command path_command = {
    .name = "path",
    .summary = "Find paths on a baked mesh",
    .operand = "a baked mesh",
    .usage = "polywalk path MESH --from X,Y,Z --to X,Y,Z [FLAGS]\n"
             "       polywalk path MESH --batch FILE [FLAGS]",
    .example = "polywalk path castle.pwk --from 0,0,30 --to -8,0,-5 -o path.png",
    .flags = {&from_flag, &to_flag, &batch_flag, &mode_flag, &sideways_flag, &vertical_flag, &json_flag,
              &output_flag, &size_flag, &color_flag, &title_flag},
    .run = run_path,
};
