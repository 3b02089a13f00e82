/* Compiled once for each instruction set. All is measured from the rim's edge, as in edge_frame.h, so every
 * tile ranks alike. Floats are enough to choose a side, whose place is then worked out in doubles. */
#include "bake/src/erode/contact_ranks.h"

enum {
    DEPTH_RANKS = 1024, /* In a cell. */
    WIDTH_BITS = 8
};

/* Cells, and height units above the probe's lowest. */
typedef struct corner {
    pwk_floats ahead, along, y;
} corner;

typedef struct pairs {
    corner corners[3];
    pwk_floats height; /* Of the probe. */
    pwk_floats nearest;
    pwk_mask is_back;
} pairs;

/* The part of a side that is straight ahead of the edge, or behind it. */
typedef struct stretch {
    corner first, last;
    pwk_mask is_missing;
} stretch;

static inline pwk_floats difference(pwk_floats a, pwk_floats b)
{
    return pwk_ints_to_floats(pwk_ints_subtract(pwk_floats_bits(a), pwk_floats_bits(b)));
}

static inline pwk_floats dot(pwk_floats ax, pwk_floats az, pwk_floats bx, pwk_floats bz)
{
    return pwk_floats_add(pwk_floats_multiply(ax, bx), pwk_floats_multiply(az, bz));
}

static inline pwk_floats clamp(pwk_floats value, pwk_floats low, pwk_floats high)
{
    return pwk_floats_min(pwk_floats_max(value, low), high);
}

static inline pairs load_pairs(const pwk_pair_batch *batch, uint32_t first)
{
    const void *rests[PWK_LANES];
    for (uint32_t lane = 0; lane < PWK_LANES; lane++) {
        rests[lane] = &((const pwk_ranked_triangle *)batch->triangles[first + lane])->rest;
    }
    pwk_floats edge[8];
    pwk_floats plan[8];
    pwk_floats rest[8];
    pwk_floats_transpose(batch->edges + first, edge);
    pwk_floats_transpose(batch->triangles + first, plan);
    pwk_floats_transpose(rests, rest);
    const pwk_floats ahead_x = pwk_floats_multiply(edge[2], pwk_floats_all(1.0f / PWK_SUBCELLS));
    const pwk_floats ahead_z = pwk_floats_multiply(edge[3], pwk_floats_all(1.0f / PWK_SUBCELLS));
    const pwk_floats along_z = pwk_floats_subtract(pwk_floats_all(0), ahead_x);
    pairs loaded = {.height = difference(edge[5], edge[4]),
                    .nearest = edge[6],
                    .is_back =
                        pwk_floats_greater(dot(ahead_x, ahead_z, plan[6], plan[7]), pwk_floats_all(0))};
    for (uint32_t i = 0; i < 3; i++) {
        const pwk_floats x = difference(plan[i], edge[0]);
        const pwk_floats z = difference(plan[3 + i], edge[1]);
        loaded.corners[i] =
            (corner){dot(ahead_x, ahead_z, x, z), dot(ahead_z, along_z, x, z), difference(rest[i], edge[4])};
    }
    return loaded;
}

/* Moves one end of a side along it, by a share of the way from `a` to `b`. */
static inline corner moved(corner end, corner a, corner b, pwk_floats share)
{
    return (corner){
        pwk_floats_add(end.ahead, pwk_floats_multiply(pwk_floats_subtract(b.ahead, a.ahead), share)),
        pwk_floats_add(end.along, pwk_floats_multiply(pwk_floats_subtract(b.along, a.along), share)),
        pwk_floats_add(end.y, pwk_floats_multiply(pwk_floats_subtract(b.y, a.y), share))};
}

