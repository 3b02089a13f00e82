#include "bake/src/filter/probes.h"

enum {
    CROWDED = 16, /* Probes in a cell, beyond which a binary search pays. Only many storeys make so many. */
    NARROW = 4    /* Cells in a row, up to which it does not pay to follow a triangle's edges. */
};

static inline uint32_t slot_of(const pwk_probe_index *index, int32_t x, int32_t z)
{
    const pwk_rectangle cells = index->map.extent.cells;
    return (uint32_t)((z - cells.first_z) * (cells.last_x - cells.first_x + 1) + x - cells.first_x);
}

/* ---- Building ---- */

static inline pwk_extent extent_of(const pwk_probe *probe)
{
    return (pwk_extent){
        {probe->cell.x, probe->cell.z, probe->cell.x, probe->cell.z}, probe->low, probe->high};
}

static pwk_status map_probes(const pwk_probe *probes, const uint32_t *chosen, uint32_t count,
                             pwk_arena *arena, pwk_probe_index *index)
{
    pwk_extent extent = pwk_no_extent();
    *index = (pwk_probe_index){0};
    for (uint32_t i = 0; i < count; i++) {
        const pwk_probe *probe = &probes[chosen ? chosen[i] : i];
        extent = pwk_extent_union(extent, extent_of(probe));
        index->tallest = PWK_MAX(index->tallest, (int64_t)probe->high - probe->low);
    }
    extent.high = pwk_max(extent.high, extent.low);
    PWK_TRY(pwk_occupancy_create(extent, arena, &index->map));
    for (uint32_t i = 0; i < count; i++) {
        const pwk_occupied added = pwk_occupied_by(&index->map, extent_of(&probes[chosen ? chosen[i] : i]));
        index->map.blocks[added.blocks.first_z * index->map.width + added.blocks.first_x] |= added.slabs;
    }
    return PWK_OK;
}

static pwk_status sort_crowded_cells(const pwk_probe *probes, uint32_t most, pwk_arena *arena,
                                     pwk_probe_index *index)
{
    uint64_t *keys;
    PWK_TRY(PWK_NEW(arena, keys, most));
    for (uint32_t slot = 0; slot < pwk_rectangle_area(index->map.extent.cells); slot++) {
        pwk_probe_entry *entries = index->entries + index->firsts[slot];
        const uint32_t count = index->firsts[slot + 1] - index->firsts[slot];
        for (uint32_t i = 0; i < count; i++) {
            keys[i] = pwk_key(pwk_rank_of_integer(entries[i].low), entries[i].probe);
        }
        pwk_sort_keys(keys, count);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t probe = pwk_key_index(keys[i]);
            entries[i] = (pwk_probe_entry){probes[probe].low, probes[probe].high, probe};
        }
    }
    return PWK_OK;
}

/* A counting sort by cell. */
pwk_status pwk_index_probes(const pwk_probe *probes, const uint32_t *chosen, uint32_t count, pwk_arena *arena,
                            pwk_probe_index *index)
{
    PWK_TRY(map_probes(probes, chosen, count, arena, index));
    const uint32_t slot_count = (uint32_t)pwk_rectangle_area(index->map.extent.cells);
    PWK_TRY(PWK_NEW_ZEROED(arena, index->firsts, (size_t)slot_count + 1));
    PWK_TRY(PWK_NEW(arena, index->entries, count));
    PWK_TRY(PWK_NEW(arena, index->found, (size_t)count + 1));
    uint32_t *firsts = index->firsts;
    uint32_t most = 0;
    for (uint32_t i = 0; i < count; i++) {
        const pwk_grid_cell cell = probes[chosen ? chosen[i] : i].cell;
        const uint32_t in_cell = ++firsts[slot_of(index, cell.x, cell.z)];
        most = PWK_MAX(most, in_cell);
    }
    for (uint32_t slot = 0, sum = 0; slot <= slot_count; slot++) {
        firsts[slot] = sum += firsts[slot];
    }
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t number = chosen ? chosen[i] : i;
        const pwk_probe probe = probes[number];
        index->entries[--firsts[slot_of(index, probe.cell.x, probe.cell.z)]] =
            (pwk_probe_entry){probe.low, probe.high, number};
    }
    if (most > CROWDED) {
        PWK_TRY(sort_crowded_cells(probes, most, arena, index));
    }
    return PWK_OK;
}

/* ---- Searching ---- */

typedef struct search {
    const pwk_probe_index *index;
    int32_t low, high;
    uint32_t count;
} search;

