/* One tile for all members of a family. The triangles that they agree on are voxelized once. Those that are
 * ground to some and too steep for others are added to a copy for each; as spans merge by union, that gives
 * what a bake of its own would. */
#include "bake/src/family.h"

#include "bake/src/finish.h"
#include "bake/src/hashing.h"
#include "bake/src/slope.h"
#include "bake/src/voxels.h"

/* Some of a tile's triangles, with those of the ground first. */
typedef struct triangle_list {
    uint32_t *items;
    uint32_t ground_count, count;
} triangle_list;

typedef struct shared_tile {
    const pwk_family *family;
    const pwk_planned_tile *planned;
    const pwk_workspace *workspace;
    triangle_list agreed;
    pwk_indices disputed;
    PWK_ARRAY(pwk_volume) volumes; /* Those that reach the tile. */
    uint64_t hash;                 /* Of the agreed triangles and the volumes. */
    pwk_voxels *voxels;            /* Of the agreed triangles, once a member needs them. */
} shared_tile;

/* A plan that has nothing to voxelize but one list. It points into itself. */
typedef struct narrow_plan {
    pwk_plan plan;
    pwk_planned_tile tile;
} narrow_plan;

static void narrow_to(const shared_tile *self, triangle_list list, narrow_plan *narrow)
{
    *narrow = (narrow_plan){*self->family->plan, *self->planned};
    narrow->plan.tiles = &narrow->tile;
    narrow->plan.tile_count = 1;
    narrow->plan.tile_triangles = list.items;
    narrow->tile.first_triangle = 0;
    narrow->tile.ground_count = list.ground_count;
    narrow->tile.triangle_count = list.count;
}

/* ---- Sorting out the input ---- */

static bool is_too_steep(const pwk_member *member, uint32_t triangle)
{
    return pwk_facing_of(pwk_triangle_normal(&member->plan.level, triangle), member->slope_limit) ==
           PWK_FACES_SIDEWAYS;
}

static pwk_status find_disputed(shared_tile *self)
{
    const triangle_list all = self->agreed;
    triangle_list agreed = {0};
    PWK_TRY(PWK_NEW(self->workspace->voxels, agreed.items, all.count));
    for (uint32_t i = 0; i < all.count; i++) {
        if (i < all.ground_count && is_too_steep(self->family->gentlest, all.items[i])) {
            PWK_TRY(PWK_PUSH(self->workspace->voxels, self->disputed, all.items[i]));
        } else {
            agreed.items[agreed.count++] = all.items[i];
        }
    }
    agreed.ground_count = all.ground_count - self->disputed.count;
    self->agreed = agreed;
    return PWK_OK;
}

static pwk_status settle_disputed(const shared_tile *self, const pwk_member *member, triangle_list *list)
{
    *list = (triangle_list){.count = self->disputed.count};
    PWK_TRY(PWK_NEW(self->workspace->stages, list->items, list->count));
    for (uint32_t i = 0, end = list->count; i < list->count; i++) {
        const uint32_t triangle = self->disputed.items[i];
        list->items[is_too_steep(member, triangle) ? --end : list->ground_count++] = triangle;
    }
    return PWK_OK;
}

static pwk_status find_volumes(shared_tile *self)
{
    const pwk_bake_config *config = &self->family->plan->config;
    for (uint32_t i = 0; i < config->volume_count; i++) {
        if (!pwk_rectangle_is_empty(
                pwk_rectangle_overlap(self->family->volume_reaches[i], self->planned->ground))) {
            PWK_TRY(PWK_PUSH(self->workspace->voxels, self->volumes, config->volumes[i]));
        }
    }
    return PWK_OK;
}

/* The area of a solid does not matter. */
static uint64_t hash_triangles(const pwk_plan *plan, triangle_list list)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        const uint32_t *corners = &plan->level.indices[3 * (size_t)list.items[i]];
        const uint32_t kind = i >= list.ground_count ? PWK_AREA_COUNT
                              : plan->level.areas    ? plan->level.areas[list.items[i]]
                                                     : PWK_AREA_WALKABLE;
        sum += pwk_hash_triangle(pwk_hash_grid_vertex(plan->vertices[corners[0]]),
                                 pwk_hash_grid_vertex(plan->vertices[corners[1]]),
                                 pwk_hash_grid_vertex(plan->vertices[corners[2]]), kind);
    }
    return sum;
}

