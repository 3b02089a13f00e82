/* The state of a crowd, and the passes of one step. */
#ifndef POLYWALK_CROWD_CROWD_H
#define POLYWALK_CROWD_CROWD_H

#include "common/src/keys.h"
#include "common/src/settings.h"
#include "crowd/src/orca.h"

#include <polywalk/crowd.h>
#include <polywalk/requests.h>

enum {
    PWK_KEPT_WALLS = 8,
    PWK_MAX_GATES = 80,
    PWK_WALLS_LISTED = 48 /* The nearest that are asked of a planner. */
};

typedef enum pwk_order {
    PWK_ORDER_REST,
    PWK_ORDER_GOAL,
    PWK_ORDER_VELOCITY,
    PWK_ORDER_DRIVEN
} pwk_order;

typedef struct pwk_route_point {
    pwk_location location;
    float distance; /* Along the route, in plan. */
    bool starts_link;
    uint64_t link_user_id;
} pwk_route_point;

typedef struct pwk_segment {
    pwk_flat a, b;
} pwk_segment;

/* A cross-section of a narrow place. */
typedef struct pwk_gate {
    pwk_vec3 middle;
    pwk_flat heading; /* The way that the agent goes through. */
    float width;      /* For the centres of agents. */
    float distance;   /* Along the route. */
} pwk_gate;

/* How far an agent has looked along its route for narrow places, and how it stands with the next. */
typedef struct pwk_scout {
    pwk_location at;
    float distance;
    uint32_t corner;
    uint32_t gate_count;
    bool is_whole; /* The far end of the narrow place has been found. */
    bool has_turn; /* It may go through. */
    bool must_wait, is_queued;
    float waited; /* Seconds. */
} pwk_scout;

typedef struct pwk_agent {
    uint32_t generation; /* Odd while it is in use. */
    bool is_enabled;
    pwk_agent_config config;
    pwk_order order;
    pwk_agent_state state, reported_state;
    pwk_location location;
    pwk_flat velocity, facing;
    pwk_flat wish;   /* The velocity that it would take if it were alone. */
    float rank;      /* Its own, whomever it is giving way to. */
    pwk_vec3 target; /* The goal, or the velocity that was ordered. */

    PWK_ARRAY(pwk_route_point) route;
    uint32_t corner; /* The point that it is heading for. */
    float
        progress; /* Along the route, like the next two. They spare most steps a look at the route itself. */
    float corner_distance, route_length;
    bool is_partial;       /* The route ends short of the goal. */
    bool is_route_current; /* It leads to the present goal. */
    bool could_reach;      /* An earlier route to this goal was whole. */
    bool wants_route, is_in_line;
    uint64_t ticket;   /* Its place in the line for planning. */
    uint64_t revision; /* Of the world, when its last search ended. */
    float since_planned, until_look;

    float least_left;  /* The nearest that it has come, along the route. */
    float stalled;     /* Seconds since it last gained much on that. */
    float slowed;      /* Seconds, more or less, for which it has gone much slower than it wished. */
    float hindrance;   /* How much of its wished speed it has lately lost, from 0 to 1. */
    pwk_location home; /* Where it rests. */
    float since_pushed;
    pwk_flat push; /* The way it last gave way, and the rank of whom to. */
    float pushed_rank;
    bool is_push_pressing;
    pwk_scout scout;
    pwk_gate *gates; /* Room for PWK_MAX_GATES, which stays with the slot. */

    pwk_flat walls_centre;
    float walls_reach; /* How far it may move from there before it needs them anew. */
    uint64_t walls_revision;
    uint32_t wall_count;
    pwk_segment walls[PWK_KEPT_WALLS];
} pwk_agent;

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
    uint32_t holders[2]; /* Of those that go along the heading, and against it. */
    float longest_wait[2];
} pwk_claim;

typedef struct pwk_crowd_obstacle {
    uint32_t generation;
    PWK_ARRAY(pwk_flat) outline; /* With the outside on its left. */
    pwk_bounds bounds;
    pwk_vec3 offset, velocity;
    float speed; /* In plan. */
} pwk_crowd_obstacle;

struct pwk_crowd {
    pwk_arena *arena;
    pwk_crowd_config config;
    pwk_planner *planners;
    pwk_status *failures; /* For each worker. */
    uint32_t worker_count;
    uint64_t step_count;
    uint64_t revision; /* Counts the changes of the world that steps have seen. */
    uint64_t planner_revision;
    float seconds; /* Of the part of a step that is being taken. */

    PWK_ARRAY(pwk_agent) agents;
    PWK_ARRAY(pwk_body) bodies;

    PWK_ARRAY(bool) changed; /* Whether its state may not be the one last reported. */
    pwk_indices unused_agents;
    PWK_ARRAY(pwk_crowd_obstacle) obstacles;
    PWK_ARRAY(pwk_crowd_event) events;
    pwk_neighbourhood neighbourhood;

    pwk_queue *queue;
    pwk_keys line; /* A heap of the agents that wait for a route. */
    pwk_request_id request;
    uint32_t requester;
    pwk_vec3 request_start, request_goal;
    uint32_t request_work; /* Spent on it so far. */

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
    return (pwk_walker){crowd,         &crowd->planners[worker],    pwk_filter_of(crowd, &agent->config),
                        agent,         &crowd->bodies.items[index], agent->gates,
                        crowd->seconds};
}

static inline bool pwk_is_on(const pwk_crowd *crowd, pwk_crowd_stage stage)
{
    return crowd->config.stages[stage].is_on;
}

/* Whether it is on its way to a goal, along a route. */
static inline bool pwk_is_travelling(const pwk_agent *agent)
{
    return agent->order == PWK_ORDER_GOAL && agent->route.count > 0;
}

static inline float pwk_distance_left(const pwk_agent *agent)
{
    return agent->route.count > 0 ? agent->route_length - agent->progress : 0;
}

static inline bool pwk_shares_goal(const pwk_walker *self, const pwk_body *other)
{
    return self->agent->order == PWK_ORDER_GOAL &&
           flat_distance(self->body->goal, other->goal) < self->body->radius + other->radius;
}

static inline void pwk_come_to_rest(pwk_agent *agent, pwk_agent_state state)
{
    agent->state = state;
    agent->route.count = 0;
    agent->scout = (pwk_scout){0};
    agent->home = agent->location;
    agent->slowed = agent->stalled = 0;
}

/* agents.c */
pwk_status pwk_check_agent_config(const pwk_crowd *crowd, const pwk_agent_config *config, pwk_error *error);
pwk_status pwk_add_agent_slot(pwk_crowd *crowd);

/* open_plane.c */
pwk_planner pwk_open_plane(void);

/* planning.c: serves the line of agents that want routes, and lets one leave it. */
pwk_status pwk_plan_routes(pwk_crowd *crowd);
pwk_status pwk_submit_request(pwk_crowd *crowd, uint32_t index, pwk_vec3 start, pwk_vec3 goal);
void pwk_withdraw_request(pwk_crowd *crowd, uint32_t agent);

/* following.c: the velocity that an agent would take if it were alone. */
pwk_status pwk_follow_order(const pwk_walker *self, pwk_flat *wish);
pwk_agent_state pwk_state_at_end(const pwk_agent *agent);
void pwk_leave_link(pwk_agent *agent);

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
