/* What a crowd is to do, as read from a JSON file. */
#ifndef POLYWALK_CLI_SCENARIO_H
#define POLYWALK_CLI_SCENARIO_H

#include <polywalk/crowd.h>
#include <polywalk/settings.h>

/* A run of the scenario's points. */
typedef struct point_range {
    size_t first;
    uint32_t count;
} point_range;

typedef enum order_kind {
    ORDER_GOAL,
    ORDER_GOALS,
    ORDER_REGION,
    ORDER_NONE
} order_kind;

extern const char *const order_keys[ORDER_NONE];

typedef struct scenario_agent {
    pwk_agent_config config;
    pwk_level_point position;
    order_kind order;
    point_range places; /* Its goals, or the outline of its region. */
} scenario_agent;

/* What one filter says of one area. The area stays a name, as the scenario decides which meshes are loaded.
 */
typedef struct area_rule {
    uint32_t filter;
    char area[PWK_AREA_NAME_SIZE];
    bool is_avoided;
    float cost;    /* Unless it is avoided. */
    char key[128]; /* Where it stands in the file, for messages. */
} area_rule;

typedef struct scenario_obstacle {
    point_range outline;      /* At its foot. */
    float height;             /* World units above the outline's highest point. */
    pwk_level_point velocity; /* World units a second, along the level's axes. */
} scenario_obstacle;

typedef struct scenario_link {
    uint64_t user_id;
    pwk_link_crossing crossing;
} scenario_link;

typedef struct profile_name {
    char text[PWK_PROFILE_NAME_SIZE];
} profile_name;

/* The arrays are growing ones. */
typedef struct crowd_scenario {
    const char *file; /* For messages; borrowed. */
    float step_seconds;
    uint32_t step_count;
    scenario_agent *agents;
    /* Those that the agents' configs count, from the default one. An empty name is the file's first. */
    profile_name *profiles;
    uint32_t named_filter_count; /* They are numbered from 1, as 0 is the default filter. */
    area_rule *area_rules;
    scenario_obstacle *obstacles;
    scenario_link *links;
    pwk_level_point *points; /* Of all orders and outlines. */
} crowd_scenario;

/* `profile` replaces the one in the scenario's defaults, unless it is NULL. Free the scenario whatever the
 * result. */
pwk_status read_scenario(const char *path, const char *profile, crowd_scenario *scenario, pwk_error *error);
pwk_status parse_scenario(const void *data, size_t size, const char *name, const char *profile,
                          crowd_scenario *scenario, pwk_error *error);
void free_scenario(crowd_scenario *scenario);

#endif
