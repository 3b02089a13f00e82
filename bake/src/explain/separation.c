/* Finds where all that the start reaches comes nearest to the goal's island, and what lies between them. */
#include "bake/src/explain/separation.h"

#include "bake/src/explain/survey.h"

/* Of places that are equally near, the one that is least out of the way wins. */
#define WEIGHT_OF_DETOUR 1e-3

typedef struct pair {
    pwk_vec3 spots[2];
    double rank;
} pair;

static double distance_between(pwk_vec3 a, pwk_vec3 b)
{
    const double rise = (double)b.y - (double)a.y;
    return sqrt(pwk_distance_squared(pwk_plan_of(a), pwk_plan_of(b)) + rise * rise);
}

/* 0 for the start's, 1 for the goal's, and 2 for neither. */
static uint32_t side_of(const pwk_trial *mesh, uint32_t polygon)
{
    const uint32_t island = mesh->islands.of_polygon[polygon];
    return mesh->open.is_reached[island] ? 0 : island == mesh->islands.of_polygon[mesh->ends[1]] ? 1 : 2;
}

static void pair_with_other_side(pwk_trial *mesh, uint32_t side, pwk_vec3 spot, pair *best)
{
    const pwk_vec3 *ends = mesh->inquiry->points;
    const pwk_point plan = pwk_plan_of(spot);
    const double y = (double)spot.y;
    pwk_box_tree_search(&mesh->polygons,
                        &(pwk_box_query){&plan, 1, best->rank, y - best->rank, y + best->rank});
    for (uint32_t i = 0; i < mesh->polygons.found.count; i++) {
        const uint32_t polygon = mesh->polygons.found.items[i];
        if (side_of(mesh, polygon) == !side) {
            const pwk_vec3 other = pwk_trial_nearest(mesh, polygon, spot);
            const double detour = distance_between(ends[side], spot) + distance_between(ends[!side], other);
            const double rank = distance_between(spot, other) + WEIGHT_OF_DETOUR * detour;
            *best = rank < best->rank ? (pair){{spot, other}, rank} : *best;
        }
    }
}

/* Convex polygons come nearest at a corner of one. Along parallel edges, a point that faces the other end is
 * as near and less out of the way. */
static pair find_nearest_pair(pwk_trial *mesh)
{
    const pwk_vec3 *ends = mesh->inquiry->points;
    pair best = {{ends[0], ends[1]}, distance_between(ends[0], ends[1])};
    for (uint32_t polygon = 0; polygon < pwk_tile_set_polygon_count(&mesh->set); polygon++) {
        const uint32_t side = side_of(mesh, polygon);
        if (side < 2) {
            pair_with_other_side(mesh, side, pwk_trial_nearest(mesh, polygon, ends[!side]), &best);
            for (uint32_t corner = 0; corner < pwk_trial_face(mesh, polygon).corner_count; corner++) {
                pair_with_other_side(mesh, side, pwk_trial_corner(mesh, polygon, corner), &best);
            }
        }
    }
    return best;
}

/* The mesh ends one radius before the true ground does, and by the edge error more. */
static pwk_status walk_towards(const pwk_trial *mesh, pwk_vec3 from, pwk_vec3 to, pwk_walk_end *end)
{
    const pwk_mesh_settings *settings = &mesh->context->params.settings;
    const pwk_point way = pwk_point_minus(pwk_plan_of(to), pwk_plan_of(from));
    const double inset = (double)(settings->agent.radius + settings->edge_error + settings->cell_size);
    pwk_survey survey = pwk_survey_begin(mesh->context, 2 * inset, mesh->arena);
    PWK_TRY(pwk_survey_stand(&survey, from));
    *end = (pwk_walk_end){.distance = HUGE_VAL, .at = survey.feet};
    if (pwk_dot(way, way) > 0) {
        const pwk_walk_end found = pwk_survey_walk(&survey, way);
        *end = found.distance * found.distance <= pwk_dot(way, way) ? found : *end;
    }
    return PWK_OK;
}

static bool is_wall(const pwk_walk_end *end)
{
    return isfinite(end->distance) && !end->is_drop;
}

pwk_status pwk_examine_separation(pwk_trial *given, pwk_finding *finding)
{
    const pair nearest = find_nearest_pair(given);
    pwk_walk_end ends[2];
    PWK_TRY(walk_towards(given, nearest.spots[0], nearest.spots[1], &ends[0]));
    PWK_TRY(walk_towards(given, nearest.spots[1], nearest.spots[0], &ends[1]));
    const pwk_vec3 a = ends[0].at;
    const pwk_vec3 b = ends[1].at;
    *finding = (pwk_finding){.cause = PWK_CAUSE_GAP,
                             .at = {(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2},
                             .measured = distance_between(a, b)};
    if (fabsf(b.y - a.y) >= given->context->params.settings.agent.height) {
        finding->rise = (double)fabsf(b.y - a.y);
    }
    if (is_wall(&ends[0]) || is_wall(&ends[1])) {
        finding->cause = PWK_CAUSE_WALL;
        finding->measured =
            is_wall(&ends[0]) && is_wall(&ends[1]) ? pwk_distance(pwk_plan_of(a), pwk_plan_of(b)) : 0;
    }
    return PWK_OK;
}
