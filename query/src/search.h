/* What the searches share: their queue, their labels, and their bounds on the way that is left.
 *
 * Costs in here are in cells, and divided by that of the cheapest allowed polygon, so that a length is
 * never more than the cost of walking it. */
#ifndef POLYWALK_QUERY_SEARCH_H
#define POLYWALK_QUERY_SEARCH_H

#include "query/src/marks.h"
#include "query/src/route.h"

/* What a search knows of a vertex, a link's end or a point on a portal. */
typedef struct pwk_label {
    double cost;
    float total; /* For A*: with the estimate of the way on. */
    uint32_t stamp;
} pwk_label;

/* A point from which the exact search looks in straight lines. */
typedef struct pwk_root {
    pwk_point at;
    double cost;
    uint32_t label;
} pwk_root;

typedef enum pwk_node_kind {
    PWK_NODE_WINDOW, /* Looks from `root` in through `side`, between two directions. */
    PWK_NODE_CORNER, /* Looks round `root`, the start of `side`, along `right`, `left` or both. */
    PWK_NODE_SPOT,   /* Looks all round from `root`. */
    PWK_NODE_POINT   /* For A*: stands at `root`, which is on `side` unless that is PWK_NONE. */
} pwk_node_kind;

typedef struct pwk_node {
    pwk_point right, left;
    uint32_t root, polygon, side; /* The side is the polygon's own. */
    uint32_t step;                /* In the trail: how the polygon was reached. */
    pwk_node_kind kind;
    float worth[2]; /* A window is needless once the right or left end of its portal costs less. */
} pwk_node;

typedef enum pwk_method {
    PWK_BY_WINDOWS,
    PWK_BY_PORTALS,       /* A* with one point for each polygon. */
    PWK_BY_PORTAL_POINTS, /* A* with several for each portal. */
    PWK_SURVEY            /* Windows, without a goal, along all links both ways. */
} pwk_method;

#define PWK_POINTS_ON_PORTAL 6

typedef struct pwk_search {
    const pwk_mesh *mesh;
    pwk_arena *arena;
    pwk_access access;
    pwk_method method;
    pwk_spot goal;
    double eagerness; /* Of the fast search: how much more it trusts its estimate than it should. */

    pwk_keys open;
    uint64_t held; /* The latest of the least keys, kept out of the heap as it is likely to be next. */
    PWK_ARRAY(pwk_node) nodes;
    PWK_ARRAY(pwk_root) roots;
    pwk_trail trail;
    PWK_ARRAY(pwk_label) labels; /* Vertices, then links' ends, then what each method needs. */
    uint32_t stamp, first_own_label;
    pwk_marks marks; /* The dead ends that lead to the goal. */

    /* The goal's distance from each landmark; no limit at all while they cannot be used. */
    pwk_landmark_distances goal_least, goal_most;
    double teleport_bound; /* The least that a way to the goal through a teleporter costs. */

    double best_cost;            /* Of the best way to the goal so far; may be lowered as a limit. */
    uint32_t best_step;          /* Its last in the trail. */
    double first_gap, least_gap; /* Squared: from the start and from the nearest root to the goal. */
} pwk_search;

pwk_status pwk_search_create(const pwk_mesh *mesh, pwk_arena *arena, pwk_search *search);

/* Takes one unit from a budget, unless it is used up. NULL is no limit. */
static inline pwk_status pwk_spend(uint32_t *budget)
{
    if (budget && *budget == 0) {
        return PWK_OUT_OF_BUDGET;
    }
    if (budget) {
        --*budget;
    }
    return PWK_OK;
}

static inline uint32_t pwk_count_shared_labels(const pwk_mesh *mesh)
{
    return mesh->vertices.count + 2 * mesh->links.count;
}

/* Clears up to `most` of the labels that are lacking. pwk_search_begin sees to any that are left. */
pwk_status pwk_search_grow_labels(pwk_search *search, uint32_t needed, uint32_t most);

/* The goal is ignored by a survey. */
pwk_status pwk_search_begin(pwk_search *search, const pwk_access *access, pwk_method method, pwk_spot goal);

/* A survey can start again once it is over, and keeps its labels. */
pwk_status pwk_search_start(pwk_search *search, pwk_spot start);

/* Expands one node for each unit of `budget`, which it lowers; NULL is no limit. PWK_OK when it is over, and
 * then `best_step` is PWK_NONE if there is no way; else PWK_OUT_OF_BUDGET. */
pwk_status pwk_search_run(pwk_search *search, uint32_t *budget);

