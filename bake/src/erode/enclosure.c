/* The winding number of a point is the count of faces above it that look up, less those that look down. It is
 * one higher inside a closed or bottomless solid than beside it, whatever else overlaps or surrounds the two.
 *
 * Under a deck it is higher too, so it takes more: ground is enclosed where it ends at the back of a face,
 * and the number is positive and falls across that face. If the ground itself leads to as low a number, or
 * the ground has no other over it, it is open. A solid may be larger than a tile, so island culling has the
 * last word. */
#include "bake/src/erode/enclosure.h"

#include "bake/src/erode/true_edges.h"
#include "bake/src/filter/probes.h"

enum {
    SAMPLE_SPACING = 8 /* Edges of the rim. */
};

/* Cells beyond a face at which the outside is looked at, and at which ground has to go on there. */
#define JUST_BEYOND (1.0 / 16)
#define WELL_BEYOND 1.5

/* Straight up from a point. */
typedef struct ray {
    pwk_grid_vertex start;
    int32_t highest; /* The top of the ground in its cell. */
    int32_t winding;
} ray;

typedef struct sample {
    uint32_t span;    /* That erosion has left, near the rim. */
    uint32_t inside;  /* The ray from it; PWK_NONE if its chain sees no backs. */
    uint32_t outside; /* The ray from beyond the back of a face, or PWK_NONE. */
} sample;

typedef struct judge {
    pwk_surface *surface;
    const pwk_rim *rim;
    const pwk_rim_contacts *contacts;
    pwk_arena *arena;
    PWK_ARRAY(ray) rays;
    PWK_ARRAY(sample) samples;
    uint32_t *first_samples; /* For each chain, and the count after the last. */
} judge;

/* ---- Choosing rays ---- */

/* PWK_NONE beyond the tile and its margin. */
static uint32_t column_at(const pwk_window *window, pwk_point at)
{
    const pwk_grid_cell origin = pwk_window_origin(window);
    const pwk_grid_cell cell = {pwk_round_down(at.x) - origin.x, pwk_round_down(at.z) - origin.z};
    const pwk_rectangle known = pwk_rectangle_overlap(
        pwk_window_cells(window), pwk_tile_with_margin(&window->context->params, (pwk_tile_place){0, 0}));
    return pwk_rectangle_holds(known, cell.x, cell.z) ? pwk_window_column(window, cell.x, cell.z) : PWK_NONE;
}

/* Walks away from the rim, and gives 0 if erosion has left nothing there. */
static uint32_t span_behind(const pwk_surface *surface, const pwk_rim_edge *edge, pwk_point *centre)
{
    const uint32_t away = pwk_opposite_direction(edge->direction);
    pwk_grid_cell cell = edge->cell;
    uint32_t span = edge->span;
    for (int32_t left = 2 * surface->window.context->params.margin; span && !pwk_is_walkable(surface, span);
         left--) {
        span = left > 0 ? pwk_span_neighbour(surface, span, away) : 0;
        cell = pwk_cell_beside(cell, away);
    }
    *centre = (pwk_point){cell.x + 0.5, cell.z + 0.5};
    return column_at(&surface->window, *centre) == PWK_NONE ? 0 : span;
}

static pwk_status add_ray(judge *self, pwk_point at, int32_t height, uint32_t *index)
{
    const uint32_t column = column_at(&self->surface->window, at);
    if (column == PWK_NONE) {
        return PWK_OK;
    }
    *index = self->rays.count;
    return PWK_PUSH(self->arena, self->rays,
                    (ray){{pwk_round(at.x * PWK_SUBCELLS), height, pwk_round(at.z * PWK_SUBCELLS)},
                          pwk_ground_below(self->surface, column, PWK_NO_CEILING),
                          0});
}

/* Ground that ends at a wall of outward faces is a level inside its sky box, not a floor under a crate. */
static bool has_ground_at(const pwk_surface *surface, pwk_point at, uint32_t span)
{
    const pwk_bake_params *params = &surface->window.context->params;
    const uint32_t column = column_at(&surface->window, at);
    return column != PWK_NONE &&
           pwk_ground_below(surface, column, surface->tops[span] + params->headroom / 2) >=
               surface->lows[span] - params->headroom;
}

