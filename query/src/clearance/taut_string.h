/* The shortest path that keeps its distance from corners, each on a given side. */
#ifndef POLYWALK_QUERY_CLEARANCE_TAUT_STRING_H
#define POLYWALK_QUERY_CLEARANCE_TAUT_STRING_H

#include "query/src/clearance/fit.h"

/* A corner that the string passes, or one of its two ends. */
typedef struct pwk_peg {
    pwk_point at;
    pwk_point outward; /* Roughly from it towards the string. */
    double side;       /* 1 on the left, -1 on the right, 0 for an end. */
    bool is_touched;   /* A first guess. */
    uint8_t times_dropped;
} pwk_peg;

/* A peg that the string touches, and the direction in which the string arrives there. */
typedef struct pwk_pivot {
    uint32_t peg;
    pwk_point arrival;
} pwk_pivot;

typedef struct pwk_taut_string {
    PWK_ARRAY(pwk_peg) pegs; /* In the order in which they are passed. */
    PWK_ARRAY(pwk_pivot) pivots;
    pwk_indices ahead;
    pwk_plan_points points; /* The bends, without the ends. */
} pwk_taut_string;

/* Finds the points. They go round the outside of each arc, within the filter's `arc_error` of it. */
pwk_status pwk_pull_taut(pwk_taut_string *string, const pwk_mesh_filter *filter, pwk_arena *arena);

#endif
