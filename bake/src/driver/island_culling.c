#include "bake/src/driver/island_culling.h"

#include "bake/src/base/box_tree.h"
#include "common/src/format/culling_rules.h"
#include "common/src/format/tile_borders.h"

/* In place of an island: the point lies in a part of the world that was not baked. */
#define BEYOND (PWK_NONE - 1)

/* Each is an island, BEYOND, or PWK_NONE if there is no ground. */
typedef struct link_islands {
    uint32_t start, end;
} link_islands;

typedef struct island_culler {
    const pwk_file_parts *parts;
    const pwk_mesh_parts *mesh;
    const pwk_tile_set *set;
    const pwk_anchors *anchors;
    pwk_arena *arena;
    pwk_islands islands;
    bool *kept;              /* For each island. */
    pwk_table known_places;  /* Only for a part of a world. */
    pwk_indices sources;     /* The islands that count as seeded. */
    pwk_box_tree polygons;   /* Those of the usable islands, in cells from the corner of tile (0, 0). */
    uint32_t *tile_of;       /* For each polygon. */
    link_islands *link_ends; /* For each link. */
} island_culler;

static void keep_usable_islands(const island_culler *self)
{
    const pwk_mesh_settings *settings = &self->mesh->description.settings;
    for (uint32_t island = 0; island < self->islands.count; island++) {
        self->kept[island] = pwk_is_large_enough(settings, self->islands.areas[island]) &&
                             self->islands.enclosures[island] != PWK_ENCLOSED;
    }
}

/* ---- Islands that continue beyond the region ---- */

static bool is_beyond(const island_culler *self, uint64_t place)
{
    return !pwk_is_whole_world(self->parts) && pwk_table_find(&self->known_places, place) == PWK_NONE;
}

static bool leads_beyond(const island_culler *self, const pwk_face *face)
{
    const pwk_tile_header *header = face->tile->header;
    for (uint32_t corner = 0; corner < face->corner_count; corner++) {
        if (pwk_face_neighbour(face, corner) == PWK_EDGE_SEAM) {
            const pwk_direction side =
                pwk_face_edge_direction(face, corner, self->mesh->description.settings.tile_size);
            if (is_beyond(self, pwk_place_beside(header, side))) {
                return true;
            }
        }
    }
    return false;
}

/* A place that was baked for any profile was baked for all, though it may have no ground for this one. */
static pwk_status list_known_places(island_culler *self)
{
    const pwk_file_parts *parts = self->parts;
    for (const pwk_mesh_parts *mesh = parts->meshes; mesh < parts->meshes + parts->mesh_count; mesh++) {
        for (uint32_t i = 0; i < mesh->tile_count; i++) {
            const pwk_tile_place place = mesh->tiles[i].place;
            PWK_TRY(pwk_table_put(self->arena, &self->known_places, pwk_tile_key(place.x, place.z), i));
        }
    }
    return PWK_OK;
}

/* A seam means ground in the next place, which a bake of that place would have listed. */
static pwk_status keep_open_islands(island_culler *self)
{
    const pwk_tile_set *set = self->set;
    PWK_TRY(list_known_places(self));
    for (uint32_t tile = 0; tile < set->tile_count; tile++) {
        for (uint32_t polygon = 0; polygon < set->tiles[tile].header->polygon_count; polygon++) {
            const pwk_face face = pwk_tile_face(&set->tiles[tile], polygon);
            if (leads_beyond(self, &face)) {
                const uint32_t island = self->islands.of_polygon[set->first_polygons[tile] + polygon];
                self->kept[island] = true;
                PWK_TRY(PWK_PUSH(self->arena, self->sources, island));
            }
        }
    }
    return PWK_OK;
}

/* Whether all ground that a point could snap to lies within the region. */
static bool is_well_inside(const island_culler *self, pwk_vec3 point)
{
    const pwk_mesh_settings *settings = &self->mesh->description.settings;
    const float reach = (float)pwk_anchor_reach_of(settings).sideways;
    const pwk_tile_place first = pwk_tile_place_at(settings, (pwk_vec3){point.x - reach, 0, point.z - reach});
    const pwk_tile_place last = pwk_tile_place_at(settings, (pwk_vec3){point.x + reach, 0, point.z + reach});
    return pwk_rectangle_contains(self->parts->region, (pwk_rectangle){first.x, first.z, last.x, last.z});
}

/* ---- Finding the island at a point ---- */

