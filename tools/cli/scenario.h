/* What a crowd is to do, as read from a JSON file. */
#ifndef POLYWALK_CLI_SCENARIO_H
#define POLYWALK_CLI_SCENARIO_H

#include <polywalk/crowd.h>
#include <polywalk/settings.h>

typedef struct scenario_agent {
    pwk_agent_config config;
    pwk_level_point position, goal;
    bool has_goal;
} scenario_agent;

typedef struct profile_name {
    char text[PWK_PROFILE_NAME_SIZE];
} profile_name;

typedef struct crowd_scenario {
    const char *file; /* For messages; borrowed. */
    float step_seconds;
    uint32_t step_count;
    scenario_agent *agents; /* A growing array. */
    /* Likewise: those that the agents' configs count, from the default one. An empty name is the file's
     * first. */
    profile_name *profiles;
} crowd_scenario;

/* `profile` replaces the one in the scenario's defaults, unless it is NULL. Free the scenario whatever the
 * result. */
pwk_status read_scenario(const char *path, const char *profile, crowd_scenario *scenario, pwk_error *error);
pwk_status parse_scenario(const void *data, size_t size, const char *name, const char *profile,
                          crowd_scenario *scenario, pwk_error *error);
void free_scenario(crowd_scenario *scenario);

#endif
