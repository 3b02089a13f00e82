/* A query, and the search that it holds between slices. Positions are in the layer's cells. */
#ifndef POLYWALK_GRID_QUERY_H
#define POLYWALK_GRID_QUERY_H

#include "query/grid/src/astar.h"
#include "query/grid/src/ground.h"
#include "query/grid/src/nearest.h"

typedef enum pwk_grid_phase {
    PWK_PHASE_IDLE,
    PWK_PHASE_SETTLING, /* Looks for the nearest cell to a goal that cannot be reached. */
    PWK_PHASE_SEARCHING,
    PWK_PHASE_LEAVING, /* These four are HPA*'s. */
    PWK_PHASE_ARRIVING,
    PWK_PHASE_CROSSING,
    PWK_PHASE_REFINING,
    PWK_PHASE_SMOOTHING,
    PWK_PHASE_FOUND
} pwk_grid_phase;

typedef PWK_ARRAY(pwk_cell) pwk_cells;
typedef PWK_ARRAY(pwk_point) pwk_points;

/* What one search is asked. */
typedef struct pwk_errand {
    pwk_grid_options options;
    bool may_be_rough;   /* Whether PWK_GRID_EXACT may become HPA*. */
    bool has_exact_ends; /* Whether the path runs between the spots themselves, and not their cells. */
    pwk_spot start, goal;
    pwk_cell start_cell, goal_cell; /* The goal's may be closed, or just beyond the map. */
} pwk_errand;

typedef struct pwk_hierarchy_search {
    float from_start[PWK_MOST_ENTRANCES], to_goal[PWK_MOST_ENTRANCES]; /* For their clusters' entrances. */
    double direct;   /* From the start to the goal, within one cluster. */
    pwk_cells stops; /* The first cell in each cluster on the way. */
    uint32_t target; /* The stop that is being searched for. */
} pwk_hierarchy_search;

typedef struct pwk_smoothing {
    pwk_spot anchor;   /* The latest point that stays. */
    pwk_point reached; /* The farthest that is known to be in a straight line from it. */
    double weight;     /* Of the way there. */
    uint32_t next;     /* The bend after that. */
    bool is_second_pass;
} pwk_smoothing;

struct pwk_grid_query {
    const pwk_grid *grid;
    const pwk_layer *layer;
    pwk_allocator allocator;
    pwk_arena *arena;
    pwk_grid_options planner_options;

    pwk_grid_phase phase;
    uint64_t revision;
    pwk_errand errand;
    pwk_terrain terrain;
    pwk_grid_search search;
    pwk_cell end; /* The goal's cell, or the nearest that can be reached. */
    uint64_t work;
    pwk_nearest_search nearest;
    pwk_closest closest;
    pwk_frontier frontier;
    pwk_hierarchy_search hierarchy;
    pwk_smoothing smoothing;

    pwk_cells bends, trail;
    pwk_points line, smooth_line;
    PWK_ARRAY(pwk_vec3) points;
    PWK_ARRAY(pwk_waypoint) waypoints;
    PWK_ARRAY(pwk_polygon_id) ids;
};

/* From the layer's cells to the agent's centre. */
static inline double pwk_centre_offset(const pwk_layer *layer)
{
    return (layer->width - 1) / 2.0;
}

/* The same to the point that the caller means. */
static inline double pwk_anchor_offset(const pwk_layer *layer, pwk_grid_anchor anchor)
{
    return anchor == PWK_ANCHOR_CORNER ? -0.5 : pwk_centre_offset(layer);
}

static inline bool pwk_reaches_goal(const pwk_grid_query *query)
{
    return pwk_is_same_cell(query->end, query->errand.goal_cell);
}

/* `options` may be NULL. */
pwk_status pwk_read_grid_options(const pwk_grid_options *options, pwk_grid_options *chosen, pwk_error *error);

/* An errand from cell to cell. */
pwk_status pwk_errand_between(const pwk_grid_query *query, pwk_vec3 start, pwk_vec3 goal,
                              const pwk_grid_options *options, pwk_errand *errand, pwk_error *error);

pwk_status pwk_begin_errand(pwk_grid_query *query, const pwk_errand *errand, pwk_error *error);

/* As a planner's continue_search. */
pwk_status pwk_continue_errand(pwk_grid_query *query, uint32_t budget, pwk_search_progress *progress,
                               pwk_path *path);

/* ---- The phases: each returns PWK_OK when it has moved the query on to another ---- */

pwk_status pwk_begin_hierarchy(pwk_grid_query *query);
pwk_status pwk_continue_hierarchy(pwk_grid_query *query, uint32_t *budget);

/* Adds the way from the frontier's start to a closed cell to the bends. */
pwk_status pwk_trace_bends(pwk_grid_query *query, pwk_cell last);

/* Makes the line of the bends. */
pwk_status pwk_draw_line(pwk_grid_query *query);

void pwk_begin_smoothing(pwk_grid_query *query);
pwk_status pwk_continue_smoothing(pwk_grid_query *query, uint32_t *budget);

pwk_status pwk_write_grid_path(pwk_grid_query *query, pwk_path *path);

#endif
