/* Blockers: what stands between two unfiltered spans, and how far the agent is from getting past it. */
#ifndef POLYWALK_BAKE_EXPLAIN_BLOCKERS_H
#define POLYWALK_BAKE_EXPLAIN_BLOCKERS_H

#include "bake/src/explain/unfiltered_spans.h"

/* Severities run from 0, for nothing in the way, to about this, for what only the most extreme setting would
 * allow. */
#define PWK_MAX_SEVERITY 1000

typedef struct pwk_blocker {
    pwk_cause cause; /* PWK_CAUSE_WALL if no setting would help. PWK_CAUSE_SLOPE may be the winding too. */
    uint32_t severity;
    int32_t measured; /* Height units. */
} pwk_blocker;

/* The most severe blocker between two spans, not counting erosion. */
pwk_blocker pwk_blocker_between(const pwk_bake_params *params, const pwk_unfiltered_span *from,
                                const pwk_unfiltered_span *to);

/* The least severe blocker in one direction. `next` is the span behind it, or PWK_NONE for a wall. */
pwk_status pwk_blocker_beside(pwk_unfiltered_field *field, uint32_t from, uint32_t direction,
                              pwk_blocker *blocker, uint32_t *next);

/* `to` is the span behind the blocker. */
pwk_finding pwk_describe_blocker(const pwk_unfiltered_field *field, pwk_blocker blocker,
                                 const pwk_unfiltered_span *to);

/* The width of the ground through a span, in one direction and its opposite. Counting stops where there is
 * ample room. */
typedef struct pwk_passage_width {
    int32_t cells;       /* Up to the first blockers. */
    int32_t cells_ahead; /* Those of them that lie in the given direction. */
    int32_t open_cells;  /* Up to walls, drops and steps. */
    pwk_blocker blocker; /* A blocker of another kind that narrows it, if there is one. */
    uint32_t behind;     /* The span behind that, or PWK_NONE. */
} pwk_passage_width;

pwk_status pwk_measure_passage(pwk_unfiltered_field *field, uint32_t span, uint32_t direction,
                               pwk_passage_width *passage);

/* The cells across that leave one after erosion, between walls. Each drop takes one more. */
static inline int32_t pwk_needed_width(const pwk_bake_params *params)
{
    return 2 * pwk_round_up(params->radius) + 1;
}

#endif
