/* A* (Hart, Nilsson and Raphael, 1968). A step costs its length times the mean of its two cells' weights. */
#include "query/grid/src/astar.h"

static uint32_t filtered_steps(const pwk_terrain *terrain, pwk_cell cell)
{
    uint32_t open = 0;
    for (uint32_t direction = 0; direction < PWK_STEP_COUNT; direction++) {
        open |= (uint32_t)pwk_can_stand(terrain, pwk_cell_after(cell, direction)) << direction;
    }
    return pwk_steps_among(open, terrain->layer->profile.moves == PWK_MOVES_CUTTING);
}

/* For each arrival, the steps that do not lead back to the parent or a cell straight beside it. Where all
 * cells weigh the same, the parent has offered those more cheaply. */
static const uint8_t ONWARD_STEPS[PWK_STEP_COUNT + 1] = {0x9B, 0x37, 0x6E, 0xCD, 0xB3,
                                                         0x76, 0xEC, 0xD9, 0xFF};

static void offer_neighbours(pwk_frontier *frontier, pwk_terrain *terrain, pwk_cell cell,
                             const pwk_visit *visit)
{
    const pwk_layer *layer = terrain->layer;
    const double cost = visit->cost;
    uint32_t steps = terrain->restricts ? filtered_steps(terrain, cell)
                                        : layer->steps[pwk_cell_index(terrain->grid, cell)];
    steps &= pwk_steps_within(frontier->box, cell);
    steps &= layer->profile.moves == PWK_MOVES_FOUR ? PWK_STRAIGHT_STEPS : PWK_ALL_STEPS;
    steps &= terrain->is_uniform ? ONWARD_STEPS[pwk_arrival_of(visit)] : PWK_ALL_STEPS;
    const double weight = pwk_weight_at(terrain, cell);
    for (; steps; steps &= steps - 1) {
        const uint32_t direction = pwk_lowest_bit(steps);
        const pwk_cell next = pwk_cell_after(cell, direction);
        static const double half_lengths[2] = {0.5, PWK_DIAGONAL / 2};
        const double step =
            half_lengths[direction / PWK_FIRST_DIAGONAL] * (weight + pwk_weight_at(terrain, next));
        pwk_offer_cell(frontier, next, cost + step, cell, direction);
    }
}

static void note_closest(pwk_closest *closest, pwk_cell cell)
{
    const double distance_squared = pwk_distance_squared(closest->point, pwk_middle_of(cell));
    if (distance_squared < closest->distance_squared) {
        closest->cell = cell;
        closest->distance_squared = distance_squared;
    }
}

pwk_status pwk_run_astar(pwk_frontier *frontier, pwk_terrain *terrain, pwk_closest *closest, uint32_t *budget)
{
    while (*budget > 0) {
        --*budget;
        PWK_TRY(pwk_frontier_reserve(frontier, PWK_STEP_COUNT));
        pwk_cell cell;
        const pwk_visit *visit = pwk_take_cell(frontier, &cell);
        if (!visit || pwk_is_same_cell(cell, frontier->goal)) {
            return visit ? PWK_OK : PWK_PARTIAL;
        }
        if (closest) {
            note_closest(closest, cell);
        }
        offer_neighbours(frontier, terrain, cell, visit);
    }
    return PWK_OUT_OF_BUDGET;
}
