#include "bake/src/erode/true_edges.h"

/* ---- The line of a contact ---- */

/* The point of a side at a height, or its end that is nearest to that. */
static inline pwk_point point_at_height(pwk_grid_vertex a, pwk_grid_vertex b, int32_t height)
{
    const pwk_grid_vertex lower = a.y <= b.y ? a : b;
    const pwk_grid_vertex upper = a.y <= b.y ? b : a;
    if ((height <= lower.y) | (height >= upper.y)) {
        return pwk_vertex_in_cells(height <= lower.y ? lower : upper);
    }
    return pwk_point_between(pwk_vertex_in_cells(lower), pwk_vertex_in_cells(upper),
                             (double)(height - lower.y) / (upper.y - lower.y));
}

static inline pwk_grid_segment side_between(const pwk_grid_triangle *shape, uint32_t side, int32_t low,
                                            int32_t high)
{
    const pwk_grid_vertex a = shape->corners[side];
    const pwk_grid_vertex b = shape->corners[side == 2 ? 0 : side + 1];
    return (pwk_grid_segment){a.y >= low && a.y <= high ? pwk_vertex_in_cells(a)
                                                        : point_at_height(a, b, pwk_clamp(a.y, low, high)),
                              b.y >= low && b.y <= high ? pwk_vertex_in_cells(b)
                                                        : point_at_height(a, b, pwk_clamp(b.y, low, high))};
}

/* `sign` is 1 if what is cut off lies above, and else -1. */
static pwk_grid_segment cut_at(const pwk_grid_triangle *shape, int32_t height, int32_t sign)
{
    const pwk_grid_vertex *at = shape->corners;
    const bool is_beyond[3] = {(at[0].y - height) * sign > 0, (at[1].y - height) * sign > 0,
                               (at[2].y - height) * sign > 0};
    const uint32_t alone = is_beyond[0] == is_beyond[1] ? 2 : is_beyond[0] == is_beyond[2];
    return (pwk_grid_segment){point_at_height(at[alone], at[(alone + 1) % 3], height),
                              point_at_height(at[alone], at[(alone + 2) % 3], height)};
}

static inline bool is_upright(const pwk_grid_triangle *shape)
{
    return pwk_grid_triangle_normal(shape).y == 0;
}

/* All sides of an upright triangle are one line in plan. */
static pwk_grid_segment upright_between(const pwk_grid_triangle *shape, int32_t low, int32_t high)
{
    const bool is_along_x = shape->max.x - shape->min.x >= shape->max.z - shape->min.z;
    const pwk_point axis = {is_along_x, !is_along_x};
    pwk_grid_segment line = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (uint32_t side = 0; side < 3; side++) {
        const int32_t ends[2] = {shape->corners[side].y, shape->corners[side == 2 ? 0 : side + 1].y};
        if (pwk_max(ends[0], ends[1]) < low || pwk_min(ends[0], ends[1]) > high) {
            continue;
        }
        const pwk_grid_segment part = side_between(shape, side, low, high);
        for (uint32_t end = 0; end < 2; end++) {
            const pwk_point point = end ? part.b : part.a;
            const double place = pwk_dot(axis, point);
            line = (pwk_grid_segment){place < least ? point : line.a, place > most ? point : line.b};
            least = PWK_MIN(least, place);
            most = PWK_MAX(most, place);
        }
    }
    return least <= most ? line : side_between(shape, 0, low, high);
}

static pwk_grid_segment line_of(const pwk_rim_edge *edge, const pwk_rim_contacts *contacts, uint32_t index)
{
    const pwk_contact contact = contacts->of_edge[index];
    if (contact.side == PWK_SIDE_OF_OUTLINE) {
        return contacts->outlines->items[contact.source].line;
    }
    const pwk_grid_triangle shape = pwk_ordered_triangle(contacts->surface->window.context, contact.source);
    const pwk_probe *probe = &contacts->probes[index];
    if (!pwk_is_obstacle(edge->kind)) {
        return side_between(&shape, contact.side % 3, INT32_MIN, INT32_MAX);
    }
    if (is_upright(&shape)) {
        return upright_between(&shape, probe->low, probe->high);
    }
    if (contact.side < PWK_SIDE_BELOW) {
        return side_between(&shape, contact.side, probe->low, probe->high);
    }
    return contact.side == PWK_SIDE_BELOW ? cut_at(&shape, probe->low, -1) : cut_at(&shape, probe->high, 1);
}

bool pwk_is_same_line(const pwk_rim_contacts *contacts, uint32_t edge, uint32_t other)
{
    const pwk_contact a = contacts->of_edge[edge];
    const pwk_contact b = contacts->of_edge[other];
    if (a.source != b.source || PWK_MAX(a.side, b.side) >= PWK_SIDE_OF_OUTLINE) {
        return a.source == b.source && a.side == PWK_SIDE_OF_OUTLINE && b.side == a.side;
    }
    const pwk_probe *probes = contacts->probes;
    const bool is_same_cut =
        a.side < PWK_SIDE_BELOW || (a.side == PWK_SIDE_BELOW ? probes[edge].low == probes[other].low
                                                             : probes[edge].high == probes[other].high);
    if (a.side == b.side && is_same_cut) {
        return true;
    }
    const pwk_grid_triangle shape = pwk_context_triangle(contacts->surface->window.context, a.source);
    return is_upright(&shape);
}

