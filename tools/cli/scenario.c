#include "tools/cli/scenario_reader.h"

#include "tools/io/src/containers.h"

#include <math.h>

#define SHORTEST_STEP 1e-6
#define LONGEST_STEP 3600.0
#define MOST_STEPS 1e8

static pwk_status read_times(const pwk_field *root, crowd_scenario *scenario)
{
    const pwk_field step = pwk_field_member(root, "step");
    const pwk_field duration = pwk_field_member(root, "duration");
    if (!is_number_within(&step, SHORTEST_STEP, LONGEST_STEP)) {
        return PWK_FAIL_EXPECTED(&step, "a number of seconds from 0.000001 to 3600");
    }
    if (!is_number_within(&duration, 0, MOST_STEPS * step.value->valuedouble)) {
        return PWK_FAIL_EXPECTED(&duration, "a number of seconds, from none to 100 million steps");
    }
    scenario->step_seconds = (float)step.value->valuedouble;
    scenario->step_count = (uint32_t)round(duration.value->valuedouble / step.value->valuedouble);
    return PWK_OK;
}

static pwk_status read_document(scenario_reader *reader, const pwk_field *root)
{
    PWK_TRY(pwk_field_check_object(root, (const char *[]){"step", "duration", "filters", "obstacles", "links",
                                                          "defaults", "agents", NULL}));
    PWK_TRY(read_times(root, reader->scenario));
    PWK_TRY(pwk_crowd_create(NULL, &reader->trial, root->error));
    PWK_TRY(pwk_crowd_add_agent(reader->trial, (pwk_vec3){0}, NULL, &reader->trial_agent, root->error));
    const pwk_field filters = pwk_field_member(root, "filters");
    const pwk_field obstacles = pwk_field_member(root, "obstacles");
    const pwk_field links = pwk_field_member(root, "links");
    const pwk_field defaults = pwk_field_member(root, "defaults");
    const pwk_field agents = pwk_field_member(root, "agents");
    PWK_TRY(read_scenario_filters(reader, &filters));
    PWK_TRY(read_scenario_obstacles(reader, &obstacles));
    PWK_TRY(read_scenario_links(reader, &links));
    return read_scenario_agents(reader, &defaults, &agents);
}

pwk_status parse_scenario(const void *data, size_t size, const char *name, const char *profile,
                          crowd_scenario *scenario, pwk_error *error)
{
    *scenario = (crowd_scenario){.file = name};
    pwk_source source;
    PWK_TRY(pwk_source_decode(data, size, name, &source, error));
    scenario_reader reader = {
        .scenario = scenario, .chosen_profile = profile, .defaults = pwk_agent_config_default()};
    cJSON *document;
    pwk_field root;
    pwk_status status = pwk_parse_json(&source, &document, &root, error);
    if (status == PWK_OK) {
        status = read_document(&reader, &root);
    }
    pwk_crowd_destroy(reader.trial);
    cJSON_Delete(document);
    pwk_source_free(&source);
    return status;
}

pwk_status read_scenario(const char *path, const char *profile, crowd_scenario *scenario, pwk_error *error)
{
    *scenario = (crowd_scenario){.file = path};
    pwk_file_bytes bytes;
    PWK_TRY(pwk_file_read(path, &bytes, error));
    const pwk_status status = parse_scenario(bytes.data, bytes.size, path, profile, scenario, error);
    pwk_file_bytes_free(&bytes);
    return status;
}

void free_scenario(crowd_scenario *scenario)
{
    arrfree(scenario->agents);
    arrfree(scenario->profiles);
    arrfree(scenario->points);
    arrfree(scenario->area_rules);
    arrfree(scenario->obstacles);
    arrfree(scenario->links);
}
