#include "tools/cli/scenario.h"

#include "tools/io/src/containers.h"
#include "tools/io/src/json_field.h"

#include <math.h>
#include <string.h>

#define SHORTEST_STEP 1e-6
#define LONGEST_STEP 3600.0
#define MOST_STEPS 1e8

/* ---- The properties of an agent ---- */

static pwk_status read_float(const pwk_field *field, void *place)
{
    double number;
    PWK_TRY(pwk_field_coordinate(field, &number));
    *(float *)place = (float)number;
    return PWK_OK;
}

static pwk_status read_whole(const pwk_field *field, void *place)
{
    const double number = cJSON_IsNumber(field->value) ? field->value->valuedouble : -1;
    if (number < 0 || number > UINT32_MAX || number != floor(number)) {
        return PWK_FAIL_EXPECTED(field, "a whole number from 0 to 4294967295");
    }
    *(uint32_t *)place = (uint32_t)number;
    return PWK_OK;
}

static pwk_status read_truth(const pwk_field *field, void *place)
{
    if (!cJSON_IsBool(field->value)) {
        return PWK_FAIL_EXPECTED(field, "true or false");
    }
    *(bool *)place = cJSON_IsTrue(field->value);
    return PWK_OK;
}

#define MEMBER(name) #name, offsetof(pwk_agent_config, name)

static const struct {
    const char *key;
    size_t offset;
    pwk_status (*read)(const pwk_field *field, void *place);
} properties[] = {
    {MEMBER(radius), read_float},
    {MEMBER(height), read_float},
    {MEMBER(max_speed), read_float},
    {MEMBER(max_acceleration), read_float},
    {MEMBER(max_turn_rate), read_float},
    {MEMBER(stopping_distance), read_float},
    {MEMBER(neighbour_distance), read_float},
    {MEMBER(max_neighbours), read_whole},
    {MEMBER(agent_horizon), read_float},
    {MEMBER(wall_horizon), read_float},
    {MEMBER(priority), read_whole},
    {MEMBER(groups), read_whole},
    {MEMBER(avoids), read_whole},
    {MEMBER(stands_firm), read_truth},
    {MEMBER(crosses_links), read_truth},
};

enum {
    PROPERTY_COUNT = sizeof properties / sizeof *properties
};

typedef struct scenario_reader {
    crowd_scenario *scenario;
    const char *chosen_profile; /* May be NULL. */
    pwk_agent_config defaults;
    /* Each config is tried on this crowd of one, so that only the library need know the ranges. */
    pwk_crowd *trial;
    pwk_agent_id trial_agent;
} scenario_reader;

static pwk_status check_keys(const pwk_field *object, bool with_places)
{
    const char *keys[] = {[PROPERTY_COUNT] = "profile", with_places ? "position" : NULL, "goal", NULL};
    for (int index = 0; index < PROPERTY_COUNT; index++) {
        keys[index] = properties[index].key;
    }
    return pwk_field_check_object(object, keys);
}

static pwk_status read_properties(const scenario_reader *reader, const pwk_field *object,
                                  pwk_agent_config *config)
{
    for (int index = 0; index < PROPERTY_COUNT; index++) {
        const pwk_field field = pwk_field_member(object, properties[index].key);
        if (field.value) {
            PWK_TRY(properties[index].read(&field, (char *)config + properties[index].offset));
        }
    }
    const pwk_status status =
        pwk_crowd_configure_agent(reader->trial, reader->trial_agent, config, object->error);
    if (status != PWK_OK) {
        pwk_field_locate_error(object);
    }
    return status;
}

/* ---- Profiles ---- */

/* Finds a name among the scenario's, or adds it. */
static pwk_status number_profile(crowd_scenario *scenario, const char *text, uint32_t *number,
                                 pwk_error *error)
{
    profile_name name;
    if (strlen(text) >= sizeof name.text) {
        return PWK_FAIL(error, PWK_ERROR_FORMAT, "a profile's name has at most %zu bytes, unlike \"%.100s\"",
                        sizeof name.text - 1, text);
    }
    for (*number = 0; *number < arrlenu(scenario->profiles); ++*number) {
        if (strcmp(scenario->profiles[*number].text, text) == 0) {
            return PWK_OK;
        }
    }
    memcpy(name.text, text, strlen(text) + 1);
    return array_append(scenario->profiles, name) ? PWK_OK : PWK_FAIL_MEMORY(error);
}

/* Leaves `name` as it is if the object has none. */
static pwk_status read_profile_name(const pwk_field *object, const char **name)
{
    const pwk_field field = pwk_field_member(object, "profile");
    if (field.value && (!cJSON_IsString(field.value) || field.value->valuestring[0] == '\0')) {
        return PWK_FAIL_EXPECTED(&field, "the name of one of the mesh's profiles");
    }
    *name = field.value ? field.value->valuestring : *name;
    return PWK_OK;
}

static pwk_status read_profile(crowd_scenario *scenario, const pwk_field *object, pwk_agent_config *config)
{
    const char *name = NULL;
    PWK_TRY(read_profile_name(object, &name));
    const pwk_status status = name ? number_profile(scenario, name, &config->profile, object->error) : PWK_OK;
    if (status != PWK_OK) {
        pwk_field_locate_error(object);
    }
    return status;
}

/* ---- The document ---- */

static pwk_status read_defaults(scenario_reader *reader, const pwk_field *defaults)
{
    const char *profile = "";
    if (defaults->value) {
        PWK_TRY(check_keys(defaults, false));
        PWK_TRY(read_properties(reader, defaults, &reader->defaults));
        PWK_TRY(read_profile_name(defaults, &profile));
    }
    return number_profile(reader->scenario, reader->chosen_profile ? reader->chosen_profile : profile,
                          &reader->defaults.profile, defaults->error);
}

static pwk_status append_agent(const pwk_field *item, void *context)
{
    const scenario_reader *reader = context;
    PWK_TRY(check_keys(item, true));
    const pwk_field position = pwk_field_member(item, "position");
    const pwk_field goal = pwk_field_member(item, "goal");
    scenario_agent agent = {.config = reader->defaults, .has_goal = goal.value != NULL};
    PWK_TRY(pwk_field_point(&position, &agent.position));
    if (agent.has_goal) {
        PWK_TRY(pwk_field_point(&goal, &agent.goal));
    }
    PWK_TRY(read_properties(reader, item, &agent.config));
    PWK_TRY(read_profile(reader->scenario, item, &agent.config));
    return array_append(reader->scenario->agents, agent) ? PWK_OK : PWK_FAIL_MEMORY(item->error);
}

static bool is_number_within(const pwk_field *field, double least, double most)
{
    return cJSON_IsNumber(field->value) && field->value->valuedouble >= least &&
           field->value->valuedouble <= most;
}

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
    PWK_TRY(pwk_field_check_object(root, (const char *[]){"step", "duration", "defaults", "agents", NULL}));
    PWK_TRY(read_times(root, reader->scenario));
    PWK_TRY(pwk_crowd_create(NULL, &reader->trial, root->error));
    PWK_TRY(pwk_crowd_add_agent(reader->trial, (pwk_vec3){0}, NULL, &reader->trial_agent, root->error));
    const pwk_field defaults = pwk_field_member(root, "defaults");
    PWK_TRY(read_defaults(reader, &defaults));
    const pwk_field agents = pwk_field_member(root, "agents");
    return agents.value ? pwk_field_for_each(&agents, append_agent, reader)
                        : PWK_FAIL_EXPECTED(&agents, "a list in [ ]");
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
}