pwk_status pwk_expand_windows(pwk_search *search, const pwk_node *node);
pwk_status pwk_expand_portals(pwk_search *search, const pwk_node *node);

/* A lower bound on the way from a vertex to the goal. */
static inline double pwk_landmark_bound(const pwk_search *search, uint32_t vertex)
{
    const int16_t *distances = search->mesh->landmarks.items[vertex].to;
    int16_t bound = 0;
    PWK_KEEP_LOOP
    for (uint32_t i = 0; i < PWK_LANDMARK_COUNT; i++) {
        const int16_t beyond = (int16_t)(distances[i] - search->goal_most.to[i]);
        const int16_t before = (int16_t)(search->goal_least.to[i] - distances[i]);
        const int16_t larger = PWK_MAX(beyond, before);
        bound = PWK_MAX(bound, larger);
    }
    return bound * search->mesh->landmark_unit;
}

static inline double pwk_label_cost(const pwk_search *search, uint32_t index)
{
    const pwk_label *label = &search->labels.items[index];
    const double costs[2] = {HUGE_VAL, label->cost}; /* A table, as a branch could not be predicted. */
    return costs[label->stamp == search->stamp];
}

static inline void pwk_set_label(pwk_search *search, uint32_t index, double cost, float total)
{
    search->labels.items[index] = (pwk_label){cost, total, search->stamp};
}

/* A lower bound on the way from a point to the goal, without the landmarks. */
static inline double pwk_straight_bound(const pwk_search *search, pwk_point at)
{
    const double distance = pwk_distance(at, search->goal.at);
    return PWK_MIN(distance, search->teleport_bound);
}

/* Whether it is worth crossing a side. With unequal costs, even a dead end may offer cheaper ground. */
static inline bool pwk_search_may_cross(const pwk_search *search, const pwk_mesh_side *side)
{
    return pwk_allows(&search->access, side->neighbour) &&
           (!side->enters_dead_end | (search->method == PWK_SURVEY) |
            (search->method == PWK_BY_PORTAL_POINTS) | pwk_is_marked(&search->marks, side->neighbour));
}

/* Makes room for `count` uses of each of the next three. */
static inline pwk_status pwk_search_reserve(pwk_search *search, uint32_t count)
{
    PWK_TRY(PWK_RESERVE(search->arena, search->nodes, count));
    PWK_TRY(PWK_RESERVE(search->arena, search->roots, count));
    PWK_TRY(PWK_RESERVE(search->arena, search->trail, count));
    return PWK_RESERVE(search->arena, search->open, count);
}

static inline uint32_t pwk_search_add_step(pwk_search *search, uint32_t parent, uint32_t via, float along)
{
    search->trail.items[search->trail.count] = (pwk_trail_step){{via, along}, parent};
    return search->trail.count++;
}

static inline uint32_t pwk_search_add_root(pwk_search *search, pwk_point at, double cost, uint32_t label)
{
    search->roots.items[search->roots.count] = (pwk_root){at, cost, label};
    return search->roots.count++;
}

static inline void pwk_search_add_node(pwk_search *search, pwk_node node, double total)
{
    /* Among equals the newest comes first, as it is the farthest on. */
    const uint64_t key = pwk_key(pwk_rank_of_float((float)PWK_MIN(total, 1e38)), ~search->nodes.count);
    const uint64_t other = PWK_MAX(key, search->held);
    search->nodes.items[search->nodes.count++] = node;
    search->held = PWK_MIN(key, search->held);
    if (other != UINT64_MAX) {
        (void)pwk_heap_push(search->arena, &search->open, other);
    }
}

/* Tries the way to the goal, and to the links, that a node sees in its polygon. */
pwk_status pwk_search_try_targets(pwk_search *search, const pwk_node *view, double weight);

static inline bool pwk_has_targets(const pwk_search *search, uint32_t polygon)
{
    return polygon == search->goal.polygon ||
           search->mesh->polygons.items[polygon].first_link_end != PWK_NONE;
}

/* Square cells. Far below the least that whole numbers give, and far above the rounding of others. */
#define PWK_SIGHT_TOLERANCE 1e-7

/* Whether a direction lies between a node's two, or on one. A direction of zero is no limit. */
static inline bool pwk_is_in_view(const pwk_node *view, pwk_point direction)
{
    return (pwk_cross(view->right, direction) >= -PWK_SIGHT_TOLERANCE) &
           (pwk_cross(direction, view->left) >= -PWK_SIGHT_TOLERANCE);
}

#endif
