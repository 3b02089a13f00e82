/* Pulls a string taut through a corridor, by the funnel of Lee and Preparata, "Euclidean shortest paths in
 * the presence of rectilinear barriers" (1984), keeping only the first point of each of its two chains. */
#include "query/src/query.h"

enum {
    RIGHT,
    LEFT
};

/* One end of a portal. */
typedef struct post {
    pwk_point at;
    double y;
    uint32_t crossing;
} post;

static post post_at(const pwk_query *query, uint32_t crossing, uint32_t hand, post goal)
{
    if (crossing == goal.crossing) {
        return goal;
    }
    const pwk_mesh_side *side = &query->mesh->sides.items[query->crossings.items[crossing]];
    const pwk_vec3 end = hand == RIGHT ? side->start : query->mesh->sides.items[side->next].start;
    return (post){pwk_plan_of(end), (double)end.y, crossing};
}

/* Rounding can put a point that is on a portal a little beyond it, which would turn the funnel inside out. */
static bool lies_on_crossing(const pwk_query *query, uint32_t crossing, pwk_point point)
{
    const uint32_t side = query->crossings.items[crossing];
    const pwk_point nearest =
        pwk_nearest_on_segment(point, pwk_side_from(query->mesh, side), pwk_side_to(query->mesh, side));
    return pwk_distance(nearest, point) <= pwk_tolerance_at(point);
}

static pwk_status add_point(pwk_query *query, post point)
{
    return PWK_PUSH(query->arena, query->points, pwk_to_world(query->mesh, point.at, point.y));
}

/* The corner at which the string next bends after `apex`, or else the goal. */
static post find_bend(const pwk_query *query, post apex, uint32_t first, post goal)
{
    while (first < goal.crossing && lies_on_crossing(query, first, apex.at)) {
        first++;
    }
    post sides[2] = {post_at(query, first, RIGHT, goal), post_at(query, first, LEFT, goal)};
    for (uint32_t crossing = first + 1; crossing <= goal.crossing; crossing++) {
        for (uint32_t hand = RIGHT; hand <= LEFT; hand++) {
            const double inward = hand == RIGHT ? 1 : -1;
            const post next = post_at(query, crossing, hand, goal);
            if (inward * pwk_turn(apex.at, sides[hand].at, next.at) < 0) {
                continue;
            }
            if (inward * pwk_turn(apex.at, sides[1 - hand].at, next.at) > 0) {
                return sides[1 - hand];
            }
            sides[hand] = next;
        }
    }
    return goal;
}

pwk_status pwk_pull_string(pwk_query *query, pwk_spot start, pwk_spot goal)
{
    post end = {goal.at, goal.y, query->crossings.count};
    while (end.crossing > 0 && lies_on_crossing(query, end.crossing - 1, goal.at)) {
        end.crossing--;
    }
    post apex = {start.at, start.y, 0};
    query->points.count = 0;
    PWK_TRY(add_point(query, apex));
    for (uint32_t first = 0; first <= end.crossing; first = apex.crossing + 1) {
        apex = find_bend(query, apex, first, end);
        PWK_TRY(add_point(query, apex));
    }
    return PWK_OK;
}
