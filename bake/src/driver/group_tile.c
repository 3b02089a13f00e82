/* The triangles that all members classify alike are voxelized once. Those that are ground to some and too
 * steep for others are added to a copy for each; as spans merge by union, that gives what a bake of its own
 * would. */
#include "bake/src/driver/group_tile.h"

#include "bake/src/base/hashing.h"
#include "bake/src/driver/finish_tile.h"
#include "bake/src/voxelize/rasterize.h"
#include "bake/src/voxelize/slope.h"

/* Some of a tile's triangles, with those of the ground first. */
typedef struct triangle_list {
    uint32_t *items;
    uint32_t ground_count, count;
} triangle_list;

typedef struct shared_tile {
    const pwk_profile_group *group;
    const pwk_tile_input *input;
    const pwk_workspace *workspace;
    triangle_list common;
    pwk_indices slope_dependent;
    PWK_ARRAY(pwk_volume) volumes; /* Those that reach the tile. */
    uint64_t hash;                 /* Of the common triangles and the volumes. */
    pwk_voxels *voxels;            /* Of the common triangles, once a member needs them. */
} shared_tile;

/* A context that has no triangles but one list. It points into itself. */
typedef struct list_context {
    pwk_plan context;
    pwk_tile_input tile;
} list_context;

static void make_list_context(const pwk_plan *context, const pwk_tile_input *tile, triangle_list list,
                              list_context *limited)
{
    *limited = (list_context){*context, *tile};
    limited->context.tiles = &limited->tile;
    limited->context.tile_count = 1;
    limited->context.tile_triangles = list.items;
    limited->tile.first_triangle = 0;
    limited->tile.ground_count = list.ground_count;
    limited->tile.triangle_count = list.count;
}

/* ---- Sorting out the input ---- */

static bool is_too_steep(const pwk_group_member *member, uint32_t triangle)
{
    return pwk_facing_of(pwk_triangle_normal(&member->context.level, triangle), member->slope_limit) ==
           PWK_FACES_SIDEWAYS;
}

static pwk_status split_by_slope(shared_tile *self)
{
    const triangle_list all = self->common;
    triangle_list common = {0};
    PWK_TRY(PWK_NEW(self->workspace->scratch, common.items, all.count));
    for (uint32_t i = 0; i < all.count; i++) {
        if (i < all.ground_count && is_too_steep(self->group->gentlest, all.items[i])) {
            PWK_TRY(PWK_PUSH(self->workspace->scratch, self->slope_dependent, all.items[i]));
        } else {
            common.items[common.count++] = all.items[i];
        }
    }
    common.ground_count = all.ground_count - self->slope_dependent.count;
    self->common = common;
    return PWK_OK;
}

static pwk_status classify_for_member(const shared_tile *self, const pwk_group_member *member,
                                      triangle_list *list)
{
    *list = (triangle_list){.count = self->slope_dependent.count};
    PWK_TRY(PWK_NEW(self->workspace->stages, list->items, list->count));
    for (uint32_t i = 0, end = list->count; i < list->count; i++) {
        const uint32_t triangle = self->slope_dependent.items[i];
        list->items[is_too_steep(member, triangle) ? --end : list->ground_count++] = triangle;
    }
    return PWK_OK;
}

static pwk_status find_volumes(shared_tile *self)
{
    const pwk_bake_config *config = &self->group->context->config;
    for (uint32_t i = 0; i < config->volume_count; i++) {
        if (pwk_rectangles_meet(self->group->volume_cells[i], self->input->ground.cells)) {
            PWK_TRY(PWK_PUSH(self->workspace->scratch, self->volumes, config->volumes[i]));
        }
    }
    return PWK_OK;
}

/* The area of a solid does not matter. */
static uint64_t hash_triangles(const pwk_plan *context, triangle_list list)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        const uint32_t *corners = &context->level.indices[3 * (size_t)list.items[i]];
        const uint32_t kind = i >= list.ground_count ? PWK_AREA_COUNT
                              : context->level.areas ? context->level.areas[list.items[i]]
                                                     : PWK_AREA_WALKABLE;
        const pwk_grid_vertex at[3] = {context->vertices[corners[0]], context->vertices[corners[1]],
                                       context->vertices[corners[2]]};
        sum += pwk_hash_grid_triangle(at, kind);
    }
    return sum;
}

static uint64_t hash_input(const shared_tile *self, const pwk_plan *context, triangle_list slope_dependent)
{
    const uint64_t settings =
        pwk_hash_word(PWK_BAKER_REVISION, pwk_key(context->fingerprint, context->params.settings.winding));
    return pwk_hash_word(settings, self->hash + hash_triangles(context, slope_dependent)) | 1;
}

/* ---- Baking ---- */

