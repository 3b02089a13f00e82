/* Turns the edges of stored polygons into sides, cutting those on tile borders at their portals. */
#include "query/src/sides.h"

typedef struct side_builder {
    pwk_mesh *mesh;
    const pwk_tile_set *set;
    uint32_t *first_ends; /* For each polygon, a list of portal ends: twice the portal, plus 0 or 1. */
    uint32_t *next_ends;
} side_builder;

static uint32_t polygon_at_end(const side_builder *self, uint32_t end)
{
    const pwk_edge_name *edge = &self->set->portals.items[end / 2].edges[end % 2];
    return self->set->first_polygons[edge->tile] + edge->polygon;
}

static pwk_status list_portal_ends(side_builder *self, pwk_arena *scratch)
{
    const size_t polygon_count = self->mesh->info.stored_polygon_count;
    PWK_TRY(PWK_NEW(scratch, self->first_ends, polygon_count));
    PWK_TRY(PWK_NEW(scratch, self->next_ends, 2 * (size_t)self->set->portals.count));
    memset(self->first_ends, 0xFF, polygon_count * sizeof *self->first_ends);
    for (uint32_t end = 0; end < 2 * self->set->portals.count; end++) {
        uint32_t *first = &self->first_ends[polygon_at_end(self, end)];
        self->next_ends[end] = *first;
        *first = end;
    }
    return PWK_OK;
}

static pwk_status add_side(pwk_mesh *mesh, uint32_t polygon, pwk_vec3 in_tile, uint32_t neighbour)
{
    const pwk_point corner = mesh->tiles[mesh->polygons[polygon].tile].corner;
    const pwk_vec3 start = {in_tile.x + (float)corner.x, in_tile.y, in_tile.z + (float)corner.z};
    const uint32_t index = mesh->sides.count;
    const pwk_mesh_side side = {start,    0,        index + 1, index - 1, neighbour,
                                PWK_NONE, PWK_NONE, PWK_NONE,  false};
    return PWK_PUSH(mesh->arena, mesh->sides, side);
}

/* An edge on a tile's border, measured so that positions rise from its start to its end. */
typedef struct seam_edge {
    uint32_t polygon, corner;
    pwk_vec3 start;
    bool along_z;
    float direction;
} seam_edge;

static float position_on(const seam_edge *edge, pwk_vec3 point)
{
    return (edge->along_z ? point.z : point.x) * edge->direction;
}

static pwk_status add_seam_side(side_builder *self, const seam_edge *edge, float position, uint32_t neighbour)
{
    pwk_vec3 start = edge->start;
    if (position != position_on(edge, start)) {
        const pwk_face face = pwk_mesh_face(self->mesh, edge->polygon);
        *(edge->along_z ? &start.z : &start.x) = position * edge->direction;
        start.y = (float)pwk_face_height(&face, pwk_plan_of(start));
    }
    return add_side(self->mesh, edge->polygon, start, neighbour);
}

/* The end of the first portal that begins at or after `position`, and its stretch; or PWK_NONE. */
static uint32_t find_next_portal(const side_builder *self, const seam_edge *edge, float position,
                                 float stretch[2])
{
    uint32_t found = PWK_NONE;
    for (uint32_t end = self->first_ends[edge->polygon]; end != PWK_NONE; end = self->next_ends[end]) {
        const pwk_seam_portal *portal = &self->set->portals.items[end / 2];
        const float from = edge->direction > 0 ? portal->low : -portal->high;
        if (portal->edges[end % 2].corner == edge->corner && from >= position &&
            (found == PWK_NONE || from < stretch[0])) {
            found = end;
            stretch[0] = from;
            stretch[1] = edge->direction > 0 ? portal->high : -portal->low;
        }
    }
    return found;
}

static pwk_status add_seam_sides(side_builder *self, uint32_t polygon, const pwk_face *face, uint32_t corner)
{
    const pwk_vec3 a = pwk_face_corner(face, corner);
    const pwk_vec3 b = pwk_face_corner(face, pwk_face_next(face, corner));
    const seam_edge edge = {polygon, corner, a, a.x == b.x, a.x < b.x || a.z < b.z ? 1.0f : -1.0f};
    float position = position_on(&edge, a);
    float stretch[2] = {0};
    for (uint32_t end; (end = find_next_portal(self, &edge, position, stretch)) != PWK_NONE;
         position = stretch[1]) {
        if (stretch[0] > position) {
            PWK_TRY(add_seam_side(self, &edge, position, PWK_NONE));
        }
        PWK_TRY(add_seam_side(self, &edge, stretch[0], polygon_at_end(self, end ^ 1)));
    }
    return position < position_on(&edge, b) ? add_seam_side(self, &edge, position, PWK_NONE) : PWK_OK;
}