static inline void collect(search *self, uint32_t first, uint32_t end)
{
    const pwk_probe_entry *entries = self->index->entries;
    uint32_t *found = self->index->found;
    uint32_t count = self->count;
    for (uint32_t i = first; i < end; i++) {
        found[count] = entries[i].probe;
        count += (uint32_t)((entries[i].low <= self->high) & (entries[i].high >= self->low));
    }
    self->count = count;
}

static uint32_t first_entry_from(const pwk_probe_index *index, uint32_t slot, int64_t low)
{
    uint32_t first = index->firsts[slot];
    for (uint32_t end = index->firsts[slot + 1]; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        first = index->entries[middle].low < low ? middle + 1 : first;
        end = first > middle ? end : middle;
    }
    return first;
}

static inline void search_row(search *self, int32_t first_x, int32_t last_x, int32_t z)
{
    const pwk_probe_index *index = self->index;
    const uint32_t first = slot_of(index, first_x, z);
    const uint32_t end = slot_of(index, last_x, z) + 1;
    if (index->firsts[end] - index->firsts[first] <= CROWDED * (end - first)) {
        collect(self, index->firsts[first], index->firsts[end]);
        return;
    }
    for (uint32_t slot = first; slot < end; slot++) {
        collect(self, first_entry_from(index, slot, self->low - index->tallest),
                first_entry_from(index, slot, (int64_t)self->high + 1));
    }
}

static inline pwk_rectangle cells_to_search(const pwk_probe_index *index, pwk_extent box)
{
    const pwk_rectangle cells = pwk_rectangle_overlap(box.cells, index->map.extent.cells);
    const bool misses = (box.low > index->map.extent.high) | (box.high < index->map.extent.low) |
                        pwk_rectangle_is_empty(cells);
    return misses ? pwk_no_rectangle() : cells;
}

uint32_t pwk_probes_in_box(pwk_probe_index *index, pwk_extent box)
{
    const pwk_rectangle cells = cells_to_search(index, box);
    search self = {index, box.low, box.high, 0};
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        search_row(&self, cells.first_x, cells.last_x, z);
    }
    return self.count;
}

/* A triangle's edges, by which its rows can be narrowed. Within the row z, it lies east of x = start + slope
 * * z for the edges on its west, and likewise for those on its east. An edge that is on neither side has an
 * infinite start. */
typedef struct row_limits {
    double west[3], east[3], slopes[3];
} row_limits;

static inline row_limits limits_of(const pwk_grid_triangle *triangle)
{
    const int64_t turn = pwk_grid_triangle_normal(triangle).y;
    row_limits limits;
    for (uint32_t i = 0; i < 3; i++) {
        const pwk_point a = pwk_vertex_in_cells(triangle->corners[i]);
        const pwk_point b = pwk_vertex_in_cells(triangle->corners[i == 2 ? 0 : i + 1]);
        const double slope = a.z == b.z ? 0 : (b.x - a.x) / (b.z - a.z);
        const double middle = a.x + slope * (0.5 - a.z);
        const double spread = fabs(slope) / 2 + 0.01;
        const double side = (b.z - a.z) * (double)turn;
        limits.west[i] = a.z != b.z && side >= 0 ? middle - spread : -HUGE_VAL;
        limits.east[i] = a.z != b.z && side <= 0 ? middle + spread : HUGE_VAL;
        limits.slopes[i] = slope;
    }
    return limits;
}

uint32_t pwk_probes_in_rows(pwk_probe_index *index, const pwk_grid_triangle *triangle)
{
    const pwk_extent box = pwk_triangle_extent(triangle);
    const pwk_rectangle cells = cells_to_search(index, box);
    if (pwk_rectangle_is_empty(cells)) {
        return 0;
    }
    if (cells.last_x - cells.first_x < NARROW || cells.last_z - cells.first_z < NARROW) {
        return pwk_probes_in_box(index, box);
    }
    const row_limits limits = limits_of(triangle);
    search self = {index, box.low, box.high, 0};
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        double west = cells.first_x;
        double east = cells.last_x + 1 - PWK_GRAZE;
        for (uint32_t i = 0; i < 3; i++) {
            west = PWK_MAX(west, limits.west[i] + limits.slopes[i] * z);
            east = PWK_MIN(east, limits.east[i] + limits.slopes[i] * z);
        }
        if (west <= east) {
            search_row(&self, pwk_round_down(west), pwk_round_down(east), z);
        }
    }
    return self.count;
}