static pwk_status add_list(const shared_tile *self, triangle_list list, pwk_arena *arena, pwk_voxels *voxels)
{
    const pwk_window window = voxels->window;
    list_context limited;
    make_list_context(self->group->context, self->input, list, &limited);
    voxels->window.context = &limited.context;
    voxels->window.tile = &limited.tile;
    PWK_TRY(pwk_box_triangles(&voxels->window, arena));
    PWK_TRY(pwk_rasterize(voxels, arena));
    voxels->window = window;
    return PWK_OK;
}

static pwk_status add_slope_dependent(const shared_tile *self, const pwk_group_member *member,
                                      triangle_list slope_dependent, pwk_voxels *voxels)
{
    if (member + 1 < self->group->members + self->group->member_count) { /* The last member needs no copy. */
        PWK_TRY(pwk_heightfield_unshare(voxels, self->workspace->stages));
    }
    return add_list(self, slope_dependent, self->workspace->stages, voxels);
}

/* Voxels that only one member needs lie in the stages' scratch, whose room the later stages take over. */
static pwk_status voxelize_common(shared_tile *self)
{
    const pwk_workspace *workspace = self->workspace;
    pwk_arena *arena =
        self->group->member_count > 1 ? workspace->scratch : pwk_arena_scratch(workspace->stages);
    pwk_window window = pwk_window_of(self->group->context, self->input);
    PWK_TRY(pwk_box_triangles(&window, workspace->scratch));
    PWK_TRY(pwk_heightfield_create(window, arena, &self->voxels));
    return self->slope_dependent.count > 0 ? add_list(self, self->common, arena, self->voxels)
                                           : pwk_rasterize(self->voxels, arena);
}

/* All the tile's triangles, as one member classifies them. */
static pwk_status join_lists(triangle_list a, triangle_list b, pwk_arena *arena, triangle_list *both)
{
    *both = (triangle_list){.ground_count = a.ground_count + b.ground_count, .count = a.count + b.count};
    PWK_TRY(PWK_NEW(arena, both->items, both->count));
    memcpy(both->items, a.items, a.ground_count * sizeof *a.items);
    memcpy(both->items + a.ground_count, b.items, b.count * sizeof *b.items);
    memcpy(both->items + a.ground_count + b.count, a.items + a.ground_count,
           (a.count - a.ground_count) * sizeof *a.items);
    return PWK_OK;
}

static pwk_status run_stages(shared_tile *self, const pwk_group_member *member, triangle_list slope_dependent,
                             pwk_tile_bytes *bytes)
{
    if (!self->voxels) {
        PWK_TRY(voxelize_common(self));
    }
    pwk_voxels voxels = *self->voxels;
    triangle_list all = self->common;
    if (slope_dependent.count > 0) {
        PWK_TRY(join_lists(self->common, slope_dependent, self->workspace->stages, &all));
        PWK_TRY(add_slope_dependent(self, member, slope_dependent, &voxels));
    }
    list_context own;
    make_list_context(&member->context, self->input, all, &own);
    own.context.config.volumes = self->volumes.items;
    own.context.config.volume_count = self->volumes.count;
    voxels.window.context = &own.context;
    voxels.window.tile = &own.tile;
    if (slope_dependent.count > 0) {
        PWK_TRY(pwk_box_triangles(&voxels.window, self->workspace->stages));
    }
    pwk_surface *surface;
    PWK_TRY(pwk_filter_surface(&voxels, self->workspace->stages, &surface));
    pwk_mark_volumes(surface);
    PWK_TRY(pwk_erode(surface, self->workspace->stages));
    return pwk_finish_tile(surface, self->workspace->stages, self->workspace->results, bytes);
}

static pwk_status bake_member(shared_tile *self, const pwk_group_member *member, pwk_finished_tile *made)
{
    triangle_list slope_dependent;
    PWK_TRY(classify_for_member(self, member, &slope_dependent));
    *made = (pwk_finished_tile){.place = {self->input->x, self->input->z},
                                .input = hash_input(self, &member->context, slope_dependent)};
    if (pwk_reuse_tile(&member->previous, made)) {
        return PWK_OK;
    }
    return run_stages(self, member, slope_dependent, &made->bytes);
}

pwk_status pwk_bake_group_tile(const pwk_profile_group *group, uint32_t tile, const pwk_workspace *workspace)
{
    const pwk_tile_input *input = &group->context->tiles[tile];
    shared_tile self = {group, input, workspace,
                        .common = {group->context->tile_triangles + input->first_triangle,
                                   input->ground_count, input->triangle_count}};
    if (group->gentlest) {
        PWK_TRY(split_by_slope(&self));
    }
    PWK_TRY(find_volumes(&self));
    self.hash = hash_triangles(group->context, self.common) +
                pwk_hash_volumes(self.volumes.items, self.volumes.count);
    for (uint32_t i = 0; i < group->member_count; i++) {
        pwk_arena_reset(workspace->stages);
        PWK_TRY(bake_member(&self, &group->members[i], &group->members[i].tiles[tile]));
    }
    return PWK_OK;
}