/* ---- The part of it that is touched ---- */

/* Shares of the way along a line, with how far ahead of a rim's edge these lie. */
typedef struct stretch {
    double first, last;
    double first_ahead, last_ahead;
} stretch;

/* The ranking has found that there is one, within its rounding. */
static stretch stretch_before(const pwk_rim_edge *edge, pwk_grid_segment line)
{
    const pwk_edge_frame frame = pwk_rim_frame(edge);
    const pwk_edge_point a = pwk_to_edge_frame(&frame, line.a);
    const pwk_edge_point b = pwk_to_edge_frame(&frame, line.b);
    const double slack = edge->kind == PWK_RIM_LEDGE ? 0 : 2 * PWK_GRAZE;
    const double per_cell = a.along == b.along ? 0 : 1 / (b.along - a.along);
    const double first =
        pwk_clamp_real((pwk_clamp_real(a.along, -slack, 1 + slack) - a.along) * per_cell, 0, 1);
    const double last =
        pwk_clamp_real(1 + (pwk_clamp_real(b.along, -slack, 1 + slack) - b.along) * per_cell, 0, 1);
    return (stretch){first, last, a.ahead + (b.ahead - a.ahead) * first,
                     a.ahead + (b.ahead - a.ahead) * last};
}

/* All of it for a cell that was marked, or else its middle. */
static pwk_true_edge edge_of_cell(const pwk_rim_edge *edge)
{
    const pwk_lattice_point a = pwk_cell_edge_start(edge->cell, edge->direction);
    const pwk_lattice_point b = pwk_cell_edge_start(edge->cell, pwk_rotate_ccw(edge->direction));
    const pwk_point middle = {(a.x + b.x) / 2.0, (a.z + b.z) / 2.0};
    return (pwk_true_edge){edge->kind == PWK_RIM_AREA ? (pwk_grid_segment){{a.x, a.z}, {b.x, b.z}}
                                                      : (pwk_grid_segment){middle, middle},
                           0, 1, 0.5};
}

/* Whether what is in the way has walkable ground on top, below the head. */
static bool is_high_step(const pwk_surface *surface, const pwk_rim_edge *edge)
{
    const int32_t top = surface->tops[edge->span];
    const uint32_t column =
        pwk_column_beside(&surface->window, surface->columns[edge->span], edge->direction);
    return pwk_is_obstacle(edge->kind) &&
           pwk_open_ground_below(surface, column, top + surface->window.context->params.headroom) > top;
}

/* An obstacle counts all through the next cell. A ledge or a high step is known to be one only where it
 * is met first, as other ground may cover the rest of it or lead up to it. */
pwk_true_edge pwk_true_edge_of(const pwk_rim *rim, const pwk_rim_contacts *contacts, uint32_t index)
{
    const pwk_rim_edge *edge = &rim->edges.items[index];
    if (contacts->of_edge[index].side == PWK_NO_SIDE) {
        return edge_of_cell(edge);
    }
    const pwk_grid_segment line = line_of(edge, contacts, index);
    const stretch all = stretch_before(edge, line);
    const double gain = all.last_ahead - all.first_ahead;
    if (fabs(gain) < 1e-6) {
        return (pwk_true_edge){line, all.first, all.last, (all.first + all.last) / 2};
    }
    if (edge->kind == PWK_RIM_LEDGE) {
        const double farthest = gain < 0 ? all.first : all.last;
        return (pwk_true_edge){line, farthest, farthest, farthest};
    }
    const double per_cell = (all.last - all.first) / gain;
    const double nearest = pwk_nearest_obstacle(edge);
    const double first =
        pwk_clamp_real(all.first + (pwk_clamp_real(all.first_ahead, nearest, 1) - all.first_ahead) * per_cell,
                       all.first, all.last);
    const double last = pwk_clamp_real(
        all.last + (pwk_clamp_real(all.last_ahead, nearest, 1) - all.last_ahead) * per_cell, first, all.last);
    const double met = gain > 0 ? first : last;
    return is_high_step(contacts->surface, edge) ? (pwk_true_edge){line, met, met, met}
                                                 : (pwk_true_edge){line, first, last, met};
}

bool pwk_fills_cell(const pwk_rim *rim, const pwk_rim_contacts *contacts, uint32_t index)
{
    const pwk_rim_edge *edge = &rim->edges.items[index];
    if (contacts->of_edge[index].side == PWK_NO_SIDE) {
        return false;
    }
    const stretch all = stretch_before(edge, line_of(edge, contacts, index));
    return PWK_MIN(all.first_ahead, all.last_ahead) > -PWK_GRAZE;
}
