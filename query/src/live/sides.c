/* Turns the edges of stored polygons into sides, cutting those on tile borders at their portals. A polygon
 * that stays beside a changed place has only the edges towards it cut anew. */
#include "query/src/live/swap.h"

/* ---- Preparing ---- */

static pwk_status list_portal_ends(pwk_swap *swap)
{
    const pwk_tile_set *set = &swap->set;
    const size_t polygon_count = pwk_tile_set_polygon_count(set);
    PWK_TRY(PWK_NEW(swap->scratch, swap->first_ends, polygon_count));
    PWK_TRY(PWK_NEW(swap->scratch, swap->next_ends, 2 * (size_t)set->portals.count));
    memset(swap->first_ends, 0xFF, polygon_count * sizeof *swap->first_ends);
    for (uint32_t end = 0; end < 2 * set->portals.count; end++) {
        const pwk_edge_name *edge = &set->portals.items[end / 2].edges[end % 2];
        uint32_t *first = &swap->first_ends[set->first_polygons[edge->tile] + edge->polygon];
        swap->next_ends[end] = *first;
        *first = end;
    }
    return PWK_OK;
}

static bool borders_change(const pwk_swap *swap, uint32_t tile, uint32_t polygon)
{
    const pwk_face face = pwk_tile_face(&swap->set.tiles[tile], polygon);
    for (uint32_t corner = 0; corner < face.corner_count; corner++) {
        if (pwk_faces_change(swap, &face, corner)) {
            return true;
        }
    }
    return false;
}

static pwk_status list_staying(pwk_swap *swap, uint32_t tile, size_t *side_count)
{
    const pwk_mesh_tile *record = &swap->mesh->tiles.items[swap->tiles_of_set.items[tile]];
    for (const pwk_piece *piece = record->pieces; piece < record->pieces + record->piece_count; piece++) {
        for (uint32_t member = piece->first_member; member < piece->border_end; member++) {
            const uint32_t polygon = record->members[member];
            const pwk_mesh_polygon *old = &swap->mesh->polygons.items[record->first_polygon + polygon];
            if (borders_change(swap, tile, polygon)) {
                PWK_TRY(PWK_PUSH(swap->scratch, swap->reshaped, pwk_key(tile, polygon)));
                *side_count += old->end_side - old->first_side;
            }
        }
    }
    return PWK_OK;
}

pwk_status pwk_prepare_sides(pwk_swap *swap)
{
    pwk_mesh *mesh = swap->mesh;
    const pwk_tile_set *set = &swap->set;
    size_t side_count = 4 * (size_t)set->portals.count;
    for (uint32_t tile = swap->newcomers.count; tile < set->tile_count; tile++) {
        PWK_TRY(list_staying(swap, tile, &side_count));
    }
    swap->staying_count = swap->reshaped.count;
    PWK_TRY(PWK_RESERVE(swap->scratch, swap->reshaped, set->first_polygons[swap->newcomers.count]));
    for (uint32_t tile = 0; tile < swap->newcomers.count; tile++) {
        for (uint32_t polygon = 0; polygon < set->tiles[tile].header->polygon_count; polygon++) {
            swap->reshaped.items[swap->reshaped.count++] = pwk_key(tile, polygon);
        }
        side_count += set->tiles[tile].header->corner_count;
    }
    side_count += side_count / 8;
    PWK_TRY(mesh->sides.count + side_count < PWK_MAX_SIDES ? PWK_OK : PWK_ERROR_LIMIT);
    PWK_TRY(PWK_MAKE_ROOM(mesh, mesh->sides, side_count));
    PWK_TRY(PWK_MAKE_ROOM(mesh, mesh->vertices, side_count));
    PWK_TRY(PWK_MAKE_ROOM(mesh, mesh->landmarks, side_count));
    return list_portal_ends(swap);
}

/* ---- One polygon's outline, drafted beyond the end of the mesh's sides ---- */

typedef struct draft {
    const pwk_swap *swap;
    const pwk_mesh_tile *tile;
    pwk_face face;
    uint32_t first_end;
    pwk_mesh_side *sides;
    uint32_t count;
} draft;

