#include "bake/src/selection.h"

#include "bake/src/box_tree.h"

typedef struct link_islands {
    uint32_t start, end;
} link_islands;

typedef struct selector {
    const pwk_mesh_parts *parts;
    const pwk_tile_set *set;
    pwk_arena *arena;
    pwk_selection *selection;
    pwk_error *error;
    pwk_box_tree polygons;   /* Those of the large islands, in cells from the corner of tile (0, 0). */
    uint32_t *tile_of;       /* For each polygon. */
    link_islands *link_ends; /* For each link. */
} selector;

static pwk_status keep_large_islands(const pwk_mesh_settings *settings, pwk_selection *selection)
{
    const double cell_area = (double)settings->cell_size * (double)settings->cell_size;
    bool any = false;
    for (uint32_t island = 0; island < selection->islands.count; island++) {
        selection->kept[island] =
            selection->islands.areas[island] * cell_area >= (double)settings->min_island_area;
        any |= selection->kept[island];
    }
    return any ? PWK_OK : PWK_ERROR_EMPTY;
}

/* ---- Finding the island at a point ---- */

static pwk_point corner_of_tile(const selector *self, uint32_t tile)
{
    const double size = self->parts->description.settings.tile_size;
    const pwk_tile_header *header = self->set->tiles[tile].header;
    return (pwk_point){header->x * size, header->z * size};
}

static pwk_face face_of(const selector *self, uint32_t polygon)
{
    const uint32_t tile = self->tile_of[polygon];
    return pwk_tile_face(&self->set->tiles[tile], polygon - self->set->first_polygons[tile]);
}

static pwk_vec3 moved(pwk_vec3 point, pwk_point way)
{
    return (pwk_vec3){point.x + (float)way.x, point.y, point.z + (float)way.z};
}

static pwk_status index_polygons(selector *self)
{
    const pwk_tile_set *set = self->set;
    PWK_TRY(PWK_NEW(self->arena, self->tile_of, pwk_tile_set_polygon_count(set)));
    for (uint32_t tile = 0; tile < set->tile_count; tile++) {
        const pwk_point corner = corner_of_tile(self, tile);
        for (uint32_t polygon = set->first_polygons[tile]; polygon < set->first_polygons[tile + 1];
             polygon++) {
            self->tile_of[polygon] = tile;
            if (self->selection->kept[self->selection->islands.of_polygon[polygon]]) {
                const pwk_face face = face_of(self, polygon);
                const pwk_bounds local = pwk_face_bounds(&face);
                const pwk_bounds bounds = {moved(local.min, corner), moved(local.max, corner)};
                PWK_TRY(pwk_box_tree_add(&self->polygons, bounds, polygon));
            }
        }
    }
    return pwk_box_tree_build(&self->polygons);
}

/* Infinite if the polygon is out of reach: one agent's height sideways, and two up or down. */
static double cost_of_snapping(const selector *self, uint32_t polygon, pwk_point cells, double y)
{
    const pwk_mesh_settings *settings = &self->parts->description.settings;
    const double height = (double)settings->agent.height;
    const pwk_face face = face_of(self, polygon);
    const pwk_point local = pwk_point_minus(cells, corner_of_tile(self, self->tile_of[polygon]));
    const pwk_point nearest = pwk_face_nearest(&face, local);
    const double sideways = pwk_distance(nearest, local) * (double)settings->cell_size;
    const double rise = pwk_face_height(&face, nearest) - y;
    const bool in_reach = sideways <= height && fabs(rise) <= 2 * height;
    return in_reach ? pwk_snap_cost(sideways * sideways, rise, height) : HUGE_VAL;
}

/* PWK_NONE if there is none within reach. */
static uint32_t find_polygon(selector *self, pwk_vec3 point)
{
    const pwk_description *description = &self->parts->description;
    const double cell_size = (double)description->settings.cell_size;
    const double height = (double)description->settings.agent.height;
    const double y = (double)point.y;
    const pwk_point cells = {(double)point.x / cell_size - description->grid_offset.x,
                             (double)point.z / cell_size - description->grid_offset.z};
    /* One more cell, as the boxes of detail vertices are rounded. */
    const pwk_probe probe = {&cells, 1, height / cell_size + 1, y - 2 * height, y + 2 * height};
    pwk_box_tree_search(&self->polygons, &probe);
    uint32_t best = PWK_NONE;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < self->polygons.found.count; i++) {
        const uint32_t polygon = self->polygons.found.items[i];
        const double cost = cost_of_snapping(self, polygon, cells, y);
        if (cost < least || (cost == least && best != PWK_NONE && polygon < best)) {
            best = polygon;
            least = cost;
        }
    }
    return best;
}