static pwk_point corner_of_tile(const island_culler *self, uint32_t tile)
{
    const double size = self->mesh->description.settings.tile_size;
    const pwk_tile_header *header = self->set->tiles[tile].header;
    return (pwk_point){header->x * size, header->z * size};
}

static pwk_face face_of(const island_culler *self, uint32_t polygon)
{
    const uint32_t tile = self->tile_of[polygon];
    return pwk_tile_face(&self->set->tiles[tile], polygon - self->set->first_polygons[tile]);
}

static pwk_status index_polygons(island_culler *self)
{
    const pwk_tile_set *set = self->set;
    PWK_TRY(PWK_NEW(self->arena, self->tile_of, pwk_tile_set_polygon_count(set)));
    for (uint32_t tile = 0; tile < set->tile_count; tile++) {
        const pwk_point corner = corner_of_tile(self, tile);
        for (uint32_t polygon = set->first_polygons[tile]; polygon < set->first_polygons[tile + 1];
             polygon++) {
            self->tile_of[polygon] = tile;
            if (self->kept[self->islands.of_polygon[polygon]]) {
                const pwk_face face = face_of(self, polygon);
                const pwk_bounds local = pwk_face_bounds(&face);
                const pwk_bounds bounds = {pwk_moved_by(local.min, corner), pwk_moved_by(local.max, corner)};
                PWK_TRY(pwk_box_tree_add(&self->polygons, bounds, polygon));
            }
        }
    }
    return pwk_box_tree_build(&self->polygons);
}

/* Infinite if the polygon is out of reach. */
static double cost_of_snapping(const island_culler *self, uint32_t polygon, pwk_point cells, double y)
{
    const pwk_mesh_settings *settings = &self->mesh->description.settings;
    const pwk_anchor_reach reach = pwk_anchor_reach_of(settings);
    const pwk_face face = face_of(self, polygon);
    const pwk_point local = pwk_point_minus(cells, corner_of_tile(self, self->tile_of[polygon]));
    const pwk_point nearest = pwk_face_nearest(&face, local);
    const double sideways = pwk_distance(nearest, local) * (double)settings->cell_size;
    const double rise = pwk_face_height(&face, nearest) - y;
    const bool in_reach = sideways <= reach.sideways && fabs(rise) <= reach.vertical;
    return in_reach ? pwk_snap_cost(sideways * sideways, rise, (double)settings->agent.height) : HUGE_VAL;
}

