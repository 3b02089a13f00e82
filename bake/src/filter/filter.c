/* From a heightfield to a compact heightfield, by the step and headroom filters. */
#include "bake/src/filter/neighbours.h"
#include "bake/src/filter/steps.h"
#include "bake/src/filter/walkable_spans.h"

static size_t count_ground_spans(const pwk_voxels *voxels)
{
    const int32_t *lows = voxels->ground.lows;
    uint32_t count = 0;
    for (size_t column = 0, end = pwk_window_column_count(&voxels->window); column < end; column++) {
        count += lows[column] != PWK_NO_SPAN;
    }
    return (size_t)count + voxels->ground.overflow.count;
}

/* The voxels may lie in the arena's scratch, which is emptied as soon as they have been read. */
pwk_status pwk_filter_surface(const pwk_voxels *voxels, pwk_arena *arena, pwk_surface **surface)
{
    if (!voxels || !arena || !surface) {
        return PWK_ERROR_ARGUMENT;
    }
    const pwk_plan *context = voxels->window.context;
    pwk_arena *scratch = pwk_arena_scratch(arena);
    pwk_step_links doubtful = {0};
    PWK_TRY(pwk_surface_create(voxels->window, count_ground_spans(voxels), arena, surface));
    PWK_TRY(PWK_CHOOSE_KERNEL(context, pwk_find_walkable_spans)(voxels, arena, *surface));
    pwk_arena_reset(scratch);
    PWK_TRY(pwk_surface_end_spans(*surface, arena));
    PWK_TRY(PWK_CHOOSE_KERNEL(context, pwk_connect_neighbours)(*surface, arena, &doubtful));
    PWK_TRY(pwk_judge_steps(*surface, &doubtful, arena));
    pwk_arena_reset(scratch);
    return PWK_OK;
}
