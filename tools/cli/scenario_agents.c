/* A scenario's agents, and their defaults. */
#include "tools/cli/scenario_reader.h"

#include "tools/io/src/containers.h"

#include <string.h>

const char *const order_keys[ORDER_NONE] = {
    [ORDER_GOAL] = "goal", [ORDER_GOALS] = "goals", [ORDER_REGION] = "region"};

/* ---- The properties of an agent ---- */

static pwk_status read_float(const pwk_field *field, void *place)
{
    double number;
    PWK_TRY(pwk_field_coordinate(field, &number));
    *(float *)place = (float)number;
    return PWK_OK;
}

static pwk_status read_distance(const pwk_field *field, void *place)
{
    PWK_TRY(read_float(field, place));
    return field->value->valuedouble >= 0 ? PWK_OK : PWK_FAIL_EXPECTED(field, "0 or more");
}

static pwk_status read_whole(const pwk_field *field, void *place)
{
    if (!is_whole_within(field, 0, UINT32_MAX)) {
        return PWK_FAIL_EXPECTED(field, "a whole number from 0 to 4294967295");
    }
    *(uint32_t *)place = (uint32_t)field->value->valuedouble;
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
    {MEMBER(neighbour_distance), read_distance},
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

static pwk_status check_keys(const pwk_field *object, bool with_places)
{
    const char *keys[] = {[PROPERTY_COUNT] = "profile",
                          "filter",
                          with_places ? "position" : NULL,
                          "goal",
                          "goals",
                          "region",
                          NULL};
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
    pwk_agent_config tried = *config;
    tried.filter = 0; /* The trial crowd has no other. */
    const pwk_status status =
        pwk_crowd_configure_agent(reader->trial, reader->trial_agent, &tried, object->error);
    if (status != PWK_OK) {
        pwk_field_locate_error(object);
        return status;
    }
    return read_filter_name(reader, object, &config->filter);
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

/* ---- Orders ---- */

static pwk_status read_order(crowd_scenario *scenario, const pwk_field *item, scenario_agent *agent)
{
    static pwk_status (*const readers[ORDER_NONE])(crowd_scenario *, const pwk_field *, point_range *) = {
        [ORDER_GOAL] = read_one_point, [ORDER_GOALS] = read_point_list, [ORDER_REGION] = read_outline};
    agent->order = ORDER_NONE;
    for (order_kind order = ORDER_GOAL; order < ORDER_NONE; order++) {
        const pwk_field field = pwk_field_member(item, order_keys[order]);
        if (!field.value) {
            continue;
        }
        if (agent->order != ORDER_NONE) {
            return PWK_FAIL_FIELD(item, "has both \"%s\" and \"%s\"; give only one", order_keys[agent->order],
                                  order_keys[order]);
        }
        agent->order = order;
        PWK_TRY(readers[order](scenario, &field, &agent->places));
    }
    return PWK_OK;
}

/* ---- The defaults and the list ---- */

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
    scenario_agent agent = {.config = reader->defaults};
    PWK_TRY(pwk_field_point(&position, &agent.position));
    PWK_TRY(read_order(reader->scenario, item, &agent));
    PWK_TRY(read_properties(reader, item, &agent.config));
    PWK_TRY(read_profile(reader->scenario, item, &agent.config));
    return array_append(reader->scenario->agents, agent) ? PWK_OK : PWK_FAIL_MEMORY(item->error);
}

pwk_status read_scenario_agents(scenario_reader *reader, const pwk_field *defaults, const pwk_field *agents)
{
    PWK_TRY(read_defaults(reader, defaults));
    return agents->value ? pwk_field_for_each(agents, append_agent, reader)
                         : PWK_FAIL_EXPECTED(agents, "a list in [ ]");
}
