/* Rolling hills with lakes and trees: uneven ground, where height detail does most of the work. */
#include "data/generator/levels.h"
#include "data/generator/numbers.h"

#include <math.h>

#define CELL_SIZE 2.5
#define WATER_LEVEL (-2.5)

enum {
    CELLS_TO_SIDE = 44
};

static pwk_level_point grid_point(int column, int row)
{
    const plan_point place = {column * CELL_SIZE, row * CELL_SIZE};
    const double height = 7 * bumps(place, 31) + 1.6 * bumps(place, 11);
    return (pwk_level_point){place.x, fmax(height, WATER_LEVEL), place.z};
}

static void add_ground(level_model *model, pwk_level_point a, pwk_level_point b, pwk_level_point c)
{
    const bool flooded = fmax(fmax(a.y, b.y), c.y) == WATER_LEVEL;
    add_face(model, flooded ? PWK_AREA_WATER : PWK_AREA_GRASS, (pwk_level_point[]){a, b, c}, 3);
}

void build_hills(level_model *model)
{
    begin_part(model, "ground");
    for (int row = 0; row < CELLS_TO_SIDE; row++) {
        for (int column = 0; column < CELLS_TO_SIDE; column++) {
            const pwk_level_point first = grid_point(column, row);
            const pwk_level_point opposite = grid_point(column + 1, row + 1);
            add_ground(model, first, grid_point(column, row + 1), opposite);
            add_ground(model, first, opposite, grid_point(column + 1, row));
        }
    }
    begin_part(model, "trees");
    for (int row = 1; row < CELLS_TO_SIDE; row++) {
        for (int column = 1; column < CELLS_TO_SIDE; column++) {
            const pwk_level_point foot = grid_point(column, row);
            if (foot.y > 0 && chance(-column, row) < 0.05) {
                add_tree(model, (plan_point){foot.x, foot.z}, foot.y);
            }
        }
    }
}
