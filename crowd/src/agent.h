/* The state of one agent. */
#ifndef POLYWALK_CROWD_AGENT_H
#define POLYWALK_CROWD_AGENT_H

#include "common/src/memory.h"
#include "crowd/src/flat.h"

#include <polywalk/crowd.h>

enum {
    PWK_KEPT_WALLS = 8,
    PWK_KNOWN_WALLS = 47, /* One less than are listed, as the next tells how far these are all. */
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

/* The walls round an agent, for when its ground is taken away: by then the mesh can no longer tell which side
 * of them it was on. */
typedef struct pwk_survey {
    pwk_flat centre;
    float radius; /* Within which it has every wall. */
    uint64_t revision;
    uint32_t wall_count;
    pwk_segment walls[PWK_KNOWN_WALLS];
} pwk_survey;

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
    float shortfall;       /* From the end of its latest route to the goal. */
    bool wants_route, is_in_line;
    bool waits_at_link; /* For a route that tells it that the link is still there. */
    uint64_t ticket;    /* Its place in the line for planning. */
    uint64_t revision;  /* Of the world, when its last search ended. */
    float since_planned, until_look;

    float least_left; /* The nearest that it has come, along the route. */
    float stalled;    /* Seconds since it last gained much on that. */
    float slowed;     /* Seconds, more or less, for which it has gone much slower than it wished. */
    float hindrance;  /* How much of its wished speed it has lately lost, from 0 to 1. */
    pwk_vec3 home;    /* Where it rests. */
    float since_pushed;
    pwk_flat push; /* The way it last gave way, and the rank of whom to. */
    float pushed_rank;
    bool is_push_pressing;
    pwk_scout scout;
    pwk_gate *gates;    /* Room for PWK_MAX_GATES, which stays with the slot. */
    pwk_survey *survey; /* Stays with the slot too. */

    pwk_flat walls_centre;
    float walls_reach; /* How far it may move from there before it needs them anew. */
    uint64_t walls_revision;
    uint32_t wall_count;
    pwk_segment walls[PWK_KEPT_WALLS];
} pwk_agent;

/* Whether it is on its way to a goal, along a route. */
static inline bool pwk_is_travelling(const pwk_agent *agent)
{
    return agent->order == PWK_ORDER_GOAL && agent->route.count > 0;
}

static inline bool pwk_is_on_ground(const pwk_agent *agent)
{
    return agent->state != PWK_AGENT_ON_LINK && agent->state != PWK_AGENT_OFF_GROUND;
}

static inline float pwk_distance_left(const pwk_agent *agent)
{
    return agent->route.count > 0 ? agent->route_length - agent->progress : 0;
}

static inline void pwk_come_to_rest(pwk_agent *agent, pwk_agent_state state)
{
    agent->state = state;
    agent->route.count = 0;
    agent->scout = (pwk_scout){0};
    agent->home = agent->location.point;
    agent->slowed = agent->stalled = 0;
    agent->waits_at_link = false;
    agent->wants_route &= state != PWK_AGENT_ARRIVED;
}

#endif
