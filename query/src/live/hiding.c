/* Hides small and unseeded islands as a bake does, and numbers the others. An island that goes on in a tile
 * that is not there cannot be judged, so for that one its file has the last word. */
#include "query/src/live/swap.h"
#include "query/src/snap.h"

bool pwk_is_large(const pwk_mesh *mesh, const pwk_island *island)
{
    return island->area * (mesh->cell_size * mesh->cell_size) >= (double)mesh->info.settings.min_island_area;
}

/* Ground that was rebuilt goes by the rest of its island. */
static bool is_hidden_by_files(const pwk_island *island)
{
    return island->filed_counts[PWK_FILED_HIDDEN] > 0 && island->filed_counts[PWK_FILED_SHOWN] == 0;
}

bool pwk_is_trusted(const pwk_island *island)
{
    return island->outlet_count > 0 && !is_hidden_by_files(island);
}

bool pwk_is_hidden_in_file(const pwk_mesh *mesh, uint32_t polygon)
{
    return pwk_piece_of(mesh, polygon)->filing == PWK_FILED_HIDDEN ||
           is_hidden_by_files(pwk_island_of(mesh, polygon));
}

/* Each piece takes the filing of the ground that it replaces, which must still be in the mesh. */
void pwk_inherit_filings(const pwk_mesh *mesh, pwk_newcomer *heir)
{
    const double reach = (double)mesh->info.settings.agent.height / 2;
    const pwk_snap_rules rules = {.up = reach, .down = reach, .takes_hidden = true};
    for (uint32_t polygon = 0; polygon < heir->tile.bytes.header->polygon_count; polygon++) {
        pwk_piece *piece = &heir->tile.pieces[heir->polygons[polygon].piece];
        if (piece->filing == PWK_FILED_SHOWN) {
            continue;
        }
        const pwk_face face = pwk_tile_face(&heir->tile.bytes, polygon);
        const pwk_point middle = pwk_middle_of_face(&face);
        const pwk_point at = {heir->tile.corner.x + middle.x, heir->tile.corner.z + middle.z};
        const uint32_t old =
            pwk_snap(mesh, pwk_to_world(mesh, at, pwk_face_height(&face, middle)), &rules).polygon;
        if (old != PWK_NONE) {
            piece->filing = PWK_MAX(piece->filing, pwk_piece_of(mesh, old)->filing);
        }
    }
}

/* The last number fills the gap. */
void pwk_unnumber_island(pwk_mesh *mesh, pwk_island *island)
{
    if (island->number != PWK_NONE) {
        const uint32_t last = mesh->shown_islands.items[--mesh->shown_islands.count];
        mesh->shown_islands.items[island->number] = last;
        mesh->islands.items[last].number = island->number;
        island->number = PWK_NONE;
    }
}

typedef struct verdict {
    pwk_swap *swap;
    bool is_shown;
} verdict;

static bool apply_verdict(void *context, pwk_piece *piece)
{
    const verdict *self = context;
    pwk_mesh *mesh = self->swap->mesh;
    const pwk_mesh_tile *tile = &mesh->tiles.items[piece->tile];
    if (piece->is_shown == self->is_shown) {
        return false;
    }
    piece->is_shown = self->is_shown;
    for (uint32_t member = piece->first_member; member < piece->member_end; member++) {
        pwk_mesh_polygon *polygon = &mesh->polygons.items[tile->first_polygon + tile->members[member]];
        polygon->is_shown = self->is_shown;
        polygon->reshaped_at = mesh->revision;
    }
    const uint32_t count = piece->member_end - piece->first_member;
    mesh->info.polygon_count += self->is_shown ? count : 0 - count;
    pwk_disturb_tile(self->swap, piece->tile);
    return true;
}

static void judge(pwk_swap *swap, pwk_piece *piece)
{
    pwk_mesh *mesh = swap->mesh;
    pwk_island *island = &mesh->islands.items[piece->island];
    const bool is_seeded = mesh->seeds.count == 0 || island->reached_at == mesh->revision;
    const bool is_shown = pwk_is_trusted(island) || (pwk_is_large(mesh, island) && is_seeded);
    if (!is_shown) {
        pwk_unnumber_island(mesh, island);
    } else if (island->number == PWK_NONE) {
        island->number = mesh->shown_islands.count;
        mesh->shown_islands.items[mesh->shown_islands.count++] = piece->island;
    }
    pwk_flood_pieces(mesh, piece, apply_verdict, &(verdict){swap, is_shown});
}

static void judge_anchored(pwk_swap *swap, const pwk_anchor *anchors, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (anchors[i].polygon != PWK_NONE) {
            judge(swap, pwk_piece_of(swap->mesh, anchors[i].polygon));
        }
    }
}

void pwk_judge_islands(pwk_swap *swap)
{
    pwk_mesh *mesh = swap->mesh;
    if (mesh->seeds.count > 0) {
        pwk_spread_from_seeds(swap);
    }
    for (uint32_t i = 0; i < swap->touched.count; i++) {
        judge(swap, swap->touched.items[i].piece);
    }
    /* Through links, seeds can gain and lose islands that are far from the change. */
    if (mesh->seeds.count > 0) {
        for (uint32_t i = mesh->shown_islands.count; i-- > 0;) {
            judge(swap, mesh->islands.items[mesh->shown_islands.items[i]].member);
        }
        judge_anchored(swap, mesh->seeds.items, mesh->seeds.count);
        judge_anchored(swap, mesh->link_anchors.items, mesh->link_anchors.count);
    }
    mesh->info.island_count = mesh->shown_islands.count;
}
