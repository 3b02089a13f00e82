#include "common/src/format/tile_borders.h"

#include "common/src/base/union_find.h"

typedef struct border_edge {
    pwk_edge_name name;
    pwk_direction side;
    float low, high;
} border_edge;

typedef struct joiner {
    pwk_tile_set *set;
    const pwk_mesh_settings *settings;
    pwk_arena *arena;
    PWK_ARRAY(border_edge) edges;
    uint32_t *first_edges; /* For each tile. */
} joiner;

static bool runs_along_z(pwk_direction side)
{
    return side == PWK_WEST || side == PWK_EAST;
}

static pwk_status gather_border_edges(joiner *self, uint32_t tile)
{
    for (uint32_t polygon = 0; polygon < self->set->tiles[tile].header->polygon_count; polygon++) {
        const pwk_face face = pwk_tile_face(&self->set->tiles[tile], polygon);
        for (uint32_t corner = 0; corner < face.corner_count; corner++) {
            if (pwk_face_neighbour(&face, corner) != PWK_EDGE_SEAM) {
                continue;
            }
            const pwk_direction side = pwk_face_edge_direction(&face, corner, self->settings->tile_size);
            const pwk_vec3 a = pwk_face_corner(&face, corner);
            const pwk_vec3 b = pwk_face_corner(&face, pwk_face_next(&face, corner));
            const float from = runs_along_z(side) ? a.z : a.x;
            const float to = runs_along_z(side) ? b.z : b.x;
            const border_edge edge = {{tile, polygon, corner}, side, PWK_MIN(from, to), PWK_MAX(from, to)};
            PWK_TRY(PWK_PUSH(self->arena, self->edges, edge));
        }
    }
    return PWK_OK;
}

static double height_along(const joiner *self, const border_edge *edge, double along)
{
    const pwk_face face = pwk_tile_face(&self->set->tiles[edge->name.tile], edge->name.polygon);
    const pwk_point start = pwk_face_point(&face, edge->name.corner);
    return pwk_face_height(&face, runs_along_z(edge->side) ? (pwk_point){start.x, along}
                                                           : (pwk_point){along, start.z});
}

static bool is_same_edge(pwk_edge_name a, pwk_edge_name b)
{
    return a.tile == b.tile && a.polygon == b.polygon && a.corner == b.corner;
}

static bool are_rivals(const pwk_seam_portal *a, const pwk_seam_portal *b)
{
    return a->low < b->high && b->low < a->high &&
           (is_same_edge(a->edges[0], b->edges[0]) || is_same_edge(a->edges[1], b->edges[1]));
}

/* Beside very high steps, a stretch of edge can be near two others in height. The nearer one gets the portal.
 */
static pwk_status add_portal(joiner *self, pwk_seam_portal portal)
{
    pwk_seam_portal *portals = self->set->portals.items;
    uint32_t first = self->set->portals.count;
    for (; first > 0 && portals[first - 1].edges[0].tile == portal.edges[0].tile; first--) {
        if (are_rivals(&portals[first - 1], &portal) && portals[first - 1].gap <= portal.gap) {
            return PWK_OK;
        }
    }
    for (uint32_t i = self->set->portals.count; i-- > first;) {
        if (are_rivals(&portals[i], &portal)) {
            portals[i] = portals[--self->set->portals.count];
        }
    }
    return PWK_PUSH(self->arena, self->set->portals, portal);
}

/* Both tiles know that ground goes on across the border, so it remains to tell stacked floors apart, and
 * those are at least the agent's height from each other. */
static pwk_status match_edge(joiner *self, const border_edge *edge, uint32_t next_tile)
{
    for (uint32_t i = self->first_edges[next_tile]; i < self->first_edges[next_tile + 1]; i++) {
        const border_edge *other = &self->edges.items[i];
        const float low = PWK_MAX(edge->low, other->low);
        const float high = PWK_MIN(edge->high, other->high);
        if (other->side != (edge->side + 2) % PWK_DIRECTION_COUNT || low >= high) {
            continue;
        }
        const double middle = ((double)low + (double)high) / 2;
        const double gap = fabs(height_along(self, edge, middle) - height_along(self, other, middle));
        if (gap < (double)self->settings->agent.height / 2) {
            PWK_TRY(add_portal(self, (pwk_seam_portal){{edge->name, other->name}, low, high, (float)gap}));
        }
    }
    return PWK_OK;
}

