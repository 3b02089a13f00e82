#include "query/grid/src/frontier.h"

pwk_status pwk_frontier_create(pwk_arena *arena, size_t capacity, pwk_grid_moves moves, pwk_frontier *self)
{
    *self = (pwk_frontier){
        .arena = arena, .capacity = capacity, .surplus = moves == PWK_MOVES_FOUR ? 1 : PWK_DIAGONAL - 1};
    return PWK_NEW_ZEROED(arena, self->visits, capacity);
}

pwk_status pwk_frontier_begin(pwk_frontier *self, pwk_cell_box box, pwk_cell start, pwk_cell goal,
                              double least_weight)
{
    if (self->stamp >= UINT32_MAX - 3) {
        memset(self->visits, 0, self->capacity * sizeof *self->visits);
        self->stamp = 0;
    }
    self->stamp += 2;
    self->box = box;
    self->stride = box.max.column - box.min.column + 1;
    self->goal = goal;
    self->least_weight = least_weight;
    self->heap.count = self->ties.count = 0;
    self->tie_limit = 0;
    PWK_TRY(pwk_frontier_reserve(self, 1));
    pwk_offer_cell(self, start, 0, start, PWK_NO_ARRIVAL);
    return PWK_OK;
}