static void chain_portals(pwk_mesh_side *sides, const pwk_mesh_polygon *polygon)
{
    uint32_t portal = PWK_NONE;
    /* Twice round, so that the last sides learn of the first portal. */
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t side = polygon->end_side; side-- > polygon->first_side;) {
            sides[side].next_portal = portal;
            portal = sides[side].neighbour != PWK_NONE ? side : portal;
        }
    }
}

static pwk_status add_sides(side_builder *self, uint32_t polygon)
{
    pwk_mesh *mesh = self->mesh;
    pwk_mesh_polygon *record = &mesh->polygons[polygon];
    const pwk_face face = pwk_mesh_face(mesh, polygon);
    record->first_side = mesh->sides.count;
    for (uint32_t corner = 0; corner < face.corner_count; corner++) {
        const uint32_t beyond = pwk_face_neighbour(&face, corner);
        const uint32_t neighbour =
            beyond < PWK_EDGE_SEAM ? mesh->tiles[record->tile].first_polygon + beyond : PWK_NONE;
        PWK_TRY(beyond == PWK_EDGE_SEAM ? add_seam_sides(self, polygon, &face, corner)
                                        : add_side(mesh, polygon, pwk_face_corner(&face, corner), neighbour));
    }
    record->end_side = mesh->sides.count;
    mesh->sides.items[record->end_side - 1].next = record->first_side;
    mesh->sides.items[record->first_side].previous = record->end_side - 1;
    for (uint32_t side = record->first_side; side < record->end_side; side++) {
        mesh->sides.items[side].length =
            (float)pwk_distance(pwk_side_from(mesh, side), pwk_side_to(mesh, side));
    }
    chain_portals(mesh->sides.items, record);
    pwk_fit_plane(mesh, polygon);
    return PWK_OK;
}

static uint32_t find_twin(const pwk_mesh *mesh, uint32_t polygon, uint32_t side)
{
    const pwk_mesh_polygon *neighbour = &mesh->polygons[mesh->sides.items[side].neighbour];
    for (uint32_t other = neighbour->first_side; other < neighbour->end_side; other++) {
        if (mesh->sides.items[other].neighbour == polygon &&
            pwk_point_equals(pwk_side_from(mesh, other), pwk_side_to(mesh, side)) &&
            pwk_point_equals(pwk_side_to(mesh, other), pwk_side_from(mesh, side))) {
            return other;
        }
    }
    return PWK_NONE;
}

static pwk_status pair_sides(pwk_mesh *mesh)
{
    pwk_mesh_side *sides = mesh->sides.items;
    for (uint32_t polygon = 0; polygon < mesh->info.stored_polygon_count; polygon++) {
        for (uint32_t side = mesh->polygons[polygon].first_side; side < mesh->polygons[polygon].end_side;
             side++) {
            if (sides[side].neighbour == PWK_NONE || sides[side].twin != PWK_NONE) {
                continue;
            }
            const uint32_t twin = find_twin(mesh, polygon, side);
            if (twin == PWK_NONE || sides[twin].twin != PWK_NONE) {
                return PWK_ERROR_FORMAT;
            }
            sides[side].twin = twin;
            sides[twin].twin = side;
        }
    }
    return PWK_OK;
}

pwk_status pwk_build_sides(pwk_mesh *mesh, const pwk_tile_set *set, pwk_arena *scratch)
{
    side_builder self = {.mesh = mesh, .set = set};
    size_t most_sides = 4 * (size_t)set->portals.count;
    for (uint32_t tile = 0; tile < set->tile_count; tile++) {
        most_sides += set->tiles[tile].header->corner_count;
    }
    if (most_sides >= PWK_MAX_SIDES) {
        return PWK_ERROR_LIMIT;
    }
    PWK_TRY(PWK_RESERVE(mesh->arena, mesh->sides, most_sides));
    PWK_TRY(list_portal_ends(&self, scratch));
    for (uint32_t polygon = 0; polygon < mesh->info.stored_polygon_count; polygon++) {
        if (mesh->polygons[polygon].island != PWK_NONE) {
            PWK_TRY(add_sides(&self, polygon));
        }
    }
    return pair_sides(mesh);
}