static pwk_status match_edges(joiner *self)
{
    for (uint32_t i = 0; i < self->edges.count; i++) {
        const border_edge *edge = &self->edges.items[i];
        if (edge->side != PWK_EAST && edge->side != PWK_SOUTH) {
            continue;
        }
        const pwk_tile_header *header = self->set->tiles[edge->name.tile].header;
        const uint64_t place = pwk_place_beside(header, edge->side);
        const uint32_t next_tile = pwk_table_find(&self->set->by_place, place);
        if (next_tile != PWK_NONE) {
            PWK_TRY(match_edge(self, edge, next_tile));
        }
    }
    return PWK_OK;
}

pwk_status pwk_join_tiles(const pwk_tile *tiles, uint32_t tile_count, const pwk_mesh_settings *settings,
                          pwk_arena *arena, pwk_tile_set *set)
{
    *set = (pwk_tile_set){.tiles = tiles, .tile_count = tile_count};
    joiner self = {.set = set, .settings = settings, .arena = arena};
    PWK_TRY(PWK_NEW_ZEROED(arena, set->first_polygons, (size_t)tile_count + 1));
    PWK_TRY(PWK_NEW_ZEROED(arena, self.first_edges, (size_t)tile_count + 1));
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        const pwk_tile_header *header = tiles[tile].header;
        if (header->polygon_count >= PWK_EDGE_SEAM - set->first_polygons[tile]) {
            return PWK_ERROR_LIMIT;
        }
        set->first_polygons[tile + 1] = set->first_polygons[tile] + header->polygon_count;
        PWK_TRY(pwk_table_put(arena, &set->by_place, pwk_tile_key(header->x, header->z), tile));
        PWK_TRY(gather_border_edges(&self, tile));
        self.first_edges[tile + 1] = self.edges.count;
    }
    return match_edges(&self);
}

void pwk_join_within_tile(const pwk_tile *tile, uint32_t first, uint32_t *parents)
{
    for (uint32_t polygon = 0; polygon < tile->header->polygon_count; polygon++) {
        const pwk_face face = pwk_tile_face(tile, polygon);
        for (uint32_t corner = 0; corner < face.corner_count; corner++) {
            const uint32_t neighbour = pwk_face_neighbour(&face, corner);
            if (neighbour < polygon) {
                pwk_sets_join(parents, first + polygon, first + neighbour);
            }
        }
    }
}

pwk_status pwk_find_islands(const pwk_tile_set *set, pwk_arena *arena, pwk_islands *islands)
{
    const uint32_t *first = set->first_polygons;
    PWK_TRY(pwk_sets_create(arena, pwk_tile_set_polygon_count(set), &islands->of_polygon));
    for (uint32_t tile = 0; tile < set->tile_count; tile++) {
        pwk_join_within_tile(&set->tiles[tile], first[tile], islands->of_polygon);
    }
    for (uint32_t i = 0; i < set->portals.count; i++) {
        const pwk_edge_name *edges = set->portals.items[i].edges;
        pwk_sets_join(islands->of_polygon, first[edges[0].tile] + edges[0].polygon,
                      first[edges[1].tile] + edges[1].polygon);
    }
    islands->count = pwk_sets_number(islands->of_polygon, pwk_tile_set_polygon_count(set));
    PWK_TRY(PWK_NEW_ZEROED(arena, islands->areas, islands->count));
    PWK_TRY(PWK_NEW_ZEROED(arena, islands->enclosures, islands->count));
    for (uint32_t tile = 0; tile < set->tile_count; tile++) {
        for (uint32_t polygon = first[tile]; polygon < first[tile + 1]; polygon++) {
            const pwk_face face = pwk_tile_face(&set->tiles[tile], polygon - first[tile]);
            const uint32_t island = islands->of_polygon[polygon];
            islands->areas[island] += pwk_face_area(&face);
            islands->enclosures[island] = PWK_MAX(islands->enclosures[island],
                                                  set->tiles[tile].polygons[polygon - first[tile]].enclosure);
        }
    }
    return PWK_OK;
}
