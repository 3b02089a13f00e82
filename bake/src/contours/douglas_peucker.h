#ifndef POLYWALK_BAKE_CONTOURS_DOUGLAS_PEUCKER_H
#define POLYWALK_BAKE_CONTOURS_DOUGLAS_PEUCKER_H

#include "bake/src/contours/polyline.h"

/* Drops the corners that a straight edge passes within the tolerance. */
void pwk_douglas_peucker(pwk_polyline *line, pwk_tolerance tolerance);

#endif
