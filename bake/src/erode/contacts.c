/* At a wall, an edge of the rim is pushed ahead until it touches a triangle between the agent's step and its
 * head. At a ledge, it is pulled back until it touches the ground. Either way it touches an edge, of the
 * triangle or of the part of it that lies between those heights.
 *
 * The nearest of all candidates wins and ties go by position, so the order of the triangles does not matter.
 */
#include "bake/src/erode/contacts.h"

#include "bake/src/filter/probes.h"

enum {
    MAX_SIDES = 5,      /* Of a triangle between two heights. */
    DEPTH_RANKS = 1024, /* In a cell. */
    WIDTH_RANKS = 16    /* Of two edges that are equally near, the one that runs more along the rim wins. */
};

typedef struct finder {
    const pwk_surface *surface;
    const pwk_rim *rim;
    pwk_contacts *contacts;
    pwk_arena *arena;
    pwk_probe *probes; /* For each edge of the rim. */
    pwk_probe_index index;
} finder;

/* The sides in plan of a triangle, or of its part between two heights. */
typedef struct slice {
    int32_t low, high;
    uint32_t count;
    pwk_segment sides[MAX_SIDES];
    uint32_t stored[MAX_SIDES]; /* Among the true edges, once it has been the nearest somewhere. */
} slice;

/* What is offered to the edges of the rim. */
typedef struct candidate {
    uint32_t triangle;
    bool is_ground, is_forbidden;
    pwk_grid_triangle shape;
    uint32_t backs; /* A bit for each direction in which it is seen from behind. */
    slice whole, part;
} candidate;

/* ---- Where to look ---- */

/* Beside a wall the ground may rise by several treads within the cell, and those are not in the way. That is
 * unless they lead up to a walkable span: then they are the step that is too high. */
static int32_t climb_treads(const pwk_surface *surface, uint32_t column, int32_t start, int32_t own)
{
    const pwk_bake_params *params = &surface->window.context->params;
    int32_t floor = start;
    for (int32_t next; (next = pwk_covered_ground_below(surface, column, pwk_min(floor, own + params->slope_rise) + params->climb)) > floor;) {
        floor = next;
    }
    return floor > start && pwk_open_ground_below(surface, column, floor + params->climb) > own ? start : floor;
}

/* The heights between the agent's step and its head, were it to stand in the next column. */
static pwk_probe probe_before_wall(const pwk_surface *surface, uint32_t span, pwk_grid_cell beside, uint32_t column)
{
    const pwk_bake_params *params = &surface->window.context->params;
    const int32_t own = surface->tops[span];
    const int32_t covered = pwk_covered_ground_below(surface, column, own + PWK_SPAN_MERGE_GAP);
    const int32_t floor = covered >= surface->lows[span] - params->climb ? covered : own;
    return (pwk_probe){beside, climb_treads(surface, column, floor, own) + params->climb + 1, pwk_max(floor, own) + params->headroom - 1};
}

static pwk_probe probe_of(const pwk_surface *surface, const pwk_rim_edge *edge)
{
    const pwk_bake_params *params = &surface->window.context->params;
    const pwk_grid_cell beside = pwk_cell_beside(edge->cell, edge->direction);
    const uint32_t column =
        pwk_column_beside(&surface->window, surface->columns[edge->span], edge->direction);
    const int32_t low = surface->lows[edge->span];
    const int32_t top = surface->tops[edge->span];
    if (edge->kind == PWK_RIM_WALL) {
        return probe_before_wall(surface, edge->span, beside, column);
    }
    if (edge->kind == PWK_RIM_LEDGE) {
        const int32_t beneath = pwk_ground_below(surface, column, low) + PWK_HEIGHT_TOLERANCE;
        return (pwk_probe){edge->cell, pwk_max(low - params->climb - params->slope_rise, beneath),
                           top + PWK_HEIGHT_TOLERANCE};
    }
    const uint32_t beyond =
        edge->kind == PWK_RIM_AREA ? pwk_span_neighbour(surface, edge->span, edge->direction) : edge->span;
    return (pwk_probe){beside, surface->lows[beyond], surface->tops[beyond]};
}

/* ---- Slicing triangles ---- */