/* The part of a side within which a measure, given for both ends, is from `low` to `high`. */
static inline stretch clip(corner a, corner b, pwk_floats at_a, pwk_floats at_b, pwk_floats low,
                           pwk_floats high)
{
    const pwk_floats gain = pwk_floats_subtract(at_b, at_a);
    const pwk_mask changes = pwk_mask_or(pwk_floats_greater(at_a, at_b), pwk_floats_greater(at_b, at_a));
    const pwk_floats per_unit =
        pwk_floats_divide(pwk_floats_all(1), pwk_floats_select(changes, gain, pwk_floats_all(1)));
    return (stretch){
        moved(a, a, b, pwk_floats_multiply(pwk_floats_subtract(clamp(at_a, low, high), at_a), per_unit)),
        moved(b, a, b, pwk_floats_multiply(pwk_floats_subtract(clamp(at_b, low, high), at_b), per_unit)),
        pwk_mask_or(pwk_floats_greater(low, pwk_floats_max(at_a, at_b)),
                    pwk_floats_greater(pwk_floats_min(at_a, at_b), high))};
}

static inline stretch before_edge(corner a, corner b, float slack)
{
    return clip(a, b, a.along, b.along, pwk_floats_all(-slack), pwk_floats_all(1 + slack));
}

static inline pwk_floats spread(pwk_floats a, pwk_floats b)
{
    return pwk_floats_subtract(pwk_floats_max(a, b), pwk_floats_min(a, b));
}

/* Of the sides that meet in the nearest corner, the outermost runs farthest along the edge and least away. */
static inline pwk_ints rank_of(const stretch *part, pwk_floats depth, pwk_mask is_missing, int32_t side)
{
    const pwk_floats one = pwk_floats_all(1);
    const pwk_floats width =
        pwk_floats_divide(spread(part->first.along, part->last.along),
                          pwk_floats_add(one, spread(part->first.ahead, part->last.ahead)));
    const pwk_floats by_depth = pwk_floats_multiply(
        pwk_floats_add(clamp(depth, pwk_floats_all(-1), one), one), pwk_floats_all(DEPTH_RANKS));
    const pwk_floats by_width = pwk_floats_multiply(pwk_floats_subtract(one, pwk_floats_min(width, one)),
                                                    pwk_floats_all((1 << WIDTH_BITS) - 1));
    const pwk_ints both = pwk_ints_add(
        pwk_ints_shift_left(pwk_floats_truncate(pwk_floats_add(by_depth, pwk_floats_all(0.5f))), WIDTH_BITS),
        pwk_floats_truncate(by_width));
    return pwk_ints_select(is_missing, pwk_ints_all(PWK_NO_RANK),
                           pwk_ints_add(pwk_ints_shift_left(both, PWK_SIDE_BITS + 1), pwk_ints_all(side)));
}

/* ---- Walls ---- */

/* A wall that lies on a border between cells fills one of them, so sides just beside the strip count. */
static inline pwk_ints rank_obstacle(const pairs *self, stretch side, int32_t number)
{
    const stretch part = before_edge(side.first, side.last, (float)PWK_GRAZE);
    const pwk_floats depth = pwk_floats_min(part.first.ahead, part.last.ahead);
    const pwk_mask is_out_of_reach =
        pwk_mask_or(pwk_floats_greater(depth, pwk_floats_all(1 + (float)PWK_GRAZE)),
                    pwk_floats_greater(self->nearest, pwk_floats_max(part.first.ahead, part.last.ahead)));
    return rank_of(&part, pwk_floats_max(depth, self->nearest),
                   pwk_mask_or(pwk_mask_or(side.is_missing, part.is_missing), is_out_of_reach), number);
}

static inline corner choose(pwk_mask mask, corner if_set, corner if_clear)
{
    return (corner){pwk_floats_select(mask, if_set.ahead, if_clear.ahead),
                    pwk_floats_select(mask, if_set.along, if_clear.along), if_clear.y};
}

