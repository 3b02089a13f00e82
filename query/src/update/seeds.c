#include "query/src/update/seeds.h"

#include "common/src/format/culling_rules.h"
#include "query/src/mesh/snap.h"
#include "query/src/update/culling_rules.h"

/* In tiles: how far a seed that has lost its ground looks for other ground. */
#define FALLBACK_REACH 4

static bool was_seeded(const void *context, uint32_t polygon)
{
    return pwk_may_be_usable(context, polygon) && !pwk_is_hidden_in_file(context, polygon);
}

static double fallback_reach(const pwk_mesh *mesh)
{
    return FALLBACK_REACH * mesh->cell_size * mesh->info.settings.tile_size;
}

/* A bake refuses a seed without ground. At run time a boulder may land on one, which must not hide the
 * world. */
static uint32_t find_fallback(const pwk_mesh *mesh, pwk_vec3 point)
{
    const double reach = fallback_reach(mesh);
    const pwk_snap_rules rules = {.sideways = reach,
                                  .up = reach,
                                  .down = reach,
                                  .accepts = was_seeded,
                                  .context = mesh,
                                  .takes_hidden = true};
    return pwk_snap(mesh, point, &rules).polygon;
}

static bool may_have_moved(const pwk_swap *swap, const pwk_seeding_point *known)
{
    return swap->file || pwk_is_near_change(swap, known->point) ||
           (known->has_lost_ground && pwk_is_change_within(swap, known->point, fallback_reach(swap->mesh))) ||
           (known->polygon != PWK_NONE && !pwk_may_be_usable(swap->mesh, known->polygon));
}

static void snap_points(const pwk_swap *swap)
{
    const pwk_mesh *mesh = swap->mesh;
    for (uint32_t i = 0; i < mesh->seeds.count; i++) {
        pwk_seeding_point *seed = &mesh->seeds.items[i];
        if (may_have_moved(swap, seed)) {
            const uint32_t polygon = pwk_snap_like_bake(mesh, seed->point).polygon;
            seed->has_lost_ground =
                polygon == PWK_NONE && (seed->has_lost_ground || seed->polygon != PWK_NONE);
            seed->polygon = seed->has_lost_ground ? find_fallback(mesh, seed->point) : polygon;
        }
    }
    for (uint32_t i = 0; i < mesh->file_link_ends.count; i++) {
        pwk_seeding_point *end = &mesh->file_link_ends.items[i];
        if (may_have_moved(swap, end)) {
            end->polygon = pwk_snap_like_bake(mesh, end->point).polygon;
        }
    }
}

static pwk_seeding_point unsnapped_point(pwk_vec3 point, bool is_entry)
{
    return (pwk_seeding_point){.point = point, .polygon = PWK_NONE, .is_entry = is_entry};
}

/* Every part that was baked from one config has all of its seeds, so those that the mesh has already are
 * skipped. */
pwk_status pwk_prepare_seeds(pwk_swap *swap)
{
    pwk_mesh *mesh = swap->mesh;
    pwk_table known = {0};
    if (!swap->file) {
        return PWK_OK;
    }
    for (uint32_t i = 0; i < mesh->seeds.count; i++) {
        PWK_TRY(pwk_table_put(swap->scratch, &known, pwk_hash_of_seed(mesh->seeds.items[i].point), i));
    }
    for (uint32_t i = 0; i < swap->file->seed_count; i++) {
        if (pwk_table_find(&known, pwk_hash_of_seed(swap->file->seeds[i].point)) == PWK_NONE) {
            PWK_TRY(PWK_PUSH(swap->scratch, swap->new_seeds, i));
        }
    }
    return PWK_MESH_RESERVE(mesh, mesh->seeds, swap->new_seeds.count);
}

/* While there are no seeds, link ends are not snapped. */
void pwk_update_seeding_points(pwk_swap *swap)
{
    pwk_mesh *mesh = swap->mesh;
    const pwk_archive *file = swap->file;
    for (uint32_t i = 0; file && i < swap->new_seeds.count; i++) {
        mesh->seeds.items[mesh->seeds.count++] =
            unsnapped_point(file->seeds[swap->new_seeds.items[i]].point, true);
    }
    for (uint32_t i = 0; file && i < swap->new_links.count; i++) {
        const pwk_link link = pwk_archive_link(file, swap->new_links.items[i]);
        mesh->file_link_ends.items[mesh->file_link_ends.count++] = unsnapped_point(link.start, true);
        mesh->file_link_ends.items[mesh->file_link_ends.count++] = unsnapped_point(link.end, link.two_way);
    }
    if (mesh->seeds.count > 0) {
        snap_points(swap);
    }
}

typedef struct island_flood {
    pwk_mesh *mesh;
    uint32_t stack; /* Of islands, linked by their `next`. */
} island_flood;

static void mark_seeded(island_flood *self, uint32_t polygon)
{
    pwk_island *island = polygon != PWK_NONE ? pwk_island_of(self->mesh, polygon) : NULL;
    if (island && island->reached_at != self->mesh->revision) {
        island->reached_at = self->mesh->revision;
        island->next = self->stack;
        self->stack = (uint32_t)(island - self->mesh->islands.items);
    }
}

static bool is_streamed_out(const pwk_mesh *mesh, const pwk_seeding_point *end)
{
    return end->polygon == PWK_NONE &&
           pwk_mesh_get_tile(mesh, pwk_tile_place_at(&mesh->info.settings, end->point)).size == 0;
}

/* Adds a link end to its island's list. The island counts as seeded if the link comes from a tile that is not
 * loaded, unless its file hides it. */
static void list_link_end(island_flood *self, uint32_t index)
{
    pwk_mesh *mesh = self->mesh;
    pwk_seeding_point *end = &mesh->file_link_ends.items[index];
    const pwk_seeding_point *far = &mesh->file_link_ends.items[index ^ 1];
    pwk_island *island = pwk_island_of(mesh, end->polygon);
    end->next = island->listed_at == mesh->revision ? island->first_link_end : PWK_NONE;
    island->first_link_end = index;
    island->listed_at = mesh->revision;
    if (pwk_is_presumed_shown(island) ||
        (far->is_entry && is_streamed_out(mesh, far) && !pwk_is_hidden_in_file(mesh, end->polygon))) {
        mark_seeded(self, end->polygon);
    }
}

void pwk_flood_from_seeds(pwk_swap *swap)
{
    pwk_mesh *mesh = swap->mesh;
    const pwk_seeding_point *ends = mesh->file_link_ends.items;
    island_flood self = {mesh, PWK_NONE};
    for (uint32_t i = 0; i < mesh->seeds.count; i++) {
        mark_seeded(&self, mesh->seeds.items[i].polygon);
    }
    for (uint32_t i = 0; i < mesh->file_link_ends.count; i++) {
        if (ends[i].polygon != PWK_NONE) {
            list_link_end(&self, i);
        }
    }
    while (self.stack != PWK_NONE) {
        const pwk_island *island = &mesh->islands.items[self.stack];
        self.stack = island->next;
        for (uint32_t i = island->listed_at == mesh->revision ? island->first_link_end : PWK_NONE;
             i != PWK_NONE; i = ends[i].next) {
            mark_seeded(&self, ends[i].is_entry ? ends[i ^ 1].polygon : PWK_NONE);
        }
    }
}
