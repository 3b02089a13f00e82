/* polywalk bake */
#include "tools/cli/arguments.h"
#include "tools/cli/making.h"
#include "tools/cli/progress.h"
#include "tools/cli/report.h"
#include "tools/io/src/containers.h"

typedef struct bake_job {
    pwk_config *config;
    pwk_level level;
    pwk_baked baked;
    double read_seconds, bake_seconds;
} bake_job;

/* Settings that are each in range may still clash, which is best said before a large level is read. */
static pwk_status check_settings(cli_call *call, const bake_job *job)
{
    const char *path = flag_value(call, &config_flag);
    pwk_error clash;
    if (pwk_bake_config_validate(&job->config->bake, &clash) == PWK_OK) {
        return PWK_OK;
    }
    return path ? PWK_FAIL(&call->error, PWK_ERROR_FORMAT, "with %.200s: %s", path, clash.message)
                : FAIL_USAGE(call, "%s", clash.message);
}

static pwk_status read_level(cli_call *call, bake_job *job)
{
    pwk_obj_options options = watched_obj_options(job->config);
    const double start = seconds_now();
    const pwk_status status = pwk_obj_read(call->operand, &options, &job->level, &call->error);
    job->read_seconds = seconds_now() - start;
    if (status == PWK_OK) {
        note_reading(&options, job->level.frame);
    }
    arrfree(options.matched_rules);
    return status;
}

static void note_baking(const pwk_bake_config *config, const pwk_baked *baked)
{
    if (config->winding == PWK_WINDING_AUTO && baked->settings.winding == PWK_WINDING_CW) {
        print_note("next to nothing faced up, so the winding was flipped; --winding cw says so outright");
    }
    if (baked->degenerate_triangles > 0) {
        print_note("skipped %u degenerate triangle%s", baked->degenerate_triangles,
                   baked->degenerate_triangles == 1 ? "" : "s");
    }
}

static pwk_status bake_level(cli_call *call, bake_job *job)
{
    pwk_bake_config config = *pwk_config_for_level(job->config, &job->level);
    progress_bar bar;
    pwk_error cause;
    attach_progress_bar(&bar, &config);
    const double start = seconds_now();
    const pwk_status status = pwk_bake(&job->level, &config, &job->baked, &cause);
    job->bake_seconds = seconds_now() - start;
    erase_progress_bar(&bar);
    if (status != PWK_OK) {
        return PWK_FAIL(&call->error, status, "%.100s: %s", call->operand, cause.message);
    }
    note_baking(&config, &job->baked);
    return PWK_OK;
}

static cJSON *describe_bake(const bake_job *job)
{
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "vertices", job->level.vertex_count);
    cJSON_AddNumberToObject(report, "triangles", job->level.triangle_count);
    cJSON_AddNumberToObject(report, "degenerate_triangles", job->baked.degenerate_triangles);
    report_baked(report, &job->baked);
    report_rounded(report, "read_ms", job->read_seconds * 1e3, 3);
    report_rounded(report, "bake_ms", job->bake_seconds * 1e3, 3);
    return report;
}

static pwk_status bake_and_save(cli_call *call, bake_job *job)
{
    PWK_TRY(begin_making(call, &job->config));
    PWK_TRY(check_settings(call, job));
    PWK_TRY(read_level(call, job));
    PWK_TRY(bake_level(call, job));
    return finish_making(call, &job->baked, describe_bake(job));
}

static pwk_status run_bake(cli_call *call)
{
    bake_job job = {0};
    const pwk_status status = bake_and_save(call, &job);
    pwk_baked_free(&job.baked);
    pwk_obj_free(&job.level);
    pwk_config_destroy(job.config);
    return status;
}

const cli_command bake_command = {
    .name = "bake",
    .summary = "Bake a level into a navigation mesh",
    .operand = "a level, as an OBJ file",
    .usage = "polywalk bake LEVEL -o MESH [FLAGS]",
    .example = "polywalk bake castle.obj -o castle.pwk --agent-radius 0.4",
    .flags = {&mesh_output_flag, &config_flag, &json_flag},
    .settings = PWK_FOR_BAKE,
    .run = run_bake,
};
