/* A mesh serves every larger radius, so each passage has to keep its width to within a share of it. A disc of
 * free ground before the wall proves a width, and the distance field tells whether there is one. */
#include "bake/src/contours/leeway.h"

/* Of the true width of a passage, on each side. Together they stay well within the 15% by which a passage has
 * to be wider than the agent. */
#define PASSAGE_SHARE 0.05

/* Cells. Walls of buildings are longer, and the facets of round things shorter. */
#define STRAIGHT_LENGTH 6

pwk_leeway pwk_leeway_of(const pwk_raw_contours *raw)
{
    const pwk_bake_params *params = &raw->surface->window.context->params;
    const double edge_error = (double)params->settings.edge_error / (double)params->settings.cell_size;
    const double most = PWK_MIN(edge_error, (double)params->tile_size) * params->subdivision;
    return (pwk_leeway){raw, 1.5, PWK_MIN(PASSAGE_SHARE * 2 * params->radius * params->subdivision, most),
                        most, STRAIGHT_LENGTH * params->subdivision};
}

/* The span that lies some cells away from another in a straight line, or 0 if the ground ends before. */
static uint32_t span_towards(const pwk_surface *surface, uint32_t span, pwk_point way)
{
    const uint32_t across_x = way.x > 0 ? PWK_EAST : PWK_WEST;
    const uint32_t across_z = way.z > 0 ? PWK_SOUTH : PWK_NORTH;
    const int32_t steps_x = pwk_round(fabs(way.x));
    const int32_t steps_z = pwk_round(fabs(way.z));
    for (int32_t x = 0, z = 0; x + z < steps_x + steps_z;) {
        const bool goes_x = (2 * x + 1) * steps_z < (2 * z + 1) * steps_x;
        span = pwk_span_neighbour(surface, span, goes_x ? across_x : across_z);
        x += goes_x;
        z += !goes_x;
    }
    return span;
}

bool pwk_has_leeway(const pwk_leeway *leeway, double depth, uint32_t raw_edge, pwk_point along)
{
    if (depth <= leeway->anywhere || depth > leeway->most) {
        return depth <= leeway->most;
    }
    const pwk_surface *surface = leeway->raw->surface;
    const pwk_bake_params *params = &surface->window.context->params;
    const double half_width = depth / params->subdivision / (2 * PASSAGE_SHARE) - params->radius;
    const double scale = half_width / sqrt(pwk_dot(along, along));
    const uint32_t centre = span_towards(surface, leeway->raw->edges.items[raw_edge].span,
                                         (pwk_point){along.z * scale, -along.x * scale});
    return surface->distances[centre] >= 2 * half_width - 1;
}
