/* Spots on the ground, and straight lines over it, patch by patch (Amanatides and Woo, 1987). */
#include "query/grid/src/ground.h"

/* In cells. A line of sight that comes this near to a wall touches it. */
#define SIGHT_MARGIN 1e-9

static bool is_allowed(const pwk_terrain *terrain, pwk_cell_box cells)
{
    PWK_EACH_CELL (cell, cells) {
        if (!pwk_filter_allows_cell(terrain, cell)) {
            return false;
        }
    }
    return true;
}

bool pwk_is_ground(const pwk_terrain *terrain, const int32_t patch[2])
{
    const pwk_cell_box cells = pwk_cells_of_patch(patch);
    const pwk_bitboard *open = &terrain->layer->open[0];
    const uint64_t columns = 1u | 1u << (cells.max.column - cells.min.column);
    const uint64_t in_both_rows = pwk_bits_from(open, cells.min.row, cells.min.column) &
                                  pwk_bits_from(open, cells.max.row, cells.min.column);
    return (in_both_rows & columns) == columns && (!terrain->restricts || is_allowed(terrain, cells));
}

/* ---- Spots ---- */

static int32_t patch_holding(double margin, double place)
{
    const int32_t cell = pwk_round_down(place);
    return 2 * cell + (place > cell + 1 - margin) - (place < cell + margin);
}

pwk_spot pwk_spot_at(double margin, pwk_point point)
{
    return (pwk_spot){{point.x, point.z}, {patch_holding(margin, point.x), patch_holding(margin, point.z)}};
}

static double kept_in_patch(double margin, int32_t patch, double place)
{
    return pwk_clamp_real(place, pwk_patch_edge(margin, patch), pwk_patch_edge(margin, patch + 1));
}

pwk_spot pwk_spot_in_patch(double margin, const int32_t patch[2], pwk_point point)
{
    return (pwk_spot){{kept_in_patch(margin, patch[0], point.x), kept_in_patch(margin, patch[1], point.z)},
                      {patch[0], patch[1]}};
}

pwk_cell pwk_cell_of_spot(pwk_spot spot)
{
    return (pwk_cell){pwk_round_down(spot.at[0]), pwk_round_down(spot.at[1])};
}

/* Above the cell's id stand two bits for each axis: 0 for its middle, 1 for the seam after, 3 for that
 * before. */
pwk_polygon_id pwk_id_of_spot(const pwk_grid *grid, pwk_spot spot)
{
    const pwk_cell cell = pwk_cell_of_spot(spot);
    const uint64_t across = (uint32_t)(spot.patch[0] - 2 * cell.column) & 3;
    const uint64_t down = (uint32_t)(spot.patch[1] - 2 * cell.row) & 3;
    return (pwk_polygon_id){pwk_id_of_cell(grid, cell).value | across << 32 | down << 34};
}

pwk_status pwk_spot_of_id(const pwk_terrain *terrain, pwk_polygon_id id, pwk_point point, pwk_spot *spot)
{
    static const int32_t shifts[4] = {0, 1, 0, -1};
    pwk_cell cell;
    PWK_TRY(pwk_grid_cell_of(terrain->grid, id, &cell));
    const int32_t patch[2] = {2 * cell.column + shifts[id.value >> 32 & 3],
                              2 * cell.row + shifts[id.value >> 34 & 3]};
    *spot = pwk_spot_in_patch(terrain->layer->margin, patch, point);
    return pwk_is_ground(terrain, patch) ? PWK_OK : PWK_ERROR_STALE_ID;
}

/* ---- Lines ---- */

typedef struct line {
    double margin;
    double from[2], to[2];
    int32_t patch[2];
    double leaves[2]; /* The fraction at which it leaves the patch along each axis. */
} line;

static double edge_ahead(const line *self, int32_t axis)
{
    return pwk_patch_edge(self->margin, self->patch[axis] + (self->to[axis] > self->from[axis]));
}

static void look_ahead(line *self, int32_t axis)
{
    const double way = self->to[axis] - self->from[axis];
    self->leaves[axis] = way == 0 ? HUGE_VAL : (edge_ahead(self, axis) - self->from[axis]) / way;
}

static line line_from(double margin, pwk_spot from, pwk_point to)
{
    line self = {margin, {from.at[0], from.at[1]}, {to.x, to.z}, {from.patch[0], from.patch[1]}, {0, 0}};
    look_ahead(&self, 0);
    look_ahead(&self, 1);
    return self;
}

