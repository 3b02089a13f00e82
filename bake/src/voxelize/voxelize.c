/* The first stage: from the triangles of a tile to its heightfield. */
#include "bake/src/voxelize/rasterize.h"

pwk_status pwk_voxelize(const pwk_plan *plan, uint32_t tile, pwk_arena *arena, pwk_voxels **voxels)
{
    if (!plan || tile >= plan->tile_count || !arena || !voxels) {
        return PWK_ERROR_ARGUMENT;
    }
    pwk_window window = pwk_window_of(plan, &plan->tiles[tile]);
    PWK_TRY(pwk_box_triangles(&window, arena));
    PWK_TRY(pwk_heightfield_create(window, arena, voxels));
    return pwk_rasterize(*voxels, arena);
}
