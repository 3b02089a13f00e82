/* Compiled once for each instruction set. */
#include "bake/src/filter/probe_search.h"

#include "common/src/base/simd.h"

/* Cells beside a triangle within which a cell counts as touched. It covers the rounding of floats. */
#define SLACK 0.02

/* The cells that reach the inner side of a triangle's edge have x * across + z * down > least. They count
 * from the corner of the index. */
typedef struct half_plane {
    pwk_floats across, down, least;
} half_plane;

typedef struct search {
    pwk_ints first_x, first_z, last_x, last_z, low, high;
    half_plane sides[3];
    const pwk_probe_index *index;
    uint32_t count;
} search;

/* An upright triangle has edges that run both ways along one line, so either side will do as the inner. */
static inline half_plane side_of(pwk_point a, pwk_point b, double sign)
{
    const pwk_point inward = {(b.z - a.z) * sign, (a.x - b.x) * sign};
    const double spread = (fabs(inward.x) + fabs(inward.z)) * (0.5 + SLACK) + 1e-6;
    return (half_plane){pwk_floats_all((float)inward.x), pwk_floats_all((float)inward.z),
                        pwk_floats_all((float)(pwk_dot(inward, (pwk_point){a.x - 0.5, a.z - 0.5}) - spread))};
}

static inline void find_sides(search *self, const pwk_grid_triangle *triangle)
{
    const pwk_rectangle all = self->index->map.grid.extent.cells;
    const double sign = pwk_grid_triangle_normal(triangle).y < 0 ? -1 : 1;
    pwk_point at[3];
    for (uint32_t i = 0; i < 3; i++) {
        at[i] =
            pwk_point_minus(pwk_vertex_in_cells(triangle->corners[i]), (pwk_point){all.first_x, all.first_z});
    }
    for (uint32_t i = 0; i < 3; i++) {
        self->sides[i] = side_of(at[i], at[i == 2 ? 0 : i + 1], sign);
    }
}

static inline pwk_mask is_outside_sides(const search *self, pwk_ints x, pwk_ints z, pwk_mask is_outside)
{
    for (uint32_t i = 0; i < 3; i++) {
        const half_plane side = self->sides[i];
        const pwk_floats reach = pwk_floats_add(pwk_floats_multiply(pwk_ints_to_floats(x), side.across),
                                                pwk_floats_multiply(pwk_ints_to_floats(z), side.down));
        is_outside = pwk_mask_or(is_outside, pwk_floats_greater(side.least, reach));
    }
    return is_outside;
}

static inline pwk_mask is_beyond(pwk_ints low, pwk_ints high, pwk_ints first, pwk_ints last)
{
    return pwk_mask_or(pwk_ints_greater(low, last), pwk_ints_greater(first, high));
}

static inline void collect(search *self, uint32_t first, uint32_t end, bool with_sides)
{
    const pwk_probe_index *index = self->index;
    for (; first < end; first += PWK_LANES) {
        const pwk_ints x = pwk_ints_load(index->xs + first);
        const pwk_ints z = pwk_ints_load(index->zs + first);
        pwk_mask misses = pwk_mask_or(pwk_mask_or(is_beyond(x, x, self->first_x, self->last_x),
                                                  is_beyond(z, z, self->first_z, self->last_z)),
                                      is_beyond(pwk_ints_load(index->lows + first),
                                                pwk_ints_load(index->highs + first), self->low, self->high));
        misses = with_sides ? is_outside_sides(self, x, z, misses) : misses;
        const pwk_mask is_entry =
            pwk_ints_greater(pwk_ints_all((int32_t)(end - first)), pwk_ints_counting_from(0));
        const uint32_t hits = pwk_mask_bits(pwk_mask_unless(is_entry, misses));
        uint32_t *found = index->found;
        const uint32_t *numbers = index->numbers + first;
        size_t count = self->count;
        for (uint32_t lane = 0; lane < PWK_LANES; lane++) {
            found[count] = numbers[lane];
            count += hits >> lane & 1;
        }
        self->count = (uint32_t)count;
    }
}

static uint32_t first_entry_from(const pwk_probe_index *index, uint32_t block, int64_t low)
{
    uint32_t first = index->firsts[block];
    for (uint32_t end = index->firsts[block + 1]; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        first = index->lows[middle] < low ? middle + 1 : first;
        end = first > middle ? end : middle;
    }
    return first;
}

static inline void search_blocks(search *self, pwk_extent box, bool with_sides)
{
    const pwk_probe_index *index = self->index;
    const pwk_coarse_box blocks = pwk_coarse_box_of(&index->map.grid, box);
    for (uint32_t z = blocks.first_z; z <= blocks.last_z; z++) {
        const uint32_t first = z * index->map.grid.width + blocks.first_x;
        const uint32_t end = z * index->map.grid.width + blocks.last_x + 1;
        if (index->firsts[end] - index->firsts[first] <= PWK_CROWDED_BLOCK * (end - first)) {
            collect(self, index->firsts[first], index->firsts[end], with_sides);
            continue;
        }
        for (uint32_t block = first; block < end; block++) {
            collect(self, first_entry_from(index, block, box.low - index->tallest),
                    first_entry_from(index, block, (int64_t)box.high + 1), with_sides);
        }
    }
}

uint32_t PWK_KERNEL(pwk_search_probes)(pwk_probe_index *index, const pwk_grid_triangle *triangle)
{
    const pwk_rectangle all = index->map.grid.extent.cells;
    const pwk_extent box = pwk_triangle_extent(triangle);
    search self;
    self.index = index;
    self.first_x = pwk_ints_all(box.cells.first_x - all.first_x);
    self.first_z = pwk_ints_all(box.cells.first_z - all.first_z);
    self.last_x = pwk_ints_all(box.cells.last_x - all.first_x);
    self.last_z = pwk_ints_all(box.cells.last_z - all.first_z);
    self.low = pwk_ints_all(box.low);
    self.high = pwk_ints_all(box.high);
    self.count = 0;
    /* Following the edges does not pay in a narrow box. */
    if (pwk_min(box.cells.last_x - box.cells.first_x, box.cells.last_z - box.cells.first_z) < 3) {
        search_blocks(&self, box, false);
    } else {
        find_sides(&self, triangle);
        search_blocks(&self, box, true);
    }
    return self.count;
}
