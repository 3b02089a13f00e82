/* Jump point search (Harabor and Grastien, 2011), with the scans over bits and the pruning of intermediate
 * jump points of their "Improving Jump Point Search" (2014).
 *
 * Of all equally short ways it follows only the one that takes its diagonal steps first. With four
 * directions, steps along a column play the part of the diagonal ones. */
#include "query/grid/src/astar.h"

/* Steps after which a sweep goes back to the frontier, so that it does not scan far beyond any use. */
enum {
    LONGEST_SWEEP = 48
};

typedef struct jumper {
    pwk_frontier *frontier;
    const pwk_layer *layer;
    ptrdiff_t columns;
    pwk_cell parent;
    const uint8_t *steps; /* The parent's entry in the layer. */
    double cost;          /* Of the parent. */
} jumper;

static uint32_t straight_set(uint32_t direction)
{
    return 1u << direction % 4;
}

static uint32_t diagonal_set(uint32_t before)
{
    return 1u << (PWK_FIRST_DIAGONAL + before % 4);
}

/* ---- Which ways lead on ---- */

/* Where a wall beside the way has just ended, the way may turn round it. */
static uint32_t turns_round_walls(uint32_t arrival, uint32_t steps)
{
    const uint32_t right = straight_set(arrival + 1) | diagonal_set(arrival);
    const uint32_t left = straight_set(arrival + 3) | diagonal_set(arrival + 3);
    return (steps & diagonal_set(arrival + 1) ? 0 : right) | (steps & diagonal_set(arrival + 2) ? 0 : left);
}

/* With cutting, it may slant past the corner of a wall that is beside it, or just behind on a diagonal. */
static uint32_t cuts_past_walls(uint32_t arrival, uint32_t steps)
{
    if (arrival < PWK_FIRST_DIAGONAL) {
        return (steps & straight_set(arrival + 1) ? 0 : diagonal_set(arrival)) |
               (steps & straight_set(arrival + 3) ? 0 : diagonal_set(arrival + 3));
    }
    return (steps & straight_set(arrival + 2) ? 0 : diagonal_set(arrival + 1)) |
           (steps & straight_set(arrival + 3) ? 0 : diagonal_set(arrival + 3));
}

static uint32_t ways_on(pwk_grid_moves moves, uint32_t arrival, uint32_t steps)
{
    const uint32_t allowed = steps & (moves == PWK_MOVES_FOUR ? PWK_STRAIGHT_STEPS : PWK_ALL_STEPS);
    if (arrival == PWK_NO_ARRIVAL) {
        return allowed;
    }
    uint32_t ways = 1u << arrival;
    if (arrival >= PWK_FIRST_DIAGONAL) {
        ways |= straight_set(arrival) | straight_set(arrival + 1);
    } else if (moves == PWK_MOVES_FOUR && arrival % 2 == PWK_SOUTH) {
        ways |= straight_set(PWK_EAST) | straight_set(PWK_WEST);
    } else if (moves != PWK_MOVES_CUTTING) {
        ways |= turns_round_walls(arrival, steps);
    }
    return allowed & (moves == PWK_MOVES_CUTTING ? ways | cuts_past_walls(arrival, steps) : ways);
}

/* ---- Jumping ---- */

/* Offers the next jump point in a straight line, or the goal if that comes first. */
static inline void scan(const jumper *self, pwk_cell from, double cost, uint32_t direction)
{
    const pwk_cell goal = self->frontier->goal;
    const bool is_along_row = direction % 2 == PWK_EAST;
    const int32_t line = is_along_row ? from.row : from.column;
    const int32_t start = is_along_row ? from.column : from.row;
    const pwk_bitboard *stops = &self->layer->stops[direction];
    int32_t end = direction < PWK_WEST ? pwk_next_set_bit(stops, line, start)
                                       : pwk_previous_set_bit(stops, line, start);
    if (line == (is_along_row ? goal.row : goal.column)) {
        const int32_t wanted = is_along_row ? goal.column : goal.row;
        end = wanted > pwk_min(start, end) && wanted < pwk_max(start, end) ? wanted : end;
    }
    if (pwk_bit_at(&self->layer->open[!is_along_row], line, end)) {
        pwk_offer_cell(self->frontier, is_along_row ? (pwk_cell){end, line} : (pwk_cell){line, end},
                       cost + abs(end - start), self->parent, direction);
    }
}

