/* Pairs the rim's edges with the triangles near them. The best rank wins and ties go by a hash of the
 * triangle, so the order of the triangles does not matter. */
#include "bake/src/erode/contacts.h"

#include "bake/src/base/hashing.h"

typedef struct finder {
    const pwk_surface *surface;
    const pwk_rim *rim;
    pwk_rim_contacts *contacts;
    pwk_ranked_edge *edges; /* For each edge of the rim, like the next. */
    uint64_t *best;         /* The rank without its side, and then the name of the triangle. */

    void (*rank)(pwk_pair_batch *batch);
    pwk_probe_index index;
    pwk_pair_batch batch;
    pwk_ranked_triangle triangles[PWK_PAIRS_IN_BATCH];
    uint32_t triangle_count;
} finder;

/* ---- Where to look ---- */

/* Beside a wall the ground may rise by several treads within the cell, and those are not in the way. That is
 * unless they lead up to a walkable span: then they are the step that is too high. */
static int32_t climb_treads(const pwk_surface *surface, uint32_t column, int32_t start, int32_t own)
{
    const pwk_bake_params *params = &surface->window.context->params;
    int32_t floor = start;
    for (int32_t next;
         (next = pwk_covered_ground_below(
              surface, column, pwk_min(floor, own + params->slope_rise) + params->climb)) > floor;) {
        floor = next;
    }
    return floor > start && pwk_open_ground_below(surface, column, floor + params->climb) > own ? start
                                                                                                : floor;
}

/* The heights between the agent's step and its head, were it to stand in the next column. */
static pwk_probe probe_before_wall(const pwk_surface *surface, uint32_t span, pwk_grid_cell beside,
                                   uint32_t column)
{
    const pwk_bake_params *params = &surface->window.context->params;
    const int32_t own = surface->tops[span];
    const int32_t covered = pwk_covered_ground_below(surface, column, own + PWK_SPAN_MERGE_GAP);
    const int32_t floor = covered >= surface->lows[span] - params->climb ? covered : own;
    const int32_t head = pwk_max(floor, own) + params->headroom - 1;
    const int32_t low = pwk_min(climb_treads(surface, column, floor, own) + params->climb + 1, head);
    /* On a slope, the top of a high step can be lower than that. */
    const uint32_t upper = pwk_first_span_from(surface, column, floor + 1);
    const bool is_step_lower = upper < surface->first_spans[column + 1] && surface->lows[upper] < low &&
                               surface->lows[upper] > own + params->climb;
    return (pwk_probe){beside, is_step_lower ? surface->lows[upper] : low, head};
}

/* Lower treads in the cell may reach farther than the span does. Those within a step of walkable ground
 * beyond belong to that. */
static int32_t lowest_at_ledge(const pwk_surface *surface, uint32_t span, uint32_t column)
{
    const pwk_bake_params *params = &surface->window.context->params;
    const int32_t low = surface->lows[span];
    const int32_t beyond = pwk_max(pwk_open_ground_below(surface, column, low) + params->climb + 1,
                                   pwk_covered_ground_below(surface, column, low) + PWK_HEIGHT_TOLERANCE);
    return pwk_min(pwk_max(low - params->climb - params->slope_rise, beyond), low - PWK_HEIGHT_TOLERANCE);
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
    if (edge->kind == PWK_RIM_RISER) {
        const uint32_t upper = pwk_first_span_from(surface, column, low - params->climb);
        return (pwk_probe){beside, surface->lows[upper], top + params->headroom - 1};
    }
    if (edge->kind == PWK_RIM_LEDGE) {
        return (pwk_probe){edge->cell, lowest_at_ledge(surface, edge->span, column),
                           top + PWK_HEIGHT_TOLERANCE};
    }
    const uint32_t beyond =
        edge->kind == PWK_RIM_AREA ? pwk_span_neighbour(surface, edge->span, edge->direction) : edge->span;
    return (pwk_probe){beside, surface->lows[beyond], surface->tops[beyond]};
}

static pwk_ranked_edge ranked_edge_of(const pwk_rim_edge *edge, const pwk_probe *probe)
{
    const pwk_lattice_point start = pwk_cell_edge_start(edge->cell, edge->direction);
    const pwk_grid_cell ahead = pwk_cell_beside((pwk_grid_cell){0, 0}, edge->direction);
    /* Ground that is forbidden counts whole, as its outline is what matters. */
    const int32_t spare = edge->kind == PWK_RIM_AREA ? PWK_HEIGHT_LIMIT : 0;
    return (pwk_ranked_edge){start.x * PWK_SUBCELLS,
                             start.z * PWK_SUBCELLS,
                             (float)ahead.x,
                             (float)ahead.z,
                             probe->low - spare,
                             probe->high + spare,
                             .nearest = (float)pwk_nearest_obstacle(edge)};
}