/* Its ends are put in one order, so that equal sides compare equal. */
static inline void add_side(slice *made, pwk_point a, pwk_point b)
{
    const bool is_ordered = (a.x < b.x) | ((a.x == b.x) & (a.z <= b.z));
    made->stored[made->count] = PWK_NONE;
    made->sides[made->count++] = (pwk_segment){is_ordered ? a : b, is_ordered ? b : a};
}

/* The point of an edge at a height, or its end that is nearest to that. */
static inline pwk_point point_at_height(pwk_grid_vertex lower, pwk_grid_vertex upper, int32_t height)
{
    if ((height <= lower.y) | (height >= upper.y)) {
        return pwk_vertex_in_cells(height <= lower.y ? lower : upper);
    }
    return pwk_point_between(pwk_vertex_in_cells(lower), pwk_vertex_in_cells(upper),
                             (double)(height - lower.y) / (upper.y - lower.y));
}

static uint32_t find_corners_between(const pwk_grid_triangle *shape, int32_t low, int32_t high,
                                     pwk_point corners[6])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const pwk_grid_vertex a = shape->corners[i];
        const pwk_grid_vertex b = shape->corners[i == 2 ? 0 : i + 1];
        const pwk_grid_vertex lower = a.y <= b.y ? a : b;
        const pwk_grid_vertex upper = a.y <= b.y ? b : a;
        if (upper.y >= low && lower.y <= high) {
            corners[count++] = point_at_height(lower, upper, pwk_clamp(a.y, low, high));
            if (b.y < low || b.y > high) {
                corners[count++] = point_at_height(lower, upper, pwk_clamp(b.y, low, high));
            }
        }
    }
    return count;
}

/* An upright triangle is one line in plan. */
static void add_extremes(slice *made, const pwk_grid_triangle *shape, const pwk_point *corners,
                         uint32_t count)
{
    const pwk_point axis = {shape->max.x - shape->min.x >= shape->max.z - shape->min.z,
                            shape->max.x - shape->min.x < shape->max.z - shape->min.z};
    pwk_point least = corners[0];
    pwk_point most = corners[0];
    for (uint32_t i = 1; i < count; i++) {
        least = pwk_dot(axis, corners[i]) < pwk_dot(axis, least) ? corners[i] : least;
        most = pwk_dot(axis, corners[i]) > pwk_dot(axis, most) ? corners[i] : most;
    }
    add_side(made, least, most);
}

