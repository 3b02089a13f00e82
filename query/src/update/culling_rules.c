#include "query/src/update/culling_rules.h"

#include "common/src/format/culling_rules.h"
#include "query/src/mesh/snap.h"

bool pwk_is_usable_island(const pwk_mesh *mesh, const pwk_island *island)
{
    const bool is_in_solid =
        island->enclosure_counts[PWK_ENCLOSED] > 0 && island->enclosure_counts[PWK_OPEN] == 0;
    return !is_in_solid && pwk_is_large_enough(&mesh->info.settings, island->area);
}

bool pwk_may_be_usable(const pwk_mesh *mesh, uint32_t polygon)
{
    const pwk_island *island = pwk_island_of(mesh, polygon);
    return island->incomplete_count > 0 || pwk_is_usable_island(mesh, island);
}

/* Rebuilt ground has no mask, and so follows the rest of its island. */
static bool is_hidden_by_files(const pwk_island *island)
{
    return island->visibility_counts[PWK_STORED_HIDDEN] > 0 &&
           island->visibility_counts[PWK_STORED_SHOWN] == 0;
}

bool pwk_is_presumed_shown(const pwk_island *island)
{
    return island->unhidden_incomplete_count > 0 && !is_hidden_by_files(island);
}

bool pwk_is_hidden_in_file(const pwk_mesh *mesh, uint32_t polygon)
{
    return pwk_fragment_of(mesh, polygon)->stored_visibility == PWK_STORED_HIDDEN ||
           is_hidden_by_files(pwk_island_of(mesh, polygon));
}

static bool accepts_usable(const void *mesh, uint32_t polygon)
{
    return pwk_may_be_usable(mesh, polygon);
}

pwk_mesh_position pwk_snap_like_bake(const pwk_mesh *mesh, pwk_vec3 point)
{
    const pwk_anchor_reach reach = pwk_anchor_reach_of(&mesh->info.settings);
    const pwk_snap_rules rules = {.sideways = reach.sideways,
                                  .up = reach.vertical,
                                  .down = reach.vertical,
                                  .accepts = accepts_usable,
                                  .context = mesh,
                                  .takes_hidden = true};
    return pwk_snap(mesh, point, &rules);
}