static uint64_t hash_input(const shared_tile *self, const pwk_plan *plan, triangle_list disputed)
{
    const uint64_t settings =
        pwk_hash_word(PWK_BAKER_REVISION, pwk_key(plan->fingerprint, plan->rules.settings.winding));
    return pwk_hash_word(settings, self->hash + hash_triangles(plan, disputed)) | 1;
}

/* ---- Baking ---- */

static pwk_status add_disputed(const shared_tile *self, const pwk_member *member, triangle_list disputed,
                               pwk_voxels *voxels)
{
    narrow_plan narrow;
    narrow_to(self, disputed, &narrow);
    if (member + 1 < self->family->members + self->family->member_count) { /* The last may spoil them. */
        PWK_TRY(pwk_unshare_voxels(voxels, self->workspace->stages));
    }
    voxels->window.plan = &narrow.plan;
    voxels->window.tile = &narrow.tile;
    const pwk_status status = PWK_CHOOSE_KERNEL(&narrow.plan, pwk_rasterize)(voxels, self->workspace->stages);
    voxels->window = self->voxels->window;
    return status;
}

static pwk_status voxelize_agreed(shared_tile *self)
{
    narrow_plan narrow;
    narrow_to(self, self->agreed, &narrow);
    PWK_TRY(pwk_voxelize(&narrow.plan, 0, self->workspace->voxels, &self->voxels));
    self->voxels->window.plan = self->family->plan;
    self->voxels->window.tile = self->planned;
    return PWK_OK;
}

static pwk_status run_stages(shared_tile *self, const pwk_member *member, triangle_list disputed,
                             pwk_tile_bytes *bytes)
{
    if (!self->voxels) {
        PWK_TRY(voxelize_agreed(self));
    }
    pwk_voxels voxels = *self->voxels;
    if (disputed.count > 0) {
        PWK_TRY(add_disputed(self, member, disputed, &voxels));
    }
    pwk_plan plan = member->plan;
    plan.config.volumes = self->volumes.items;
    plan.config.volume_count = self->volumes.count;
    voxels.window.plan = &plan;
    pwk_surface *surface;
    PWK_TRY(pwk_filter_surface(&voxels, self->workspace->stages, &surface));
    pwk_mark_volumes(surface);
    PWK_TRY(pwk_erode(surface, self->workspace->stages));
    return pwk_finish_tile(surface, self->workspace->stages, self->workspace->results, bytes);
}

static pwk_status bake_member(shared_tile *self, const pwk_member *member, pwk_made_tile *made)
{
    triangle_list disputed;
    PWK_TRY(settle_disputed(self, member, &disputed));
    *made = (pwk_made_tile){.place = {self->planned->x, self->planned->z},
                            .input = hash_input(self, &member->plan, disputed)};
    return pwk_reuse_tile(&member->earlier, made) ? PWK_OK : run_stages(self, member, disputed, &made->bytes);
}

pwk_status pwk_bake_family_tile(const pwk_family *family, uint32_t tile, const pwk_workspace *workspace)
{
    const pwk_planned_tile *planned = &family->plan->tiles[tile];
    shared_tile self = {family, planned, workspace,
                        .agreed = {family->plan->tile_triangles + planned->first_triangle,
                                   planned->ground_count, planned->triangle_count}};
    pwk_arena_reset(workspace->voxels);
    if (family->gentlest) {
        PWK_TRY(find_disputed(&self));
    }
    PWK_TRY(find_volumes(&self));
    self.hash =
        hash_triangles(family->plan, self.agreed) + pwk_hash_volumes(self.volumes.items, self.volumes.count);
    for (uint32_t i = 0; i < family->member_count; i++) {
        pwk_arena_reset(workspace->stages);
        PWK_TRY(bake_member(&self, &family->members[i], &family->members[i].tiles[tile]));
    }
    return PWK_OK;
}