/* A sloping roof with a drop at its open side is a shelter. */
static pwk_status add_outside_ray(judge *self, uint32_t edge, bool has_ledge, sample *made)
{
    const pwk_surface *surface = self->surface;
    const pwk_plan *context = surface->window.context;
    const uint32_t span = self->rim->edges.items[edge].span;
    const pwk_grid_triangle face = pwk_context_triangle(context, self->contacts->of_edge[edge].source);
    const pwk_grid_normal normal = pwk_grid_triangle_normal(&face);
    const pwk_point level = {(double)(normal.x * pwk_outward_sign(&context->params)),
                             (double)(normal.z * pwk_outward_sign(&context->params))};
    const int64_t upward = normal.y * pwk_outward_sign(&context->params);
    const pwk_true_edge touched = pwk_true_edge_of(self->rim, self->contacts, edge);
    const pwk_point at = pwk_point_between(touched.line.a, touched.line.b, touched.nearest);
    const double length = sqrt(pwk_dot(level, level));
    const pwk_point beyond = {at.x + level.x / length, at.z + level.z / length};
    if ((upward > 0 && has_ledge) ||
        !has_ground_at(surface, pwk_point_between(at, beyond, WELL_BEYOND), span)) {
        return PWK_OK;
    }
    const pwk_probe *probe = &self->contacts->probes[edge];
    const int32_t height = upward < 0 ? probe->low - 1 : probe->high + 1;
    return add_ray(self, pwk_point_between(at, beyond, JUST_BEYOND), height, &made->outside);
}

static pwk_status sample_chain(judge *self, pwk_rim_chain chain)
{
    bool has_back = false;
    bool has_ledge = false;
    for (uint32_t edge = chain.first; edge < chain.end; edge++) {
        has_back |= self->contacts->of_edge[edge].is_back;
        has_ledge |= self->rim->edges.items[edge].kind == PWK_RIM_LEDGE;
    }
    for (uint32_t edge = chain.first; edge < chain.end; edge += SAMPLE_SPACING) {
        pwk_point centre;
        sample made = {span_behind(self->surface, &self->rim->edges.items[edge], &centre), PWK_NONE,
                       PWK_NONE};
        if (!made.span) {
            continue;
        }
        if (has_back) {
            PWK_TRY(add_ray(self, centre,
                            self->surface->tops[made.span] + self->surface->window.context->params.climb,
                            &made.inside));
        }
        if (self->contacts->of_edge[edge].is_back) {
            PWK_TRY(add_outside_ray(self, edge, has_ledge, &made));
        }
        PWK_TRY(PWK_PUSH(self->arena, self->samples, made));
    }
    return PWK_OK;
}

/* ---- Casting them ---- */

/* A point on the edge itself counts as moved a little towards +x and less towards +z, so that it lies in just
 * one of the triangles that share the edge. */
static int32_t side_of(pwk_grid_vertex a, pwk_grid_vertex b, pwk_grid_vertex point)
{
    const int64_t turn = (int64_t)(b.z - a.z) * (point.x - a.x) - (int64_t)(b.x - a.x) * (point.z - a.z);
    const int64_t decided = turn != 0 ? turn : b.z != a.z ? b.z - a.z : a.x - b.x;
    return decided > 0 ? 1 : -1;
}

/* 1 if it crosses a triangle that is counter-clockwise from above, -1 for the others, and 0 for a miss. */
static int32_t crossing_of(pwk_grid_vertex start, const pwk_grid_triangle *triangle, pwk_grid_normal normal)
{
    const pwk_grid_vertex *at = triangle->corners;
    const int32_t side = side_of(at[0], at[1], start);
    if (side_of(at[1], at[2], start) != side || side_of(at[2], at[0], start) != side) {
        return 0;
    }
    const double above = (double)normal.x * (start.x - at[0].x) + (double)normal.y * (start.y - at[0].y) +
                         (double)normal.z * (start.z - at[0].z);
    return above * side < 0 ? side : 0;
}