/* Where a height cuts the triangle: from the side that leaves the probe there to the one that comes back. */
static inline stretch cut_across(const stretch sides[3], const pwk_mask is_beyond[3])
{
    const pwk_mask leaves[2] = {pwk_mask_unless(is_beyond[1], is_beyond[0]),
                                pwk_mask_unless(is_beyond[2], is_beyond[1])};
    const pwk_mask returns[2] = {pwk_mask_unless(is_beyond[0], is_beyond[1]),
                                 pwk_mask_unless(is_beyond[1], is_beyond[2])};
    const pwk_mask is_cut =
        pwk_mask_or(pwk_mask_or(leaves[0], leaves[1]), pwk_mask_or(returns[0], returns[1]));
    return (stretch){choose(leaves[0], sides[0].last, choose(leaves[1], sides[1].last, sides[2].last)),
                     choose(returns[0], sides[0].first, choose(returns[1], sides[1].first, sides[2].first)),
                     pwk_mask_unless(pwk_ints_equal(pwk_ints_all(0), pwk_ints_all(0)), is_cut)};
}

static inline pwk_ints rank_wall(const pairs *self)
{
    stretch sides[3];
    pwk_mask is_below[3];
    pwk_mask is_above[3];
    pwk_ints best = pwk_ints_all(PWK_NO_RANK);
    for (int32_t i = 0; i < 3; i++) {
        const corner a = self->corners[i];
        const corner b = self->corners[i == 2 ? 0 : i + 1];
        sides[i] = clip(a, b, a.y, b.y, pwk_floats_all(0), self->height);
        is_below[i] = pwk_floats_greater(pwk_floats_all(0), a.y);
        is_above[i] = pwk_floats_greater(a.y, self->height);
        best = pwk_ints_min(best, rank_obstacle(self, sides[i], i));
    }
    best = pwk_ints_min(best, rank_obstacle(self, cut_across(sides, is_below), PWK_SIDE_BELOW));
    best = pwk_ints_min(best, rank_obstacle(self, cut_across(sides, is_above), PWK_SIDE_ABOVE));
    return pwk_ints_or(best,
                       pwk_ints_select(self->is_back, pwk_ints_all(1 << PWK_SIDE_BITS), pwk_ints_all(0)));
}

void PWK_KERNEL(pwk_rank_walls)(pwk_pair_batch *batch)
{
    for (uint32_t first = 0; first < batch->count; first += PWK_LANES) {
        const pairs loaded = load_pairs(batch, first);
        pwk_ints_store(batch->ranks + first, rank_wall(&loaded));
    }
}

/* ---- Ledges ---- */

/* Ground that ends on a border covers only one cell, so sides along the strip's own do not count. */
static inline pwk_ints rank_ground(const pairs *self, int32_t side)
{
    const stretch part =
        before_edge(self->corners[side], self->corners[side == 2 ? 0 : side + 1], -(float)PWK_GRAZE);
    const pwk_floats depth =
        pwk_floats_subtract(pwk_floats_all(0), pwk_floats_max(part.first.ahead, part.last.ahead));
    const pwk_floats y =
        pwk_floats_select(pwk_floats_greater(part.first.ahead, part.last.ahead), part.first.y, part.last.y);
    const pwk_mask is_out_of_cell =
        pwk_mask_or(pwk_floats_greater(pwk_floats_all(-2 * (float)PWK_GRAZE), depth),
                    pwk_floats_greater(depth, pwk_floats_all(1)));
    const pwk_mask is_other_storey =
        pwk_mask_or(pwk_floats_greater(pwk_floats_all(0), y), pwk_floats_greater(y, self->height));
    return rank_of(&part, depth, pwk_mask_or(part.is_missing, pwk_mask_or(is_out_of_cell, is_other_storey)),
                   side);
}

void PWK_KERNEL(pwk_rank_ledges)(pwk_pair_batch *batch)
{
    for (uint32_t first = 0; first < batch->count; first += PWK_LANES) {
        const pairs loaded = load_pairs(batch, first);
        pwk_ints_store(batch->ranks + first,
                       pwk_ints_min(rank_ground(&loaded, 0),
                                    pwk_ints_min(rank_ground(&loaded, 1), rank_ground(&loaded, 2))));
    }
}
