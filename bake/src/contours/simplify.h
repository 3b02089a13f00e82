/* Contour simplification. */
#ifndef POLYWALK_BAKE_CONTOURS_SIMPLIFY_H
#define POLYWALK_BAKE_CONTOURS_SIMPLIFY_H

#include "bake/src/contours/trace.h"

/* Chooses and places the corners among the raw edges. */
pwk_status pwk_simplify_contours(pwk_raw_contours *raw, pwk_arena *arena);

#endif
