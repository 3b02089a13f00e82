/* polywalk import */
#include "tools/cli/arguments.h"
#include "tools/cli/making.h"
#include "tools/cli/report.h"
#include "tools/io/src/containers.h"

typedef struct import_job {
    pwk_config *config;
    pwk_face_set faces;
    pwk_baked baked;
    double read_seconds, import_seconds;
} import_job;

static pwk_status read_faces(cli_call *call, import_job *job)
{
    pwk_obj_options options = watched_obj_options(job->config);
    const double start = seconds_now();
    const pwk_status status = pwk_obj_read_faces(call->operand, &options, &job->faces, &call->error);
    job->read_seconds = seconds_now() - start;
    if (status == PWK_OK) {
        note_reading(&options, job->faces.frame);
    }
    arrfree(options.matched_rules);
    return status;
}

static void note_importing(const import_job *job)
{
    if (arrlenu(job->config->level_volumes) > 0 || arrlenu(job->config->level_points) > 0) {
        print_note("the config's volumes and seeds are for bakes; an import takes the ground as it is");
    }
    const uint32_t skipped = job->baked.degenerate_triangles;
    if (skipped > 0) {
        print_note("skipped %u face%s with no area seen from above", skipped, skipped == 1 ? "" : "s");
    }
}

static pwk_status import_faces(cli_call *call, import_job *job)
{
    const pwk_import_config *config = pwk_config_for_faces(job->config, &job->faces);
    pwk_error cause;
    const double start = seconds_now();
    const pwk_status status = pwk_import(&job->faces, config, &job->baked, &cause);
    job->import_seconds = seconds_now() - start;
    if (status != PWK_OK) {
        return PWK_FAIL(&call->error, status, "%.100s: %s", call->operand, cause.message);
    }
    note_importing(job);
    return PWK_OK;
}

static cJSON *describe_import(const import_job *job)
{
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "vertices", job->faces.vertex_count);
    cJSON_AddNumberToObject(report, "faces", job->faces.face_count);
    cJSON_AddNumberToObject(report, "skipped_faces", job->baked.degenerate_triangles);
    report_baked(report, &job->baked);
    report_rounded(report, "read_ms", job->read_seconds * 1e3, 3);
    report_rounded(report, "import_ms", job->import_seconds * 1e3, 3);
    return report;
}

static pwk_status import_and_save(cli_call *call, import_job *job)
{
    PWK_TRY(begin_making(call, &job->config));
    PWK_TRY(read_faces(call, job));
    PWK_TRY(import_faces(call, job));
    return finish_making(call, &job->baked, describe_import(job));
}

static pwk_status run_import(cli_call *call)
{
    import_job job = {0};
    const pwk_status status = import_and_save(call, &job);
    pwk_baked_free(&job.baked);
    pwk_obj_free_faces(&job.faces);
    pwk_config_destroy(job.config);
    return status;
}

const cli_command import_command = {
    .name = "import",
    .summary = "Make a navigation mesh of ready polygons, as they are",
    .operand = "polygons, as an OBJ file",
    .usage = "polywalk import FILE -o MESH [FLAGS]",
    .example = "polywalk import floors.obj -o floors.pwk --up z",
    .flags = {&mesh_output_flag, &config_flag, &json_flag},
    .settings = PWK_FOR_IMPORT,
    .run = run_import,
};
