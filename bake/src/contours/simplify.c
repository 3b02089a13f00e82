/* Each stretch of contour is simplified by itself, and a border between two regions once for both. Where the
 * results then cross, a raw corner is fixed and the edges next to it are done again (after Saalfeld,
 * "Topologically consistent line simplification with the Douglas-Peucker algorithm", 1999). */
#include "bake/src/contours/simplify.h"

#include "bake/src/contours/crossings.h"
#include "bake/src/contours/douglas_peucker.h"
#include "bake/src/contours/wall_fitting.h"

/* Where a contour has the voxels' steps, their tips lie nearer to the wall than their corners by this share.
 */
#define OUTWARD_SHARE 0.6

typedef struct simplifier {
    pwk_raw_contours *raw;
    pwk_raw_edge *edges;
    pwk_leeway leeway;
    pwk_tolerance of_walls, of_portals;
    pwk_polyline line;
} simplifier;

/* ---- One stretch ---- */

static pwk_point point_of(pwk_lattice_point at)
{
    return (pwk_point){at.x, at.z};
}

/* Takes the raw edges from one corner to another, or once round if they are the same. */
static void load_stretch(simplifier *self, uint32_t first, uint32_t last)
{
    pwk_raw_edge *edges = self->edges;
    const pwk_raw_contour contour = self->raw->contours.items[edges[first].contour];
    pwk_polyline_corner *corners = self->line.corners;
    uint32_t count = 0;
    corners[count++] = (pwk_polyline_corner){point_of(edges[first].at), first, 0};
    for (uint32_t edge = first; (edge = edge + 1 == contour.end ? contour.first : edge + 1) != last;) {
        edges[edge].is_corner = false;
        corners[count++] = (pwk_polyline_corner){point_of(edges[edge].start), edge, 0};
    }
    corners[count++] = (pwk_polyline_corner){point_of(edges[last].at), last, 0};
    self->line.count = count;
}

static void store_edge(pwk_raw_edge *edge, pwk_point at, uint32_t next_corner, float error)
{
    edge->is_corner = true;
    edge->is_checked = false;
    edge->at = (pwk_lattice_point){(int32_t)at.x, (int32_t)at.z};
    edge->next_corner = next_corner;
    edge->error = error;
}

static void store_stretch(simplifier *self)
{
    pwk_raw_edge *edges = self->edges;
    for (const pwk_polyline_corner *from = self->line.corners, *to = from + 1;
         to < self->line.corners + self->line.count; from = to++) {
        const uint32_t twin = edges[from->raw_edge].twin;
        store_edge(&edges[from->raw_edge], from->at, to->raw_edge, from->error);
        if (twin < PWK_EDGE_SEAM) {
            store_edge(&edges[edges[pwk_previous_raw_edge(self->raw, to->raw_edge)].twin], to->at,
                       pwk_next_raw_edge(self->raw, twin), from->error);
        }
    }
}

/* A portal's corners never move and are never dropped again, so its twin needs no clearing. */
static void simplify_stretch(simplifier *self, uint32_t first, uint32_t last, bool is_free_loop)
{
    const bool is_wall = self->edges[first].twin == PWK_EDGE_WALL;
    load_stretch(self, first, last);
    pwk_douglas_peucker(&self->line, is_wall ? self->of_walls : self->of_portals);
    if (is_wall) {
        pwk_fit_wall(&self->leeway, &self->line, is_free_loop);
    }
    store_stretch(self);
}

/* ---- All contours ---- */

static bool is_done_by_twin(const simplifier *self, uint32_t edge)
{
    const uint32_t twin = self->edges[edge].twin;
    return twin < PWK_EDGE_SEAM && self->edges[twin].contour < self->edges[edge].contour;
}

/* The point that is farthest from another is a true corner, and so a good one to keep. */
static uint32_t find_outermost(const simplifier *self, pwk_raw_contour contour)
{
    const pwk_point from = point_of(self->edges[contour.first].start);
    uint32_t best = contour.first;
    double most = 0;
    for (uint32_t edge = contour.first; edge < contour.end; edge++) {
        const double distance = pwk_distance_squared(from, point_of(self->edges[edge].start));
        best = distance > most ? edge : best;
        most = PWK_MAX(most, distance);
    }
    return best;
}

