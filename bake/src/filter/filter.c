/* From a heightfield to a compact heightfield, by the step and headroom filters. */
#include "bake/src/filter/neighbours.h"
#include "bake/src/filter/steps.h"
#include "bake/src/filter/walkable_spans.h"

pwk_status pwk_filter_surface(const pwk_voxels *voxels, pwk_arena *arena, pwk_surface **surface)
{
    if (!voxels || !arena || !surface) {
        return PWK_ERROR_ARGUMENT;
    }
    const pwk_plan *context = voxels->window.context;
    const size_t capacity = (size_t)pwk_window_column_count(&voxels->window) + voxels->ground.overflow.count;
    pwk_step_links doubtful = {0};
    PWK_TRY(pwk_surface_create(voxels->window, capacity, arena, surface));
    PWK_TRY(PWK_CHOOSE_KERNEL(context, pwk_find_walkable_spans)(voxels, arena, *surface));
    PWK_TRY(pwk_surface_end_spans(*surface, arena));
    PWK_TRY(PWK_CHOOSE_KERNEL(context, pwk_connect_neighbours)(*surface, arena, &doubtful));
    return pwk_judge_steps(*surface, &doubtful, arena);
}