static void add_side(draft *self, pwk_vec3 in_tile, uint32_t neighbour)
{
    self->sides[self->count++] = (pwk_mesh_side){.start = pwk_moved_by(in_tile, self->tile->corner),
                                                 .neighbour = neighbour,
                                                 .twin = PWK_NONE,
                                                 .vertex = PWK_NONE};
}

/* An edge on a tile's border, measured so that positions rise from its start to its end. */
typedef struct seam_edge {
    uint32_t corner;
    pwk_vec3 start;
    bool along_z;
    float direction;
} seam_edge;

static float position_on(const seam_edge *edge, pwk_vec3 point)
{
    return (edge->along_z ? point.z : point.x) * edge->direction;
}

static void add_seam_side(draft *self, const seam_edge *edge, float position, uint32_t neighbour)
{
    pwk_vec3 start = edge->start;
    if (position != position_on(edge, start)) {
        *(edge->along_z ? &start.z : &start.x) = position * edge->direction;
        start.y = (float)pwk_face_height(&self->face, pwk_plan_of(start));
    }
    add_side(self, start, neighbour);
}

/* The far edge of the first portal that begins at or after `position`, and its stretch; or NULL. */
static const pwk_edge_name *find_next_portal(const draft *self, const seam_edge *edge, float position,
                                             float stretch[2])
{
    const pwk_edge_name *found = NULL;
    for (uint32_t end = self->first_end; end != PWK_NONE; end = self->swap->next_ends[end]) {
        const pwk_seam_portal *portal = &self->swap->set.portals.items[end / 2];
        const float from = edge->direction > 0 ? portal->low : -portal->high;
        if (portal->edges[end % 2].corner == edge->corner && from >= position &&
            (!found || from < stretch[0])) {
            found = &portal->edges[1 - end % 2];
            stretch[0] = from;
            stretch[1] = edge->direction > 0 ? portal->high : -portal->low;
        }
    }
    return found;
}

static void add_seam_sides(draft *self, uint32_t corner)
{
    const pwk_vec3 a = pwk_face_corner(&self->face, corner);
    const pwk_vec3 b = pwk_face_corner(&self->face, pwk_face_next(&self->face, corner));
    const seam_edge edge = {corner, a, a.x == b.x, a.x < b.x || a.z < b.z ? 1.0f : -1.0f};
    float position = position_on(&edge, a);
    float stretch[2] = {0};
    for (const pwk_edge_name *far; (far = find_next_portal(self, &edge, position, stretch));
         position = stretch[1]) {
        if (stretch[0] > position) {
            add_seam_side(self, &edge, position, PWK_NONE);
        }
        add_seam_side(self, &edge, stretch[0], pwk_polygon_of_set(self->swap, far->tile, far->polygon));
    }
    if (position < position_on(&edge, b)) {
        add_seam_side(self, &edge, position, PWK_NONE);
    }
}

static void draft_afresh(draft *self)
{
    for (uint32_t corner = 0; corner < self->face.corner_count; corner++) {
        const uint32_t beyond = pwk_face_neighbour(&self->face, corner);
        const uint32_t first = self->count;
        if (beyond == PWK_EDGE_SEAM) {
            add_seam_sides(self, corner);
        } else {
            add_side(self, pwk_face_corner(&self->face, corner),
                     beyond == PWK_EDGE_WALL ? PWK_NONE : self->tile->first_polygon + beyond);
        }
        self->sides[first].starts_edge = true;
    }
}

static void draft_from_old(draft *self, const pwk_mesh_polygon *polygon)
{
    const pwk_mesh_side *old = self->swap->mesh->sides.items;
    for (uint32_t corner = 0, side = polygon->first_side; corner < self->face.corner_count; corner++) {
        const bool is_cut_anew = pwk_faces_change(self->swap, &self->face, corner);
        const uint32_t first = self->count;
        do {
            if (!is_cut_anew) {
                self->sides[self->count++] = old[side];
            }
        } while (++side < polygon->end_side && !old[side].starts_edge);
        if (is_cut_anew) {
            add_seam_sides(self, corner);
            self->sides[first].starts_edge = true;
        }
    }
}

