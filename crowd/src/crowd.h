/* The state of a crowd, and the passes of one step. */
#ifndef POLYWALK_CROWD_CROWD_H
#define POLYWALK_CROWD_CROWD_H

#include "common/src/keys.h"
#include "common/src/settings.h"
#include "crowd/src/agent.h"
#include "crowd/src/orca.h"

#include <polywalk/requests.h>

enum {
    PWK_BODY_PRESENT = 1,  /* It is enabled and on the ground. */
    PWK_BODY_FIRM = 2,     /* It does none of the avoiding. */
    PWK_BODY_PRESSING = 4, /* It is held up, so that even movers give way to it. */
    PWK_BODY_SETTLED = 8,  /* It rests at its goal. */
    PWK_BODY_QUEUED = 16,  /* It stands and waits for its turn. */
    PWK_BODY_AT_GATE = 32, /* It has a narrow place ahead. */
    PWK_BODY_WANTS_ROUTE = 64
};

/* What the others see of an agent during a step. */
typedef struct pwk_body {
    pwk_flat at, velocity, wish, goal;
    float bottom, top, radius;
    float rank; /* Lower ones give way. */
    float stalled;
    uint32_t groups, avoids;
    uint32_t agent;
    uint16_t flags, priority;
} pwk_body;

/* The agents, sorted by the cells of a grid that wraps round. */
typedef struct pwk_neighbourhood {
    pwk_indices agents;
    PWK_ARRAY(pwk_flat) places;
    pwk_indices firsts; /* For each cell, and the count after the last. */
    pwk_indices cells;  /* For each agent. */
    float cells_per_unit, largest_radius;
    uint32_t width, depth; /* Powers of two. */
} pwk_neighbourhood;

typedef struct pwk_neighbours {
    const pwk_body *bodies[PWK_MAX_NEIGHBOURS];
    uint32_t count;
} pwk_neighbours;

/* The traffic through one cell of a narrow place. */
typedef struct pwk_claim {
    pwk_flat heading;
    float holders[2]; /* The widths of those that go along the heading, and against it. */
    float longest_wait[2];
} pwk_claim;

typedef struct pwk_crowd_obstacle {
    uint32_t generation;
    PWK_ARRAY(pwk_flat) outline; /* With the outside on its left. */
    pwk_bounds bounds;
    pwk_vec3 offset, velocity;
    float speed; /* In plan. */
} pwk_crowd_obstacle;

/* The world as agents of one size find it. */
typedef struct pwk_crowd_profile {
    pwk_planner *planners; /* For each worker. */
    pwk_queue *queue;      /* NULL on the open plane. */
    uint64_t revision;     /* The planners', at the latest step. */
} pwk_crowd_profile;

/* The one search that is under way. All zeros if there is none. */
typedef struct pwk_crowd_search {
    pwk_request_id request; /* In the queue of the agent's profile. */
    uint32_t agent;
    pwk_vec3 start, goal;
    uint32_t work;   /* Spent on it so far. */
    uint32_t losses; /* How often a change of the world has made it begin again. */
} pwk_crowd_search;

struct pwk_crowd {
    pwk_arena *arena;
    pwk_crowd_config config;
    pwk_crowd_profile *profiles;
    pwk_status *failures; /* For each worker. */
    uint32_t worker_count;
    uint64_t step_count;
    uint64_t revision;     /* Counts the changes of the world that steps have seen, in any profile. */
    bool is_world_strange; /* It is not as it was at the last step before a snapshot. */
    float seconds;         /* Of the part of a step that is being taken. */

    PWK_ARRAY(pwk_agent) agents;
    PWK_ARRAY(pwk_body) bodies;

    PWK_ARRAY(bool) changed; /* Whether its state may not be the one last reported. */
    pwk_indices unused_agents;
    PWK_ARRAY(pwk_crowd_obstacle) obstacles;
    PWK_ARRAY(pwk_crowd_event) events;
    pwk_neighbourhood neighbourhood;

    pwk_keys line; /* A heap of the agents that wait for a route. */
    pwk_crowd_search search;
    uint32_t debt; /* Work that was borrowed from the budgets of the coming steps. */

    pwk_table claim_of_cell;
    PWK_ARRAY(pwk_claim) claims;
    pwk_keys askers;
};

/* One agent, as one worker deals with it. */
typedef struct pwk_walker {
    const pwk_crowd *crowd;
    const pwk_planner *planner;
    const pwk_filter *filter;
    pwk_agent *agent;
    pwk_body *body;
    pwk_gate *gates;
    float seconds;
} pwk_walker;

static inline bool pwk_is_in_use(uint32_t generation)
{
    return generation % 2 == 1;
}

/* Finite, and small enough that its square is too. */
static inline bool pwk_is_sound_point(pwk_vec3 point)
{
    return fabsf(point.x) <= 1e12f && fabsf(point.y) <= 1e12f && fabsf(point.z) <= 1e12f;
}

static inline pwk_agent_id pwk_agent_id_of(const pwk_crowd *crowd, uint32_t index)
{
    return (pwk_agent_id){pwk_key(crowd->agents.items[index].generation, index)};
}

static inline const pwk_filter *pwk_filter_of(const pwk_crowd *crowd, const pwk_agent_config *config)
{
    return crowd->config.filters ? &crowd->config.filters[config->filter] : NULL;
}