/* ---- Batches of pairs ---- */

static void rank_batch(finder *self)
{
    pwk_pair_batch *batch = &self->batch;
    for (uint32_t i = batch->count; i % PWK_MAX_LANES != 0; i++) {
        batch->edges[i] = batch->edges[0];
        batch->triangles[i] = batch->triangles[0];
    }
    self->rank(batch);
    for (uint32_t i = 0; i < batch->count; i++) {
        const pwk_ranked_triangle *triangle = batch->triangles[i];
        const size_t edge = (size_t)((const pwk_ranked_edge *)batch->edges[i] - self->edges);
        const uint32_t rank = (uint32_t)batch->ranks[i];
        const uint64_t key =
            (uint64_t)(rank >> PWK_SIDE_BITS) << (64 - PWK_RANK_BITS + PWK_SIDE_BITS) | triangle->rest.name;
        const pwk_contact choices[2] = {
            self->contacts->of_edge[edge],
            {triangle->rest.source,
             (uint8_t)(triangle->rest.is_outline ? PWK_SIDE_OF_OUTLINE : rank % (1 << PWK_SIDE_BITS)),
             rank >> PWK_SIDE_BITS & 1}};
        self->contacts->of_edge[edge] = choices[key < self->best[edge]];
        self->best[edge] = PWK_MIN(self->best[edge], key);
    }
    batch->count = self->triangle_count = 0;
}

/* Pairs a triangle with some of the rim's edges. */
static inline void add_pairs(finder *self, const pwk_ranked_triangle *triangle, const uint32_t *edges,
                             uint32_t count)
{
    pwk_pair_batch *batch = &self->batch;
    while (count > 0) {
        const uint32_t taken = PWK_MIN(count, PWK_PAIRS_IN_BATCH - batch->count);
        self->triangles[self->triangle_count] = *triangle;
        for (uint32_t i = 0; i < taken; i++) {
            batch->edges[batch->count + i] = &self->edges[edges[--count]];
            batch->triangles[batch->count + i] = &self->triangles[self->triangle_count];
        }
        batch->count += taken;
        self->triangle_count++;
        if (batch->count == PWK_PAIRS_IN_BATCH) {
            rank_batch(self);
        }
    }
}

static inline pwk_ranked_triangle ranked_triangle_of(const pwk_grid_triangle *shape, uint32_t source,
                                                     float outward)
{
    const pwk_grid_vertex *at = shape->corners;
    const pwk_grid_normal normal = pwk_grid_triangle_normal(shape);
    return (pwk_ranked_triangle){
        {{at[0].x, at[1].x, at[2].x},
         {at[0].z, at[1].z, at[2].z},
         (float)normal.x * outward,
         (float)normal.z * outward},
        {{at[0].y, at[1].y, at[2].y}, source, pwk_hash_grid_triangle(at, 0) >> PWK_RANK_BITS, false}};
}

/* ---- What is paired with which edges ---- */

/* Whether a triangle, by its number in the tile, can be what ends the ground. */
static inline bool can_be_met(const pwk_window *window, pwk_rim_kind kind, uint32_t number, uint32_t source)
{
    const pwk_area *areas = window->context->level.areas;
    return kind == PWK_RIM_AREA ? areas && areas[source] == PWK_AREA_NOT_WALKABLE
                                : kind != PWK_RIM_RISER || number >= window->tile->ground_count;
}

static pwk_status pair_triangles(finder *self, pwk_rim_kind kind, pwk_arena *arena)
{
    const pwk_window *window = &self->surface->window;
    const pwk_plan *context = window->context;
    const float outward = pwk_is_obstacle(kind) ? (float)pwk_outward_sign(&context->params) : 0;
    pwk_indices near;
    PWK_TRY(pwk_triangles_near_probes(
        window, &self->index,
        pwk_is_obstacle(kind) ? window->tile->triangle_count : window->tile->ground_count, arena, &near));
    for (uint32_t i = 0; i < near.count; i++) {
        const uint32_t source = pwk_tile_triangles(context, window->tile)[near.items[i]];
        if (!can_be_met(window, kind, near.items[i], source)) {
            continue;
        }
        const pwk_grid_triangle shape = pwk_ordered_triangle(context, source);
        const uint32_t count = pwk_probes_at_triangle(&self->index, &shape);
        if (count > 0) {
            const pwk_ranked_triangle ranked = ranked_triangle_of(&shape, source, outward);
            add_pairs(self, &ranked, self->index.found, count);
        }
    }
    return PWK_OK;
}

