/* The flags of polygons, and how they outlive a tile. */
#include "query/src/live/swap.h"

void pwk_count_flags(pwk_mesh *mesh, uint32_t before, uint32_t after)
{
    for (uint32_t bits = before ^ after; bits; bits &= bits - 1) {
        const uint32_t bit = pwk_lowest_bit(bits);
        mesh->flag_counts[bit] += (after >> bit & 1) - (before >> bit & 1);
        mesh->used_flags &= ~(1u << bit);
        mesh->used_flags |= (uint32_t)(mesh->flag_counts[bit] > 0) << bit;
    }
}

pwk_status pwk_mesh_set_flags(pwk_mesh *mesh, pwk_polygon_id polygon, uint32_t flags)
{
    uint32_t at;
    PWK_TRY(mesh ? pwk_polygon_of(mesh, polygon, &at) : PWK_ERROR_ARGUMENT);
    pwk_mesh_polygon *record = &mesh->polygons.items[at];
    mesh->revision += flags != record->flags;
    pwk_count_flags(mesh, record->flags, flags);
    record->flags = flags;
    return PWK_OK;
}

/* Whether the middle of one face is on the other. */
static bool stands_on(const pwk_face *face, const pwk_face *other, double agent_height)
{
    const pwk_point middle = pwk_middle_of_face(face);
    return pwk_point_equals(pwk_face_nearest(other, middle), middle) &&
           fabs(pwk_face_height(face, middle) - pwk_face_height(other, middle)) < agent_height / 2;
}

/* A crate that is dropped beside a shut door must not open it. */
void pwk_inherit_flags(const pwk_mesh *mesh, const pwk_mesh_tile *old, pwk_newcomer *heir)
{
    const double height = (double)mesh->info.settings.agent.height;
    for (uint32_t from = 0; from < old->bytes.header->polygon_count; from++) {
        const pwk_mesh_polygon *giver = &mesh->polygons.items[old->first_polygon + from];
        const pwk_face before = pwk_tile_face(&old->bytes, from);
        for (uint32_t to = 0; giver->flags && to < heir->tile.bytes.header->polygon_count; to++) {
            pwk_mesh_polygon *taker = &heir->polygons[to];
            const pwk_face after = pwk_tile_face(&heir->tile.bytes, to);
            const bool may_overlap =
                taker->bounds.min.x < giver->bounds.max.x && giver->bounds.min.x < taker->bounds.max.x &&
                taker->bounds.min.z < giver->bounds.max.z && giver->bounds.min.z < taker->bounds.max.z;
            if (may_overlap && taker->area == giver->area &&
                (stands_on(&after, &before, height) || stands_on(&before, &after, height))) {
                taker->flags |= giver->flags;
            }
        }
    }
}
