/* Chooses the origin that keeps a distant level's floats precise. */
#ifndef POLYWALK_IO_OBJ_ORIGIN_H
#define POLYWALK_IO_OBJ_ORIGIN_H

#include <polywalk/geometry.h>

#include <stddef.h>

/* The result does not depend on the order of the points. */
pwk_level_point pwk_choose_origin(const pwk_level_point *points, size_t count, double scale);

#endif