static pwk_grid_vertex vertex_at(pwk_point point, int32_t y)
{
    return (pwk_grid_vertex){pwk_round(point.x * PWK_SUBCELLS), y, pwk_round(point.z * PWK_SUBCELLS)};
}

/* An outline's edge is ranked as a triangle without area, at whatever height the probe looks. */
static void pair_outline(finder *self, uint32_t number)
{
    const pwk_surface *surface = self->surface;
    const pwk_outline_edge *outline = &self->contacts->outlines->items[number];
    const int32_t headroom = surface->window.context->params.headroom;
    const pwk_extent box = {pwk_rectangle_grown(pwk_footprint_of(&outline->line, 1, 0).cells, 2),
                            outline->low - headroom, outline->high + headroom};
    for (uint32_t left = pwk_probes_in_box(&self->index, box); left-- > 0;) {
        const uint32_t index = self->index.found[left];
        const pwk_rim_edge *edge = &self->rim->edges.items[index];
        const uint32_t beyond = pwk_span_neighbour(surface, edge->span, edge->direction);
        const uint32_t span = beyond ? beyond : edge->span;
        if (surface->lows[span] <= outline->high && surface->tops[span] >= outline->low) {
            const int32_t y = self->contacts->probes[index].low;
            const pwk_grid_triangle shape = pwk_grid_triangle_of(
                vertex_at(outline->line.a, y), vertex_at(outline->line.b, y), vertex_at(outline->line.b, y));
            pwk_ranked_triangle ranked = ranked_triangle_of(&shape, number, 0);
            ranked.rest.is_outline = true;
            add_pairs(self, &ranked, &index, 1);
        }
    }
}

static pwk_status search_edges(finder *self, pwk_rim_kind kind, pwk_indices edges, pwk_arena *arena)
{
    const pwk_plan *context = self->surface->window.context;
    PWK_TRY(pwk_index_probes(&self->surface->window, self->contacts->probes, edges.items, edges.count, arena,
                             &self->index));
    self->rank = kind == PWK_RIM_LEDGE ? PWK_CHOOSE_KERNEL(context, pwk_rank_ledges)
                                       : PWK_CHOOSE_KERNEL(context, pwk_rank_walls);
    for (uint32_t i = 0; i < self->contacts->outlines->count && kind != PWK_RIM_LEDGE; i++) {
        pair_outline(self, i);
    }
    if (kind != PWK_RIM_ERODED) {
        PWK_TRY(pair_triangles(self, kind, arena));
    }
    rank_batch(self);
    return PWK_OK;
}

static pwk_status search_each_kind(finder *self, pwk_arena *arena)
{
    const pwk_rim *rim = self->rim;
    pwk_indices edges = {0};
    PWK_TRY(PWK_RESERVE(arena, edges, rim->edges.count));
    for (uint32_t kind = 0; kind < PWK_RIM_KIND_COUNT; kind++) {
        edges.count = 0;
        for (uint32_t i = 0; i < rim->edges.count; i++) {
            edges.items[edges.count] = i;
            edges.count += rim->edges.items[i].kind == kind;
        }
        if (edges.count > 0) {
            PWK_TRY(search_edges(self, (pwk_rim_kind)kind, edges, pwk_arena_scratch(arena)));
            pwk_arena_reset(pwk_arena_scratch(arena));
        }
    }
    return PWK_OK;
}

pwk_status pwk_find_contacts(const pwk_surface *surface, const pwk_rim *rim,
                             const pwk_outline_edges *outlines, pwk_arena *arena, pwk_rim_contacts *contacts)
{
    const uint32_t count = rim->edges.count;
    finder *self;
    pwk_arena *scratch = pwk_arena_scratch(arena);
    PWK_TRY(PWK_NEW(scratch, self, 1));
    self->surface = surface;
    self->rim = rim;
    self->contacts = contacts;
    self->batch.count = self->triangle_count = 0;
    *contacts = (pwk_rim_contacts){.surface = surface, .outlines = outlines};
    PWK_TRY(PWK_NEW(arena, contacts->of_edge, count));
    PWK_TRY(PWK_NEW(arena, contacts->probes, count));
    PWK_TRY(PWK_NEW(scratch, self->edges, count));
    PWK_TRY(PWK_NEW(scratch, self->best, count));
    for (uint32_t i = 0; i < count; i++) {
        contacts->of_edge[i] = (pwk_contact){.side = PWK_NO_SIDE};
        contacts->probes[i] = probe_of(surface, &rim->edges.items[i]);
        self->edges[i] = ranked_edge_of(&rim->edges.items[i], &contacts->probes[i]);
        self->best[i] = (uint64_t)1 << 63;
    }
    PWK_TRY(search_each_kind(self, scratch));
    pwk_arena_reset(scratch);
    return PWK_OK;
}