static void adopt_draft(pwk_mesh *mesh, pwk_mesh_polygon *polygon, const draft *drafted)
{
    pwk_mesh_side *sides = mesh->sides.items;
    polygon->first_side = pwk_take_sides(mesh, drafted->count);
    polygon->end_side = polygon->first_side + drafted->count;
    polygon->reshaped_at = mesh->revision;
    if (sides + polygon->first_side != drafted->sides) {
        memcpy(sides + polygon->first_side, drafted->sides, drafted->count * sizeof *sides);
    }
    for (uint32_t side = polygon->first_side; side < polygon->end_side; side++) {
        sides[side].next = side + 1 < polygon->end_side ? side + 1 : polygon->first_side;
        sides[sides[side].next].previous = side;
        sides[side].length = (float)pwk_distance(pwk_side_from(mesh, side), pwk_side_to(mesh, side));
        if (sides[side].twin != PWK_NONE) {
            sides[sides[side].twin].twin = side;
        }
    }
}

static void reshape(pwk_swap *swap, uint32_t index)
{
    pwk_mesh *mesh = swap->mesh;
    const uint64_t key = swap->reshaped.items[index];
    const uint32_t polygon = pwk_reshaped_polygon(swap, index);
    pwk_mesh_polygon *record = &mesh->polygons.items[polygon];
    draft self = {.swap = swap,
                  .tile = &mesh->tiles.items[record->tile],
                  .face = pwk_mesh_face(mesh, polygon),
                  .first_end =
                      swap->first_ends[swap->set.first_polygons[pwk_key_rank(key)] + pwk_key_index(key)],
                  .sides = mesh->sides.items + mesh->sides.count};
    if (index < swap->staying_count) {
        draft_from_old(&self, record);
        pwk_free_sides(mesh, record->first_side, record->end_side - record->first_side);
    } else {
        draft_afresh(&self);
    }
    adopt_draft(mesh, record, &self);
    pwk_fit_plane(mesh, polygon);
}

/* ---- Joining them ---- */

static uint32_t find_twin(const pwk_mesh *mesh, uint32_t polygon, uint32_t side)
{
    const pwk_mesh_polygon *neighbour = &mesh->polygons.items[mesh->sides.items[side].neighbour];
    for (uint32_t other = neighbour->first_side; other < neighbour->end_side; other++) {
        if (mesh->sides.items[other].neighbour == polygon && mesh->sides.items[other].twin == PWK_NONE &&
            pwk_point_equals(pwk_side_from(mesh, other), pwk_side_to(mesh, side)) &&
            pwk_point_equals(pwk_side_to(mesh, other), pwk_side_from(mesh, side))) {
            return other;
        }
    }
    return PWK_NONE;
}

/* Only forged tiles, whose polygons overlap, have portals without a twin. Those become walls. */
static void pair_sides(pwk_swap *swap, uint32_t polygon)
{
    pwk_mesh *mesh = swap->mesh;
    pwk_mesh_side *sides = mesh->sides.items;
    const pwk_mesh_polygon *record = &mesh->polygons.items[polygon];
    for (uint32_t side = record->first_side; side < record->end_side; side++) {
        if (sides[side].neighbour == PWK_NONE || sides[side].twin != PWK_NONE) {
            continue;
        }
        sides[side].twin = find_twin(mesh, polygon, side);
        if (sides[side].twin != PWK_NONE) {
            sides[sides[side].twin].twin = side;
        } else {
            sides[side].neighbour = PWK_NONE;
            swap->unpaired_count++;
        }
    }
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

void pwk_build_sides(pwk_swap *swap)
{
    for (uint32_t i = 0; i < swap->reshaped.count; i++) {
        reshape(swap, i);
    }
    for (uint32_t i = 0; i < swap->reshaped.count; i++) {
        const uint32_t polygon = pwk_reshaped_polygon(swap, i);
        pair_sides(swap, polygon);
        chain_portals(swap->mesh->sides.items, &swap->mesh->polygons.items[polygon]);
    }
}
