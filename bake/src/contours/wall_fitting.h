/* Simplifies the curves in a wall's contour, always away from the wall. */
#ifndef POLYWALK_BAKE_CONTOURS_WALL_FITTING_H
#define POLYWALK_BAKE_CONTOURS_WALL_FITTING_H

#include "bake/src/contours/leeway.h"

/* The polyline has no corners that are in line. A loop ends where it starts, and that corner may move too. */
void pwk_fit_wall(const pwk_leeway *leeway, pwk_polyline *line, bool is_loop);

#endif
