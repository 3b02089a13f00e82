/* Hierarchical search: a way through the entrances of clusters, which short searches then follow. */
#ifndef POLYWALK_QUERY_GUIDE_H
#define POLYWALK_QUERY_GUIDE_H

#include "query/src/ranking.h"
#include "query/src/search.h"
#include "query/src/tables/spread.h"

/* The best way known through an entrance. */
typedef struct pwk_milestone {
    float cost;
    uint32_t stamp;
    uint32_t parent;  /* PWK_NONE for the first. */
    uint32_t cluster; /* The one that it leads into, and its place among the entrances there. */
    uint32_t entrance;
} pwk_milestone;

typedef enum pwk_guide_phase {
    PWK_GUIDE_ROUND_GOAL,
    PWK_GUIDE_ROUND_START,
    PWK_GUIDE_PLANNING,
    PWK_GUIDE_FOLLOWING
} pwk_guide_phase;

typedef struct pwk_guide {
    pwk_search *search;
    pwk_spread spread;
    pwk_guide_phase phase;
    pwk_spot start, goal;
    uint32_t goal_cluster;

    PWK_ARRAY(float) last_costs; /* From each entrance of the goal's cluster. */
    PWK_ARRAY(pwk_milestone) milestones;
    uint32_t stamp;
    pwk_ranking open;
    float best_cost;
    uint32_t best_last;

    pwk_indices ahead;             /* The milestones that are still to come, the nearest last. */
    float cost_behind, cost_ahead; /* By the plan, to the two ends of the present leg. */
    bool is_on_last_leg;
    pwk_crossings crossings;
} pwk_guide;

/* Whether the mesh has a hierarchy that suits a trip. */
bool pwk_guide_suits(const pwk_access *access, pwk_spot start, pwk_spot goal);

/* The search is the guide's until it is done. */
pwk_status pwk_guide_begin(pwk_guide *guide, pwk_search *search, const pwk_access *access, pwk_spot start,
                           pwk_spot goal);

/* PWK_OK with the whole way in `crossings`; PWK_OUT_OF_BUDGET; or PWK_PARTIAL if the hierarchy knows of no
 * way, or of one that the filter spoils. */
pwk_status pwk_guide_run(pwk_guide *guide, uint32_t *budget);

/* From 0 to 1. */
double pwk_guide_progress(const pwk_guide *guide);

#endif
