/* What stands between two neighbouring treads, and how far the agent is from getting over it. */
#ifndef POLYWALK_BAKE_EXPLAIN_HURDLES_H
#define POLYWALK_BAKE_EXPLAIN_HURDLES_H

#include "bake/src/explain/treads.h"

/* Severities run from 0, for nothing in the way, to about this, for what only the most extreme setting
 * would allow. */
#define PWK_MOST_SEVERE 1000

typedef struct pwk_hurdle {
    pwk_cause cause; /* PWK_CAUSE_WALL if no setting would help. PWK_CAUSE_SLOPE may be the winding too. */
    uint32_t severity;
    int32_t measured; /* Height units. */
} pwk_hurdle;

/* The worst thing about going from one to the other, leaving erosion aside. */
pwk_hurdle pwk_hurdle_between(const pwk_rules *rules, const pwk_tread *from, const pwk_tread *to);

/* The least of the hurdles on one side. `next` is the tread behind it, and PWK_NONE with PWK_CAUSE_WALL. */
pwk_status pwk_hurdle_beside(pwk_treads *treads, uint32_t from, uint32_t side, pwk_hurdle *hurdle,
                             uint32_t *next);

/* `to` is the tread behind the hurdle. */
pwk_finding pwk_describe_hurdle(const pwk_treads *treads, pwk_hurdle hurdle, const pwk_tread *to);

/* The floor across a tread, towards one side and its opposite. Cells are counted as far as they matter. */
typedef struct pwk_breadth {
    int32_t cells;       /* Up to the first hurdles. */
    int32_t cells_ahead; /* Those of them that lie towards the given side. */
    int32_t loose_cells; /* Up to walls, drops and steps. */
    pwk_hurdle hurdle;   /* A hurdle of another kind that narrows it, if there is one. */
    uint32_t behind;     /* The tread behind that, or PWK_NONE. */
} pwk_breadth;

pwk_status pwk_measure_breadth(pwk_treads *treads, uint32_t tread, uint32_t side, pwk_breadth *breadth);

/* The cells across that leave one after erosion, between walls. Each drop takes one more. */
static inline int32_t pwk_needed_breadth(const pwk_rules *rules)
{
    return 2 * rules->erosion_reach + 1;
}

/* Why the bake left no polygon on a spot of a triangle that is ground. */
pwk_status pwk_examine_spot(pwk_treads *treads, pwk_vec3 spot, pwk_finding *finding);

/* Where the inquiry's two points, which are both walkable, come closest to joining. It begins at one of them,
 * which had best be the one on the smaller island. */
pwk_status pwk_examine_way(pwk_treads *treads, uint32_t first_end, pwk_finding *finding);

/* The same where no setting would join them, given the edges of all that each could reach. */
pwk_status pwk_examine_divide(pwk_treads *treads, const pwk_indices rims[2], pwk_finding *finding);

#endif