/* Gives the next patch, and the axis along which that lies; -1 if the line ends in this one. */
static int32_t next_patch(const line *self, int32_t patch[2])
{
    const int32_t axis = self->leaves[1] < self->leaves[0];
    patch[!axis] = self->patch[!axis];
    patch[axis] = self->patch[axis] + (self->to[axis] > self->from[axis] ? 1 : -1);
    return self->leaves[axis] < 1 ? axis : -1;
}

static void enter_patch(line *self, const int32_t patch[2], int32_t axis)
{
    self->patch[axis] = patch[axis];
    look_ahead(self, axis);
}

/* If the line only clips the corner of the patch that stops it along `axis`, takes it round by the other. */
static bool slip_round_corner(line *self, const pwk_terrain *terrain, int32_t axis)
{
    const int32_t other = !axis;
    if (self->leaves[other] >= 1) {
        return false;
    }
    const pwk_point from = {self->from[0], self->from[1]};
    const pwk_point to = {self->to[0], self->to[1]};
    const pwk_point way = pwk_point_minus(to, from);
    const double depth =
        (self->leaves[other] - self->leaves[axis]) * fabs(way.x * way.z) / pwk_distance(from, to);
    const pwk_point corner = {edge_ahead(self, 0), edge_ahead(self, 1)};
    const double rounding = pwk_rounding_at(terrain->grid, corner) + pwk_rounding_at(terrain->grid, from);
    const int32_t beyond[2] = {self->patch[0] + (way.x > 0 ? 1 : -1), self->patch[1] + (way.z > 0 ? 1 : -1)};
    int32_t beside[2];
    beside[axis] = self->patch[axis];
    beside[other] = beyond[other];
    if (depth > rounding / 2 || !pwk_is_ground(terrain, beside) || !pwk_is_ground(terrain, beyond)) {
        return false;
    }
    enter_patch(self, beside, other);
    return true;
}

static pwk_stride stride(const pwk_terrain *terrain, pwk_spot from, pwk_point target, bool may_graze)
{
    line self = line_from(terrain->layer->margin, from, target);
    int32_t patch[2];
    int32_t axis;
    while ((axis = next_patch(&self, patch)) >= 0) {
        if (pwk_is_ground(terrain, patch)) {
            enter_patch(&self, patch, axis);
        } else if (fabs(self.to[axis] - edge_ahead(&self, axis)) <= pwk_rounding_at(terrain->grid, target)) {
            self.leaves[axis] = HUGE_VAL; /* The target is on this wall, but for a rounding. */
        } else if (!may_graze || !slip_round_corner(&self, terrain, axis)) {
            break;
        }
    }
    const double fraction = axis < 0 ? 1 : PWK_MAX(self.leaves[axis], 0);
    const pwk_point end = axis < 0 ? target : pwk_point_between(pwk_point_of_spot(from), target, fraction);
    return (pwk_stride){pwk_spot_in_patch(self.margin, self.patch, end), fraction, axis};
}

pwk_stride pwk_stride_towards(const pwk_terrain *terrain, pwk_spot from, pwk_point target)
{
    return stride(terrain, from, target, false);
}

pwk_stride pwk_graze_towards(const pwk_terrain *terrain, pwk_spot from, pwk_point target)
{
    return stride(terrain, from, target, true);
}

static bool hides(const pwk_grid *grid, const int32_t patch[2])
{
    const pwk_cell_box cells = pwk_box_within(grid->box, pwk_cells_of_patch(patch));
    bool is_blocked = false;
    PWK_EACH_CELL (cell, cells) {
        is_blocked |= grid->blocked[pwk_cell_index(grid, cell)];
    }
    return is_blocked;
}

pwk_status pwk_grid_line_of_sight(const pwk_grid *grid, pwk_vec3 from, pwk_vec3 to, bool *is_clear)
{
    if (!grid || !is_clear) {
        return PWK_ERROR_ARGUMENT;
    }
    *is_clear = false;
    pwk_cell cell;
    const pwk_status ends[2] = {pwk_grid_cell_at(grid, from, &cell), pwk_grid_cell_at(grid, to, &cell)};
    if (ends[0] != PWK_OK || ends[1] != PWK_OK) {
        return PWK_MIN(PWK_MIN(ends[0], ends[1]), PWK_OK);
    }
    line self = line_from(SIGHT_MARGIN, pwk_spot_at(SIGHT_MARGIN, pwk_to_cells(grid, from, 0)),
                          pwk_to_cells(grid, to, 0));
    int32_t patch[2];
    for (int32_t axis; !hides(grid, self.patch); enter_patch(&self, patch, axis)) {
        if ((axis = next_patch(&self, patch)) < 0) {
            *is_clear = true;
            break;
        }
    }
    return PWK_OK;
}
