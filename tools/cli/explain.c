/* polywalk explain */
#include "tools/cli/arguments.h"
#include "tools/cli/files.h"
#include "tools/cli/level.h"
#include "tools/cli/making.h"
#include "tools/cli/report.h"

#include <polywalk/explain.h>

#include <string.h>

static const cli_flag at_flag = {"at", "X,Y,Z", "Ask why this spot is not walkable", 0};
static const cli_flag from_flag = {"from", "X,Y,Z", "Ask why there is no way from here...", 0};
static const cli_flag to_flag = {"to", "X,Y,Z", "...to there", 0};

typedef struct explain_job {
    bool is_way;
    pwk_level_point points[2];
    pwk_config *config;
    pwk_level level;
} explain_job;

static pwk_status read_question(cli_call *call, explain_job *job)
{
    job->is_way = flag_value(call, &from_flag) || flag_value(call, &to_flag);
    if (job->is_way == (flag_value(call, &at_flag) != NULL)) {
        return FAIL_USAGE(call, "ask either about one spot, with --at, or about a way, with --from and --to");
    }
    if (!job->is_way) {
        return flag_point(call, &at_flag, &job->points[0]);
    }
    PWK_TRY(require_flag(call, &from_flag));
    PWK_TRY(require_flag(call, &to_flag));
    PWK_TRY(flag_point(call, &from_flag, &job->points[0]));
    return flag_point(call, &to_flag, &job->points[1]);
}

/* The flag that the advice comes to, as it would be typed. A flag wins in every profile, so advice for just
 * one of several stays in words. */
static void report_remedy(cJSON *report, const pwk_bake_config *config, const pwk_explanation *answer)
{
    const pwk_setting *setting = pwk_settings;
    while (strcmp(setting->key, answer->setting) != 0) {
        setting++;
    }
    char text[80];
    if (setting->type == PWK_SETTING_WINDING) {
        (void)snprintf(text, sizeof text, "--winding %s", pwk_winding_names[(int)answer->value]);
        cJSON_AddStringToObject(report, "value", pwk_winding_names[(int)answer->value]);
    } else {
        (void)snprintf(text, sizeof text, "--%s %g", setting_flag_name(setting).text, (double)answer->value);
        report_float(report, "value", answer->value);
    }
    const bool is_for_profile = config->profile_count > 1 && setting - pwk_settings < PWK_AGENT_SETTING_COUNT;
    cJSON_AddStringToObject(report, "advice", is_for_profile ? answer->advice : text);
}

static cJSON *describe_answer(const explain_job *job, const pwk_explanation *answer)
{
    cJSON *report = cJSON_CreateObject();
    cJSON_AddBoolToObject(report, job->is_way ? "connected" : "walkable", answer->cause == PWK_CAUSE_NONE);
    if (answer->cause == PWK_CAUSE_NONE) {
        return report;
    }
    cJSON_AddStringToObject(report, "cause", pwk_cause_name(answer->cause));
    cJSON_AddItemToObject(report, "at", point_item(job->level.frame, answer->at));
    cJSON_AddStringToObject(report, "finding", answer->finding);
    report_rounded(report, "measured", (double)answer->measured, 3);
    if (answer->setting) {
        cJSON_AddStringToObject(report, "setting", answer->setting);
        report_remedy(report, &job->config->bake, answer);
        cJSON_AddBoolToObject(report, "advice_is_enough", answer->is_enough);
    } else {
        cJSON_AddStringToObject(report, "advice", answer->advice);
    }
    return report;
}

static pwk_status ask(cli_call *call, explain_job *job)
{
    PWK_TRY(read_question(call, job));
    PWK_TRY(read_operand_level(call, &job->config, &job->level));
    pwk_bake_config config = *pwk_config_for_level(job->config, &job->level);
    if (config.region) {
        print_note("the region is set aside, as explaining looks at the whole level");
        config.region = NULL;
    }
    const char *profile = flag_value(call, &profile_flag);
    const pwk_vec3 first = pwk_frame_to_mesh(job->level.frame, job->points[0]);
    const pwk_vec3 second = pwk_frame_to_mesh(job->level.frame, job->points[1]);
    pwk_explanation answer;
    PWK_TRY(job->is_way ? pwk_explain_way(&job->level, &config, profile, first, second, &answer, &call->error)
                        : pwk_explain_spot(&job->level, &config, profile, first, &answer, &call->error));
    cJSON *report = describe_answer(job, &answer);
    const bool as_json = flag_value(call, &json_flag);
    /* People have these in the finding and the advice. */
    for (const char *const *key = (const char *[]){"measured", "setting", "value", NULL}; !as_json && *key;
         key++) {
        cJSON_DeleteItemFromObject(report, *key);
    }
    print_report(stdout, report, as_json);
    return PWK_OK;
}

static pwk_status run_explain(cli_call *call)
{
    explain_job job = {0};
    const pwk_status status = ask(call, &job);
    pwk_level_free(&job.level);
    pwk_config_destroy(job.config);
    return status;
}

const cli_command explain_command = {
    .name = "explain",
    .summary = "Say why a spot is not walkable, or two are not joined",
    .operand = "a level",
    .usage = "polywalk explain LEVEL (--at X,Y,Z | --from X,Y,Z --to X,Y,Z) [FLAGS]",
    .example = "polywalk explain castle.obj --from 6,0,46 --to 14,13.6,1.5 --agent-height 3.2",
    .flags = {&at_flag, &from_flag, &to_flag, &config_flag, &profile_flag, &json_flag},
    .settings = PWK_FOR_BAKE,
    .run = run_explain,
};