/* PWK_NONE if there is none within reach. */
static uint32_t find_polygon(island_culler *self, pwk_vec3 point)
{
    const pwk_description *description = &self->mesh->description;
    const double cell_size = (double)description->settings.cell_size;
    const pwk_anchor_reach reach = pwk_anchor_reach_of(&description->settings);
    const double y = (double)point.y;
    const pwk_point cells = {(double)point.x / cell_size - description->grid_offset.x,
                             (double)point.z / cell_size - description->grid_offset.z};
    /* One more cell, as the boxes of detail vertices are rounded. */
    const pwk_box_query query = {&cells, 1, reach.sideways / cell_size + 1, y - reach.vertical,
                                 y + reach.vertical};
    pwk_box_tree_search(&self->polygons, &query);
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

static uint32_t find_island(island_culler *self, pwk_vec3 point, uint64_t *anchor)
{
    const uint32_t polygon = find_polygon(self, point);
    const bool may_have_ground = polygon != PWK_NONE || !is_well_inside(self, point);
    *anchor |= (uint64_t)may_have_ground << (self->mesh - self->parts->meshes);
    if (polygon != PWK_NONE) {
        return self->islands.of_polygon[polygon];
    }
    const pwk_tile_place place = pwk_tile_place_at(&self->mesh->description.settings, point);
    return may_have_ground && is_beyond(self, pwk_tile_key(place.x, place.z)) ? BEYOND : PWK_NONE;
}

static pwk_status find_link_ends(island_culler *self)
{
    PWK_TRY(PWK_NEW(self->arena, self->link_ends, self->parts->link_count));
    for (uint32_t i = 0; i < self->parts->link_count; i++) {
        const pwk_link *link = &self->parts->links[i];
        self->link_ends[i].start = find_island(self, link->start, &self->anchors->starts[i]);
        self->link_ends[i].end = find_island(self, link->end, &self->anchors->ends[i]);
    }
    return PWK_OK;
}

/* ---- Spreading from the seeds ---- */

/* A link from one island to another, in a list of those that leave the same island. */
typedef struct link_edge {
    uint32_t to, next;
} link_edge;

typedef struct island_graph {
    uint32_t *first; /* For each island; PWK_NONE ends a list. */
    PWK_ARRAY(link_edge) edges;
} island_graph;

/* A link from beyond the region may come from a seed there. */
static pwk_status add_link_edge(island_culler *self, island_graph *graph, uint32_t from, uint32_t to)
{
    if (from == PWK_NONE || to >= BEYOND) {
        return PWK_OK;
    }
    if (from == BEYOND) {
        return PWK_PUSH(self->arena, self->sources, to);
    }
    PWK_TRY(PWK_PUSH(self->arena, graph->edges, (link_edge){to, graph->first[from]}));
    graph->first[from] = graph->edges.count - 1;
    return PWK_OK;
}

static pwk_status build_graph(island_culler *self, island_graph *graph)
{
    PWK_TRY(PWK_NEW(self->arena, graph->first, self->islands.count));
    memset(graph->first, 0xFF, self->islands.count * sizeof *graph->first);
    for (uint32_t i = 0; i < self->parts->link_count; i++) {
        const link_islands ends = self->link_ends[i];
        PWK_TRY(add_link_edge(self, graph, ends.start, ends.end));
        if (self->parts->links[i].two_way) {
            PWK_TRY(add_link_edge(self, graph, ends.end, ends.start));
        }
    }
    return PWK_OK;
}

static pwk_status keep_seeded_islands(island_culler *self)
{
    pwk_indices *waiting = &self->sources;
    for (uint32_t i = 0; i < self->parts->seed_count; i++) {
        const uint32_t island = find_island(self, self->parts->seeds[i], &self->anchors->seeds[i]);
        if (island < BEYOND) {
            PWK_TRY(PWK_PUSH(self->arena, *waiting, island));
        }
    }
    island_graph graph = {0};
    PWK_TRY(build_graph(self, &graph));
    bool *kept = memset(self->kept, 0, self->islands.count * sizeof *kept);
    while (waiting->count > 0) {
        const uint32_t island = waiting->items[--waiting->count];
        if (kept[island]) {
            continue;
        }
        kept[island] = true;
        for (uint32_t i = graph.first[island]; i != PWK_NONE; i = graph.edges.items[i].next) {
            PWK_TRY(PWK_PUSH(self->arena, *waiting, graph.edges.items[i].to));
        }
    }
    return PWK_OK;
}

static uint32_t count_kept_islands(const island_culler *self)
{
    uint32_t count = 0;
    for (uint32_t island = 0; island < self->islands.count; island++) {
        count += self->kept[island];
    }
    return count;
}

static void sum_up(const island_culler *self, pwk_kept_islands *kept)
{
    kept->island_count = count_kept_islands(self);
    kept->polygon_count = 0;
    for (uint32_t polygon = 0; polygon < pwk_tile_set_polygon_count(self->set); polygon++) {
        kept->hidden[polygon] = !self->kept[self->islands.of_polygon[polygon]];
        kept->polygon_count += !kept->hidden[polygon];
    }
    for (uint32_t i = 0; i < self->parts->link_count; i++) {
        const link_islands ends = self->link_ends[i];
        kept->link_count +=
            ends.start < BEYOND && ends.end < BEYOND && self->kept[ends.start] && self->kept[ends.end];
    }
}

pwk_status pwk_cull_islands(const pwk_file_parts *parts, const pwk_mesh_parts *mesh,
                            const pwk_profile_contents *contents, const pwk_anchors *anchors,
                            pwk_arena *arena, pwk_kept_islands *kept)
{
    pwk_tile_set set;
    island_culler self = {parts, mesh, &set, anchors, arena, .polygons = {.arena = arena}};
    PWK_TRY(pwk_join_tiles(contents->tiles, contents->tile_count, &mesh->description.settings, arena, &set));
    PWK_TRY(pwk_find_islands(&set, arena, &self.islands));
    PWK_TRY(PWK_NEW(arena, self.kept, self.islands.count));
    keep_usable_islands(&self);
    if (!pwk_is_whole_world(parts)) {
        PWK_TRY(keep_open_islands(&self));
    }
    kept->has_ground = count_kept_islands(&self) > 0;
    if (parts->seed_count > 0 || parts->link_count > 0) {
        PWK_TRY(index_polygons(&self));
        PWK_TRY(find_link_ends(&self));
    }
    if (parts->seed_count > 0) {
        PWK_TRY(keep_seeded_islands(&self));
    }
    sum_up(&self, kept);
    return PWK_OK;
}
