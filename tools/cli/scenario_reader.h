/* What the parts of the scenario reader share. */
#ifndef POLYWALK_CLI_SCENARIO_READER_H
#define POLYWALK_CLI_SCENARIO_READER_H

#include "tools/cli/scenario.h"
#include "tools/io/src/json_field.h"

typedef struct scenario_reader {
    crowd_scenario *scenario;
    const char *chosen_profile; /* May be NULL. */
    const cJSON *filters;       /* The object that names them; may be NULL. */
    pwk_agent_config defaults;
    /* Each setting is tried on this crowd of one, so that only the library need know the ranges. */
    pwk_crowd *trial;
    pwk_agent_id trial_agent;
} scenario_reader;

/* ---- The top-level keys. Each field may be missing, but for the agents. ---- */

pwk_status read_scenario_filters(scenario_reader *reader, const pwk_field *filters);
pwk_status read_scenario_obstacles(scenario_reader *reader, const pwk_field *obstacles);
pwk_status read_scenario_links(scenario_reader *reader, const pwk_field *links);

/* After the filters. */
pwk_status read_scenario_agents(scenario_reader *reader, const pwk_field *defaults, const pwk_field *agents);

/* Leaves `number` as it is if the object names no filter. */
pwk_status read_filter_name(const scenario_reader *reader, const pwk_field *object, uint32_t *number);

/* ---- Values ---- */

bool is_number_within(const pwk_field *field, double least, double most);
bool is_whole_within(const pwk_field *field, double least, double most);

/* These append to the scenario's points. */
pwk_status read_one_point(crowd_scenario *scenario, const pwk_field *field, point_range *range);
pwk_status read_point_list(crowd_scenario *scenario, const pwk_field *list, point_range *range);
pwk_status read_outline(crowd_scenario *scenario, const pwk_field *list, point_range *range);

#endif
