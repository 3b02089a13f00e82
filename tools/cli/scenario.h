/* What a crowd is to do, as read from a JSON file. */
#ifndef POLYWALK_CLI_SCENARIO_H
#define POLYWALK_CLI_SCENARIO_H

#include <polywalk/crowd.h>

typedef struct scenario_agent {
    pwk_agent_config config;
    pwk_level_point position, goal;
    bool has_goal;
} scenario_agent;

typedef struct crowd_scenario {
    const char *file; /* For messages; borrowed. */
    float step_seconds;
    uint32_t step_count;
    scenario_agent *agents; /* A growing array. */
} crowd_scenario;

/* Free the scenario whatever the result. */
pwk_status read_scenario(const char *path, crowd_scenario *scenario, pwk_error *error);
void free_scenario(crowd_scenario *scenario);

#endif
