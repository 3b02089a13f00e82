#include "bake/src/filter/probes.h"

#include "common/src/base/simd.h"

static pwk_status create_entries(pwk_arena *arena, size_t count, pwk_probe_index *index)
{
    int32_t **fields[] = {&index->xs, &index->zs, &index->lows, &index->highs};
    for (uint32_t i = 0; i < 4; i++) {
        PWK_TRY(PWK_NEW(arena, *fields[i], count + PWK_MAX_LANES));
        memset(*fields[i] + count, 0, PWK_MAX_LANES * sizeof **fields[i]);
    }
    PWK_TRY(PWK_NEW_ZEROED(arena, index->numbers, count + PWK_MAX_LANES));
    return PWK_NEW(arena, index->found, count + PWK_MAX_LANES);
}

/* Notes the block of each probe in `found`, and returns the most that one block has. */
static uint32_t count_by_block(const pwk_probe *probes, const uint32_t *chosen, uint32_t count,
                               pwk_probe_index *index)
{
    const pwk_coarse_grid grid = index->map.grid;
    uint32_t most = 0;
    int64_t tallest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const pwk_probe probe = probes[chosen ? chosen[i] : i];
        const pwk_coarse_box box = pwk_coarse_box_of(
            &grid,
            (pwk_extent){{probe.cell.x, probe.cell.z, probe.cell.x, probe.cell.z}, probe.low, probe.high});
        const uint32_t block = box.first_z * grid.width + box.first_x;
        const uint32_t in_block = ++index->firsts[block];
        index->map.blocks[block] |= pwk_slabs_of(box);
        index->found[i] = block;
        most = PWK_MAX(most, in_block);
        tallest = PWK_MAX(tallest, (int64_t)probe.high - probe.low);
    }
    index->tallest = tallest;
    return most;
}

static pwk_status sort_within_blocks(const pwk_probe *probes, uint32_t most, pwk_arena *arena,
                                     pwk_probe_index *index)
{
    uint64_t *keys;
    PWK_TRY(PWK_NEW(arena, keys, most));
    for (uint32_t block = 0; block < index->map.grid.width * index->map.grid.depth; block++) {
        uint32_t *numbers = index->numbers + index->firsts[block];
        const uint32_t count = index->firsts[block + 1] - index->firsts[block];
        for (uint32_t i = 0; i < count; i++) {
            keys[i] = pwk_key(pwk_rank_of_integer(probes[numbers[i]].low), numbers[i]);
        }
        pwk_sort_keys(keys, count);
        for (uint32_t i = 0; i < count; i++) {
            numbers[i] = pwk_key_index(keys[i]);
        }
    }
    return PWK_OK;
}

static void fill_entries(const pwk_probe *probes, uint32_t count, const pwk_probe_index *index)
{
    const pwk_probe_index to = *index;
    for (uint32_t i = 0; i < count; i++) {
        const pwk_probe probe = probes[to.numbers[i]];
        to.xs[i] = probe.cell.x - to.map.grid.extent.cells.first_x;
        to.zs[i] = probe.cell.z - to.map.grid.extent.cells.first_z;
        to.lows[i] = probe.low;
        to.highs[i] = probe.high;
    }
}

/* A counting sort by block. */
pwk_status pwk_index_probes(const pwk_window *window, const pwk_probe *probes, const uint32_t *chosen,
                            uint32_t count, pwk_arena *arena, pwk_probe_index *index)
{
    const pwk_coarse_grid grid = window->grid;
    const uint32_t block_count = grid.width * grid.depth;
    index->search = PWK_CHOOSE_KERNEL(window->context, pwk_search_probes);
    PWK_TRY(pwk_occupancy_create(&grid, arena, &index->map));
    PWK_TRY(PWK_NEW_ZEROED(arena, index->firsts, (size_t)block_count + 1));
    PWK_TRY(create_entries(arena, count, index));
    const uint32_t most = count_by_block(probes, chosen, count, index);
    uint32_t *firsts = index->firsts;
    for (uint32_t block = 0, sum = 0; block <= block_count; block++) {
        firsts[block] = sum += firsts[block];
    }
    for (uint32_t i = count; i-- > 0;) {
        index->numbers[--firsts[index->found[i]]] = chosen ? chosen[i] : i;
    }
    if (most > PWK_CROWDED_BLOCK) {
        PWK_TRY(sort_within_blocks(probes, most, arena, index));
    }
    fill_entries(probes, count, index);
    return PWK_OK;
}

pwk_status pwk_triangles_near_probes(const pwk_window *window, const pwk_probe_index *index, uint32_t count,
                                     pwk_arena *arena, pwk_indices *near)
{
    *near = (pwk_indices){0};
    PWK_TRY(PWK_RESERVE(arena, *near, count));
    near->count = pwk_select_boxes(&index->map, window->boxes, 0, count, near->items);
    return PWK_OK;
}

/* The box is asked for as a triangle with no sides to follow. */
uint32_t pwk_probes_in_box(pwk_probe_index *index, pwk_extent box)
{
    const pwk_grid_vertex min = {box.cells.first_x * PWK_SUBCELLS + 1, box.low,
                                 box.cells.first_z * PWK_SUBCELLS + 1};
    const pwk_grid_vertex max = {box.cells.last_x * PWK_SUBCELLS, box.high, box.cells.last_z * PWK_SUBCELLS};
    return pwk_probes_at_triangle(index, &(pwk_grid_triangle){{min, min, min}, min, max});
}