static inline const pwk_planner *pwk_planner_of(const pwk_crowd *crowd, const pwk_agent_config *config,
                                                uint32_t worker)
{
    return &crowd->profiles[config->profile].planners[worker];
}

static inline bool pwk_is_open_plane(const pwk_crowd *crowd)
{
    return !crowd->config.planners;
}

/* Placing an agent and planning for it must look for ground alike, or a route could start elsewhere. */
static inline pwk_query_options pwk_options_for(const pwk_crowd *crowd, const pwk_agent_config *config)
{
    pwk_query_options options = pwk_query_options_default();
    options.filter = pwk_filter_of(crowd, config);
    options.snap_sideways = config->height;
    options.snap_vertical = 2 * config->height;
    return options;
}

static inline pwk_walker pwk_walker_for(const pwk_crowd *crowd, uint32_t index, uint32_t worker)
{
    pwk_agent *agent = &crowd->agents.items[index];
    return (pwk_walker){crowd,
                        pwk_planner_of(crowd, &agent->config, worker),
                        pwk_filter_of(crowd, &agent->config),
                        agent,
                        &crowd->bodies.items[index],
                        agent->gates,
                        crowd->seconds};
}

static inline bool pwk_is_on(const pwk_crowd *crowd, pwk_crowd_stage stage)
{
    return crowd->config.stages[stage].is_on;
}

/* Then its links may be gone, and its polygon ids, the scout's too, must not be used. */
static inline bool pwk_is_route_outdated(const pwk_crowd *crowd, const pwk_agent *agent)
{
    return agent->revision != crowd->revision;
}

static inline bool pwk_shares_goal(const pwk_walker *self, const pwk_body *other)
{
    return self->agent->order == PWK_ORDER_GOAL &&
           flat_distance(self->body->goal, other->goal) < self->body->radius + other->radius;
}

/* agents.c */
pwk_status pwk_check_agent_config(const pwk_crowd *crowd, const pwk_agent_config *config, pwk_error *error);
pwk_status pwk_add_agent_slot(pwk_crowd *crowd);
pwk_status pwk_find_agent(const pwk_crowd *crowd, pwk_agent_id id, pwk_agent **agent);
void pwk_plan_anew(pwk_crowd *crowd, pwk_agent_id id);

/* open_plane.c */
pwk_planner pwk_open_plane(void);

/* planning.c: serves the line of agents that want routes, and lets one leave it. */
pwk_status pwk_plan_routes(pwk_crowd *crowd);
pwk_status pwk_begin_search(pwk_crowd *crowd, pwk_crowd_search search);
pwk_status pwk_restart_search(pwk_crowd *crowd);
void pwk_withdraw_request(pwk_crowd *crowd, uint32_t agent);

/* routes.c: what an agent makes of the result of a search for `goal`, or does without one. */
pwk_status pwk_take_result(pwk_crowd *crowd, pwk_agent *agent, pwk_vec3 goal, const pwk_request_info *result);
pwk_status pwk_head_straight(pwk_crowd *crowd, pwk_agent *agent);

/* changes.c: catches up with the world, at the start of a step. */
bool pwk_has_world_changed(const pwk_crowd *crowd);
pwk_status pwk_catch_up(const pwk_walker *self);
void pwk_note_world_seen(pwk_crowd *crowd);

/* After a restore: has the next step see a change, if the world is not the one that was saved. */
pwk_status pwk_compare_with_world(pwk_crowd *crowd);

/* following.c: the velocity that an agent would take if it were alone. */
pwk_status pwk_follow_order(const pwk_walker *self, pwk_flat *wish);
pwk_agent_state pwk_state_at_end(const pwk_agent *agent);
pwk_agent_state pwk_state_at_rest(const pwk_agent *agent);
pwk_status pwk_leave_link(const pwk_walker *self);

/* scouting.c, turns.c and giving_way.c: flow control. */
pwk_status pwk_scout_ahead(const pwk_walker *self);
pwk_status pwk_take_turns(pwk_crowd *crowd);
float pwk_rank_of(const pwk_walker *self, uint32_t index);
pwk_flat pwk_give_way(const pwk_walker *self, const pwk_neighbours *near, pwk_flat wish);

/* neighbours.c */
pwk_status pwk_sort_bodies(pwk_crowd *crowd);
void pwk_find_neighbours(const pwk_walker *self, pwk_neighbours *near);

/* avoidance.c */
pwk_status pwk_refresh_walls(const pwk_walker *self);
pwk_flat pwk_avoid(const pwk_walker *self, const pwk_neighbours *near, pwk_flat wish);
pwk_flat pwk_prevent_collisions(const pwk_walker *self, const pwk_neighbours *near, pwk_flat velocity);

/* obstacles.c: keeps the agent from reaching an obstacle within `horizon` seconds. */
void pwk_limit_by_obstacles(const pwk_walker *self, float speed, float horizon, pwk_limits *limits);
void pwk_move_obstacles(pwk_crowd *crowd);

/* Where a point is pushed by the obstacles that hold it; itself if none does. */
pwk_flat pwk_outside_obstacles(const pwk_walker *self, pwk_flat point);

/* For an agent that a wall or a second obstacle has kept inside one: moves it to free ground nearby. */
pwk_status pwk_escape_obstacles(const pwk_walker *self);

/* A move, cut off a radius before the first obstacle in its way. */
pwk_flat pwk_short_of_obstacles(const pwk_crowd *crowd, const pwk_agent *agent, pwk_flat move);

#endif