/* Does nothing if the slice is between the same heights already, as it is all along a level floor. */
static void cut_slice(const pwk_grid_triangle *shape, int32_t low, int32_t high, slice *made)
{
    low = pwk_max(low, shape->min.y);
    high = pwk_min(high, shape->max.y);
    if (made->count > 0 && made->low == low && made->high == high) {
        return;
    }
    pwk_point corners[6];
    const uint32_t count = low <= high ? find_corners_between(shape, low, high, corners) : 0;
    made->low = low;
    made->high = high;
    made->count = 0;
    if (count > 0 && pwk_grid_triangle_normal(shape).y == 0) {
        add_extremes(made, shape, corners, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        add_side(made, corners[i], corners[i + 1 == count ? 0 : i + 1]);
    }
}

/* ---- Offering them ---- */

static bool comes_before(const pwk_segment *a, const pwk_segment *b)
{
    const double differences[4] = {a->a.x - b->a.x, a->a.z - b->a.z, a->b.x - b->b.x, a->b.z - b->b.z};
    uint32_t i = 0;
    while (i < 3 && differences[i] == 0) {
        i++;
    }
    return differences[i] < 0;
}

/* The lowest bit is left for whether it is seen from behind, so that a front wins over its own back. */
static inline uint32_t rank_of(double depth, pwk_edge_point a, pwk_edge_point b, const pwk_stretch *stretch)
{
    const double width = fabs((b.along - a.along) * (stretch->last - stretch->first));
    const uint32_t by_depth = (uint32_t)((depth + 1) * DEPTH_RANKS + 0.5);
    return 2 * (WIDTH_RANKS * by_depth + (uint32_t)((1.01 - width) * (WIDTH_RANKS - 1)));
}

static inline pwk_status offer(finder *self, uint32_t edge, uint32_t rank, pwk_true_edge offered,
                               uint32_t *stored)
{
    pwk_contacts *contacts = self->contacts;
    pwk_contact *best = &contacts->of_edge[edge];
    if (rank > best->rank ||
        (rank == best->rank &&
         !comes_before(&offered.line, &contacts->true_edges.items[best->true_edge].line))) {
        return PWK_OK;
    }
    if (*stored == PWK_NONE) {
        *stored = contacts->true_edges.count;
        PWK_TRY(PWK_PUSH(self->arena, contacts->true_edges, offered));
    }
    *best = (pwk_contact){*stored, rank};
    return PWK_OK;
}

static inline pwk_status offer_obstacle(finder *self, uint32_t edge, slice *obstacle, uint32_t triangle,
                                        uint32_t is_back)
{
    const pwk_edge_frame frame = pwk_rim_frame(&self->rim->edges.items[edge]);
    const double nearest = pwk_nearest_obstacle(&self->rim->edges.items[edge]);
    for (uint32_t i = 0; i < obstacle->count; i++) {
        const pwk_edge_point a = pwk_to_edge_frame(&frame, obstacle->sides[i].a);
        const pwk_edge_point b = pwk_to_edge_frame(&frame, obstacle->sides[i].b);
        pwk_stretch stretch;
        if (!pwk_stretch_before_edge(a, b, PWK_GRAZE, &stretch)) {
            continue;
        }
        const double depth = PWK_MIN(stretch.first_ahead, stretch.last_ahead);
        if (depth <= 1 + PWK_GRAZE && PWK_MAX(stretch.first_ahead, stretch.last_ahead) >= nearest) {
            PWK_TRY(offer(self, edge, rank_of(PWK_MAX(depth, nearest), a, b, &stretch) + is_back,
                          (pwk_true_edge){obstacle->sides[i], triangle}, &obstacle->stored[i]));
        }
    }
    return PWK_OK;
}

/* Whether one of a triangle's sides is within a probe's heights at a point of it. */
static inline bool is_at_height(const pwk_probe *probe, const candidate *ground, uint32_t side, double share)
{
    const pwk_grid_vertex a = ground->shape.corners[side];
    const pwk_grid_vertex b = ground->shape.corners[side == 2 ? 0 : side + 1];
    const bool starts_at_a = pwk_point_equals(pwk_vertex_in_cells(a), ground->whole.sides[side].a);
    const double height = a.y + (b.y - a.y) * (starts_at_a ? share : 1 - share);
    return (height >= probe->low) & (height <= probe->high);
}

static inline pwk_status offer_ground(finder *self, uint32_t edge, candidate *ground)
{
    const pwk_edge_frame frame = pwk_rim_frame(&self->rim->edges.items[edge]);
    for (uint32_t i = 0; i < 3; i++) {
        const pwk_edge_point a = pwk_to_edge_frame(&frame, ground->whole.sides[i].a);
        const pwk_edge_point b = pwk_to_edge_frame(&frame, ground->whole.sides[i].b);
        pwk_stretch stretch;
        if (!pwk_stretch_before_edge(a, b, -PWK_GRAZE, &stretch)) {
            continue;
        }
        const bool is_first = stretch.first_ahead > stretch.last_ahead;
        const double depth = is_first ? -stretch.first_ahead : -stretch.last_ahead;
        if (depth >= -2 * PWK_GRAZE && depth <= 1 &&
            is_at_height(&self->probes[edge], ground, i, is_first ? stretch.first : stretch.last)) {
            PWK_TRY(offer(self, edge, rank_of(depth, a, b, &stretch),
                          (pwk_true_edge){ground->whole.sides[i], PWK_NONE}, &ground->whole.stored[i]));
        }
    }
    return PWK_OK;
}

static pwk_status offer_triangle_to(finder *self, uint32_t index, candidate *triangle)
{
    const pwk_rim_edge *edge = &self->rim->edges.items[index];
    if (edge->kind == PWK_RIM_WALL) {
        cut_slice(&triangle->shape, self->probes[index].low, self->probes[index].high, &triangle->part);
        return offer_obstacle(self, index, &triangle->part, triangle->triangle,
                              triangle->backs >> edge->direction & 1);
    }
    if (edge->kind == PWK_RIM_LEDGE ? !triangle->is_ground : !triangle->is_forbidden) {
        return PWK_OK;
    }
    for (uint32_t i = triangle->whole.count; i < 3; i++) {
        add_side(&triangle->whole, pwk_vertex_in_cells(triangle->shape.corners[i]),
                 pwk_vertex_in_cells(triangle->shape.corners[i == 2 ? 0 : i + 1]));
    }
    return edge->kind == PWK_RIM_LEDGE ? offer_ground(self, index, triangle)
                                       : offer_obstacle(self, index, &triangle->whole, PWK_NONE, 0);
}

static uint32_t backs_of(const pwk_plan *context, const pwk_grid_triangle *shape)
{
    const pwk_grid_normal normal = pwk_grid_triangle_normal(shape);
    const int64_t outward =
        context->params.settings.winding == PWK_WINDING_BOTH ? 0 : pwk_outward_sign(context);
    return (uint32_t)(normal.x * outward < 0) << PWK_WEST | (uint32_t)(normal.z * outward > 0) << PWK_SOUTH |
           (uint32_t)(normal.x * outward > 0) << PWK_EAST | (uint32_t)(normal.z * outward < 0) << PWK_NORTH;
}

static pwk_status offer_triangles(finder *self)
{
    const pwk_plan *context = self->surface->window.context;
    const pwk_tile_input *tile = self->surface->window.tile;
    candidate next;
    for (uint32_t i = 0; i < tile->triangle_count; i++) {
        next.triangle = pwk_tile_triangles(context, tile)[i];
        next.shape = pwk_context_triangle(context, next.triangle);
        const uint32_t count = pwk_probes_at_triangle(&self->index, &next.shape);
        if (count == 0) {
            continue;
        }
        next.is_ground = i < tile->ground_count;
        next.is_forbidden = next.is_ground && context->level.areas &&
                            context->level.areas[next.triangle] == PWK_AREA_NOT_WALKABLE;
        next.backs = backs_of(context, &next.shape);
        next.whole.count = next.part.count = 0;
        for (uint32_t k = 0; k < count; k++) {
            PWK_TRY(offer_triangle_to(self, self->index.found[k], &next));
        }
    }
    return PWK_OK;
}

static pwk_status offer_outline(finder *self, const pwk_outline_edge *outline)
{
    const pwk_surface *surface = self->surface;
    const pwk_bake_params *params = &surface->window.context->params;
    const pwk_extent box = {pwk_rectangle_grown(pwk_footprint_of(&outline->line, 1, 0).cells, 2),
                            outline->low - params->headroom, outline->high + params->headroom};
    slice line = {0};
    add_side(&line, outline->line.a, outline->line.b);
    for (uint32_t left = pwk_probes_in_box(&self->index, box); left-- > 0;) {
        const uint32_t index = self->index.found[left];
        const pwk_rim_edge *edge = &self->rim->edges.items[index];
        const uint32_t beyond = pwk_span_neighbour(surface, edge->span, edge->direction);
        const uint32_t span = beyond ? beyond : edge->span;
        if (edge->kind != PWK_RIM_LEDGE && surface->lows[span] <= outline->high &&
            surface->tops[span] >= outline->low) {
            PWK_TRY(offer_obstacle(self, index, &line, PWK_NONE, 0));
        }
    }
    return PWK_OK;
}

pwk_status pwk_find_contacts(const pwk_surface *surface, const pwk_rim *rim,
                             const pwk_outline_edges *outlines, bool is_eroded, pwk_arena *arena,
                             pwk_contacts *contacts)
{
    const uint32_t count = rim->edges.count;
    finder self = {.surface = surface, .rim = rim, .contacts = contacts, .arena = arena};
    *contacts = (pwk_contacts){0};
    PWK_TRY(PWK_NEW(arena, contacts->of_edge, count));
    PWK_TRY(PWK_NEW(arena, self.probes, count));
    for (uint32_t i = 0; i < count; i++) {
        contacts->of_edge[i] = (pwk_contact){PWK_NONE, PWK_NONE};
        self.probes[i] = probe_of(surface, &rim->edges.items[i]);
    }
    PWK_TRY(pwk_index_probes(self.probes, count, arena, &self.index));
    for (uint32_t i = 0; i < outlines->count; i++) {
        PWK_TRY(offer_outline(&self, &outlines->items[i]));
    }
    if (!is_eroded) {
        PWK_TRY(offer_triangles(&self));
    }
    return PWK_OK;
}
