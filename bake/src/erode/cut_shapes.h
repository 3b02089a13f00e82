/* Settles the shape of each cut, once all capsules are known. */
#ifndef POLYWALK_BAKE_ERODE_CUT_SHAPES_H
#define POLYWALK_BAKE_ERODE_CUT_SHAPES_H

#include "bake/src/erode/capsules.h"

/* Gives chords their bends, and removes the spans of which nothing is left or that would join two sides of a
 * shut passage. */
void pwk_shape_cuts(pwk_surface *surface, const pwk_rim_walls *walls, const pwk_wall_visits *visits);

#endif