static void simplify_contour(simplifier *self, pwk_raw_contour contour)
{
    pwk_raw_edge *edges = self->edges;
    if (!contour.has_junction && !is_done_by_twin(self, contour.first)) {
        const uint32_t start = find_outermost(self, contour);
        edges[start].at = edges[start].start;
        simplify_stretch(self, start, start, true);
    }
    for (uint32_t first = contour.first; first < contour.end && contour.has_junction; first++) {
        if (edges[first].is_fixed && !is_done_by_twin(self, first)) {
            uint32_t last = first;
            do {
                last = last + 1 == contour.end ? contour.first : last + 1;
            } while (!edges[last].is_fixed);
            edges[first].at = edges[first].start;
            edges[last].at = edges[last].start;
            simplify_stretch(self, first, last, false);
        }
    }
}

/* ---- Mending crossings ---- */

static uint32_t previous_corner(const simplifier *self, uint32_t edge)
{
    do {
        edge = pwk_previous_raw_edge(self->raw, edge);
    } while (!self->edges[edge].is_corner);
    return edge;
}

/* Of the raw edges within a straight one; the middle one if they are all in line. */
static uint32_t find_farthest(simplifier *self, uint32_t first, uint32_t last)
{
    load_stretch(self, first, last);
    const pwk_polyline_corner *corners = self->line.corners;
    const uint32_t end = self->line.count - 1;
    uint32_t farthest = end / 2;
    double most = self->leeway.rounding * self->leeway.rounding;
    for (uint32_t i = 1; i < end; i++) {
        const double distance = pwk_distance_squared(
            corners[i].at, pwk_nearest_on_segment(corners[i].at, corners[0].at, corners[end].at));
        farthest = distance > most ? i : farthest;
        most = PWK_MAX(most, distance);
    }
    return corners[farthest].raw_edge;
}

/* Puts one corner of an edge back where it was, or else gives the edge another. */
static void mend_edge(simplifier *self, uint32_t first)
{
    pwk_raw_edge *edges = self->edges;
    uint32_t last = edges[first].next_corner;
    uint32_t fixed;
    if (pwk_has_moved(&edges[first])) {
        fixed = first;
        first = previous_corner(self, first);
    } else if (pwk_has_moved(&edges[last])) {
        fixed = last;
        last = edges[last].next_corner;
    } else {
        fixed = find_farthest(self, first, last);
    }
    edges[fixed].at = edges[fixed].start;
    simplify_stretch(self, first, fixed, false);
    simplify_stretch(self, fixed, last, false);
}

static pwk_status mend_crossings(simplifier *self, pwk_arena *arena)
{
    pwk_crossing_search search = {.raw = self->raw, .arena = arena};
    do {
        PWK_TRY(pwk_find_crossings(&search));
        for (uint32_t i = 0; i < search.found.count; i++) {
            const pwk_raw_edge *edge = &self->edges[search.found.items[i]];
            if (edge->is_corner && edge->is_checked) {
                mend_edge(self, search.found.items[i]);
            }
        }
    } while (search.found.count > 0);
    return PWK_OK;
}

static pwk_status create_polyline(const pwk_raw_contours *raw, pwk_arena *arena, pwk_polyline *line)
{
    size_t longest = 0;
    for (uint32_t i = 0; i < raw->contours.count; i++) {
        longest = PWK_MAX(longest, raw->contours.items[i].end - raw->contours.items[i].first);
    }
    PWK_TRY(PWK_NEW(arena, line->corners, longest + 3));
    PWK_TRY(PWK_NEW(arena, line->spare, longest + 3));
    return PWK_NEW(arena, line->indices, longest + 3);
}

pwk_status pwk_simplify_contours(pwk_raw_contours *raw, pwk_arena *arena)
{
    const pwk_bake_params *params = &raw->surface->window.context->params;
    simplifier self = {.raw = raw, .edges = raw->edges.items, .leeway = pwk_leeway_of(raw)};
    const double steps = PWK_MIN(params->roughness * params->subdivision, self.leeway.most);
    self.of_walls = (pwk_tolerance){PWK_MAX(steps, 1.0), PWK_MAX(OUTWARD_SHARE * steps, 1.0)};
    self.of_portals = (pwk_tolerance){PWK_MAX(self.leeway.most, 1.0), PWK_MAX(self.leeway.most, 1.0)};
    PWK_TRY(create_polyline(raw, arena, &self.line));
    for (uint32_t i = 0; i < raw->contours.count; i++) {
        simplify_contour(&self, raw->contours.items[i]);
    }
    return mend_crossings(&self, arena);
}