static pwk_status cast_rays(judge *self)
{
    const pwk_window *window = &self->surface->window;
    pwk_probe *probes;
    pwk_probe_index index;
    PWK_TRY(PWK_NEW(self->arena, probes, self->rays.count));
    for (uint32_t i = 0; i < self->rays.count; i++) {
        const pwk_grid_vertex start = self->rays.items[i].start;
        probes[i] = (pwk_probe){{pwk_cell_of(start.x), pwk_cell_of(start.z)}, start.y, PWK_NO_CEILING};
    }
    pwk_indices near;
    PWK_TRY(pwk_index_probes(window, probes, NULL, self->rays.count, self->arena, &index));
    PWK_TRY(pwk_triangles_near_probes(window, &index, window->tile->triangle_count, self->arena, &near));
    for (uint32_t i = 0; i < near.count; i++) {
        const pwk_grid_triangle triangle = pwk_window_triangle(window, near.items[i]);
        const pwk_grid_normal normal = pwk_grid_triangle_normal(&triangle);
        for (uint32_t left = normal.y != 0 ? pwk_probes_at_triangle(&index, &triangle) : 0; left-- > 0;) {
            ray *hit = &self->rays.items[index.found[left]];
            const int32_t crossing =
                crossing_of(hit->start, &triangle, normal) * pwk_outward_sign(&window->context->params);
            /* A tile is not given the ceilings that are far above all its ground, so none above all counts.
             */
            hit->winding += crossing > 0 || triangle.min.y <= hit->highest ? crossing : 0;
        }
    }
    return PWK_OK;
}

/* ---- The verdicts ---- */

static bool is_topmost(const pwk_surface *surface, uint32_t span)
{
    return pwk_ground_below(surface, surface->columns[span], PWK_NO_CEILING) <= surface->tops[span];
}

/* The lowest winding number along a chain. Leaves and flipped faces overhead upset single rays, so under
 * cover it takes two in a row. */
static int32_t least_winding(const judge *self, const sample *first, const sample *end)
{
    int32_t least = INT32_MAX;
    for (const sample *at = first; at < end; at++) {
        const sample *next = is_topmost(self->surface, at->span) ? at : at + 1 < end ? at + 1 : first;
        least = pwk_min(
            least, pwk_max(self->rays.items[at->inside].winding, self->rays.items[next->inside].winding));
    }
    return least;
}

static pwk_enclosure judge_chain(const judge *self, const sample *first, const sample *end)
{
    const ray *rays = self->rays.items;
    const int32_t least = first < end && first->inside != PWK_NONE ? least_winding(self, first, end) : 0;
    uint32_t back_count = 0;
    uint32_t fall_count = 0;
    bool is_open = false;
    for (const sample *at = first; at < end; at++) {
        const bool is_back = at->outside != PWK_NONE;
        back_count += is_back;
        fall_count += is_back && least > 0 && rays[at->outside].winding < least;
        is_open =
            is_open || (is_back && rays[at->inside].winding > least) || is_topmost(self->surface, at->span);
    }
    return fall_count > 0 && 2 * fall_count >= back_count ? PWK_ENCLOSED
           : is_open                                      ? PWK_OPEN
                                                          : PWK_ENCLOSURE_UNKNOWN;
}

pwk_status pwk_mark_enclosure(pwk_surface *surface, const pwk_rim *rim, const pwk_rim_contacts *contacts,
                              pwk_arena *arena)
{
    judge self = {.surface = surface, .rim = rim, .contacts = contacts, .arena = pwk_arena_scratch(arena)};
    PWK_TRY(PWK_NEW_ZEROED(self.arena, self.first_samples, (size_t)rim->chains.count + 1));
    for (uint32_t i = 0; i < rim->chains.count; i++) {
        PWK_TRY(sample_chain(&self, rim->chains.items[i]));
        self.first_samples[i + 1] = self.samples.count;
    }
    if (self.rays.count > 0) {
        PWK_TRY(cast_rays(&self));
    }
    for (uint32_t i = 0; i < rim->chains.count && self.samples.count > 0; i++) {
        const sample *first = self.samples.items + self.first_samples[i];
        const sample *end = self.samples.items + self.first_samples[i + 1];
        const pwk_enclosure verdict = judge_chain(&self, first, end);
        for (const sample *at = first; at < end && verdict != PWK_ENCLOSURE_UNKNOWN; at++) {
            PWK_TRY(PWK_PUSH(arena, surface->marks, (pwk_enclosure_mark){at->span, verdict}));
        }
    }
    return PWK_OK;
}
