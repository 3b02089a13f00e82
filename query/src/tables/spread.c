/* Dijkstra's algorithm over polygons, each of which keeps only the first funnel that reaches it. Only true
 * corners narrow a funnel, so in the open the lengths are straight lines, however the ground is divided. */
#include "query/src/tables/spread.h"

#include "query/src/search.h"

static inline bool is_right_of(const pwk_beam *beam, pwk_point point)
{
    return pwk_turn(beam->tip, beam->right, point) < 0;
}

static inline bool is_left_of(const pwk_beam *beam, pwk_point point)
{
    return pwk_turn(beam->tip, beam->left, point) > 0;
}

static inline double cost_to(const pwk_beam *beam, pwk_point point)
{
    const pwk_point bend = is_right_of(beam, point) ? beam->right : beam->left;
    return beam->cost + (is_right_of(beam, point) || is_left_of(beam, point)
                             ? pwk_distance(beam->tip, bend) + pwk_distance(bend, point)
                             : pwk_distance(beam->tip, point));
}

/* A portal that is wholly out of sight is seen from the corner that hides it. */
static inline pwk_beam pass_through(const pwk_mesh *mesh, pwk_beam beam, uint32_t side)
{
    const pwk_mesh_side *right = &mesh->sides.items[side];
    const pwk_mesh_side *left = &mesh->sides.items[right->next];
    const pwk_point a = pwk_plan_of(right->start);
    const pwk_point b = pwk_plan_of(left->start);
    const bool turns_right = is_right_of(&beam, a) && is_right_of(&beam, b);
    if (turns_right || (is_left_of(&beam, a) && is_left_of(&beam, b))) {
        const pwk_point bend = turns_right ? beam.right : beam.left;
        beam = (pwk_beam){bend, bend, bend, beam.cost + pwk_distance(beam.tip, bend), 0};
    }
    const bool narrows_right =
        right->starts_at_corner && !is_right_of(&beam, a) && !pwk_point_equals(a, beam.tip);
    const bool narrows_left =
        left->starts_at_corner && !is_left_of(&beam, b) && !pwk_point_equals(b, beam.tip);
    beam.right = narrows_right ? a : beam.right;
    beam.left = narrows_left ? b : beam.left;
    beam.polygon = right->neighbour;
    return beam;
}

static pwk_status add_beam(pwk_spread *spread, pwk_beam beam, double cost)
{
    PWK_TRY(PWK_PUSH(spread->arena, spread->beams, beam));
    return pwk_heap_push(spread->arena, &spread->open,
                         pwk_key(pwk_rank_of_float((float)cost), spread->beams.count - 1));
}

pwk_status pwk_spread_begin(pwk_spread *spread, pwk_spot start)
{
    spread->cluster = pwk_cluster_of(spread->mesh, start.polygon);
    spread->open.count = spread->beams.count = 0;
    pwk_table_clear(&spread->beam_of_polygon);
    return add_beam(spread, (pwk_beam){start.at, start.at, start.at, 0, start.polygon}, 0);
}

static pwk_status expand(pwk_spread *spread, pwk_beam beam)
{
    const pwk_mesh *mesh = spread->mesh;
    const pwk_mesh_polygon *polygon = &mesh->polygons.items[beam.polygon];
    for (uint32_t side = polygon->first_side; side < polygon->end_side; side++) {
        const uint32_t neighbour = mesh->sides.items[side].neighbour;
        if (neighbour != PWK_NONE && pwk_table_find(&spread->beam_of_polygon, neighbour) == PWK_NONE &&
            pwk_cluster_of(mesh, neighbour) == spread->cluster) {
            const pwk_beam next = pass_through(mesh, beam, side);
            const pwk_point nearest =
                pwk_nearest_on_segment(next.tip, pwk_side_from(mesh, side), pwk_side_to(mesh, side));
            PWK_TRY(add_beam(spread, next, cost_to(&next, nearest)));
        }
    }
    return PWK_OK;
}

pwk_status pwk_spread_run(pwk_spread *spread, uint32_t *budget)
{
    while (spread->open.count > 0) {
        const uint32_t index = pwk_key_index(spread->open.items[0]);
        const pwk_beam beam = spread->beams.items[index];
        const bool is_new = pwk_table_find(&spread->beam_of_polygon, beam.polygon) == PWK_NONE;
        PWK_TRY(is_new ? pwk_spend(budget) : PWK_OK);
        (void)pwk_heap_pop(&spread->open);
        if (is_new) {
            PWK_TRY(pwk_table_put(spread->arena, &spread->beam_of_polygon, beam.polygon, index));
            PWK_TRY(expand(spread, beam));
        }
    }
    return PWK_OK;
}

double pwk_spread_cost(const pwk_spread *spread, uint32_t polygon, pwk_point at)
{
    const uint32_t index = pwk_table_find(&spread->beam_of_polygon, polygon);
    return index != PWK_NONE ? cost_to(&spread->beams.items[index], at) : HUGE_VAL;
}