/* A failure names the point as "LIST[INDEX]MEMBER". */
static pwk_status find_island(selector *self, pwk_vec3 point, const char *list, uint32_t index,
                              const char *member, uint32_t *island)
{
    const uint32_t polygon = find_polygon(self, point);
    if (polygon != PWK_NONE) {
        *island = self->selection->islands.of_polygon[polygon];
        return PWK_OK;
    }
    const pwk_description *description = &self->parts->description;
    const pwk_level_point at = pwk_frame_to_level(&description->frame, point);
    const double height = (double)description->settings.agent.height;
    return PWK_FAIL(self->error, PWK_ERROR_ARGUMENT,
                    "%s[%u]%s at (%.9g, %.9g, %.9g) has no walkable ground within %g sideways and %g up or "
                    "down; move it onto an island%s",
                    list, index, member, at.x, at.y, at.z, height, 2 * height,
                    description->settings.min_island_area > 0 ? " of at least the minimum area" : "");
}

static pwk_status find_link_ends(selector *self)
{
    PWK_TRY(PWK_NEW(self->arena, self->link_ends, self->parts->link_count));
    for (uint32_t i = 0; i < self->parts->link_count; i++) {
        const pwk_link *link = &self->parts->links[i];
        PWK_TRY(find_island(self, link->start, "links", i, ".start", &self->link_ends[i].start));
        PWK_TRY(find_island(self, link->end, "links", i, ".end", &self->link_ends[i].end));
    }
    return PWK_OK;
}

/* ---- Spreading from the seeds ---- */

/* A way from one island to another, in a list of those that leave the same island. */
typedef struct crossing {
    uint32_t to, next;
} crossing;

typedef struct island_graph {
    uint32_t *first; /* For each island; PWK_NONE ends a list. */
    PWK_ARRAY(crossing) crossings;
} island_graph;

static pwk_status add_crossing(pwk_arena *arena, island_graph *graph, uint32_t from, uint32_t to)
{
    PWK_TRY(PWK_PUSH(arena, graph->crossings, (crossing){to, graph->first[from]}));
    graph->first[from] = graph->crossings.count - 1;
    return PWK_OK;
}

static pwk_status build_graph(const selector *self, island_graph *graph)
{
    PWK_TRY(PWK_NEW(self->arena, graph->first, self->selection->islands.count));
    memset(graph->first, 0xFF, self->selection->islands.count * sizeof *graph->first);
    for (uint32_t i = 0; i < self->parts->link_count; i++) {
        const link_islands ends = self->link_ends[i];
        PWK_TRY(add_crossing(self->arena, graph, ends.start, ends.end));
        if (self->parts->links[i].two_way) {
            PWK_TRY(add_crossing(self->arena, graph, ends.end, ends.start));
        }
    }
    return PWK_OK;
}

static pwk_status keep_seeded_islands(selector *self)
{
    pwk_indices waiting = {0};
    for (uint32_t i = 0; i < self->parts->seed_count; i++) {
        uint32_t island;
        PWK_TRY(find_island(self, self->parts->seeds[i], "seeds", i, "", &island));
        PWK_TRY(PWK_PUSH(self->arena, waiting, island));
    }
    island_graph graph = {0};
    PWK_TRY(build_graph(self, &graph));
    bool *kept = memset(self->selection->kept, 0, self->selection->islands.count * sizeof *kept);
    while (waiting.count > 0) {
        const uint32_t island = waiting.items[--waiting.count];
        if (kept[island]) {
            continue;
        }
        kept[island] = true;
        for (uint32_t i = graph.first[island]; i != PWK_NONE; i = graph.crossings.items[i].next) {
            PWK_TRY(PWK_PUSH(self->arena, waiting, graph.crossings.items[i].to));
        }
    }
    return PWK_OK;
}

static void count_kept_links(const selector *self)
{
    pwk_selection *selection = self->selection;
    for (uint32_t i = 0; i < self->parts->link_count; i++) {
        selection->link_count +=
            selection->kept[self->link_ends[i].start] && selection->kept[self->link_ends[i].end];
    }
}

pwk_status pwk_select(const pwk_mesh_parts *parts, const pwk_tile_set *set, pwk_arena *arena,
                      pwk_selection *selection, pwk_error *error)
{
    *selection = (pwk_selection){0};
    PWK_TRY(pwk_find_islands(set, arena, &selection->islands));
    PWK_TRY(PWK_NEW(arena, selection->kept, selection->islands.count));
    PWK_TRY(keep_large_islands(&parts->description.settings, selection));
    if (parts->seed_count == 0 && parts->link_count == 0) {
        return PWK_OK;
    }
    selector self = {parts, set, arena, selection, error, .polygons = {.arena = arena}};
    PWK_TRY(index_polygons(&self));
    PWK_TRY(find_link_ends(&self));
    if (parts->seed_count > 0) {
        PWK_TRY(keep_seeded_islands(&self));
    }
    count_kept_links(&self);
    return PWK_OK;
}