/* Steps on in one direction, and scans in two others from each cell. */
static inline void sweep(const jumper *self, uint32_t direction, uint32_t one_scan, uint32_t other_scan)
{
    const ptrdiff_t stride = pwk_step_of(direction).row * self->columns + pwk_step_of(direction).column;
    const bool cuts_corners = self->layer->profile.moves == PWK_MOVES_CUTTING;
    pwk_cell cell = self->parent;
    double cost = self->cost;
    const uint8_t *steps = self->steps;
    for (int32_t taken = 1; *steps >> direction & 1; taken++) {
        cell = pwk_cell_after(cell, direction);
        cost += direction < PWK_FIRST_DIAGONAL ? 1 : PWK_DIAGONAL;
        steps += stride;
        if (taken == LONGEST_SWEEP || pwk_is_same_cell(cell, self->frontier->goal) ||
            (cuts_corners && (*steps & cuts_past_walls(direction, *steps)))) {
            pwk_offer_cell(self->frontier, cell, cost, self->parent, direction);
            return;
        }
        scan(self, cell, cost, one_scan);
        scan(self, cell, cost, other_scan);
    }
}

/* Each direction is spelled out, so that the compiler makes a loop of its own for it. */
static void jump(const jumper *self, uint32_t ways)
{
    const bool has_diagonals = self->layer->profile.moves != PWK_MOVES_FOUR;
    for (; ways; ways &= ways - 1) {
        switch (pwk_lowest_bit(ways)) {
        case PWK_EAST:
            scan(self, self->parent, self->cost, PWK_EAST);
            break;
        case PWK_WEST:
            scan(self, self->parent, self->cost, PWK_WEST);
            break;
        case PWK_SOUTH:
            has_diagonals ? scan(self, self->parent, self->cost, PWK_SOUTH)
                          : sweep(self, PWK_SOUTH, PWK_EAST, PWK_WEST);
            break;
        case PWK_NORTH:
            has_diagonals ? scan(self, self->parent, self->cost, PWK_NORTH)
                          : sweep(self, PWK_NORTH, PWK_EAST, PWK_WEST);
            break;
        case PWK_FIRST_DIAGONAL + PWK_EAST:
            sweep(self, PWK_FIRST_DIAGONAL + PWK_EAST, PWK_EAST, PWK_SOUTH);
            break;
        case PWK_FIRST_DIAGONAL + PWK_SOUTH:
            sweep(self, PWK_FIRST_DIAGONAL + PWK_SOUTH, PWK_SOUTH, PWK_WEST);
            break;
        case PWK_FIRST_DIAGONAL + PWK_WEST:
            sweep(self, PWK_FIRST_DIAGONAL + PWK_WEST, PWK_WEST, PWK_NORTH);
            break;
        default:
            sweep(self, PWK_FIRST_DIAGONAL + PWK_NORTH, PWK_NORTH, PWK_EAST);
        }
    }
}

pwk_status pwk_run_jumps(pwk_frontier *frontier, const pwk_terrain *terrain, uint32_t *budget)
{
    jumper self = {
        .frontier = frontier, .layer = terrain->layer, .columns = (ptrdiff_t)terrain->grid->map.columns};
    while (*budget > 0) {
        --*budget;
        PWK_TRY(pwk_frontier_reserve(frontier, PWK_STEP_COUNT * LONGEST_SWEEP));
        const pwk_visit *visit = pwk_take_cell(frontier, &self.parent);
        if (!visit || pwk_is_same_cell(self.parent, frontier->goal)) {
            return visit ? PWK_OK : PWK_PARTIAL;
        }
        self.cost = visit->cost;
        self.steps = &self.layer->steps[pwk_cell_index(terrain->grid, self.parent)];
        jump(&self, ways_on(self.layer->profile.moves, pwk_arrival_of(visit), *self.steps));
    }
    return PWK_OUT_OF_BUDGET;
}
