/* Chooses the origin that keeps a distant level's floats precise. */
#ifndef POLYWALK_IO_OBJ_ORIGIN_H
#define POLYWALK_IO_OBJ_ORIGIN_H

#include <polywalk/geometry.h>

#include <stddef.h>

/* Points that need not all be in memory. */
typedef struct pwk_point_list {
    size_t count;
    /* The points from `first` on, as far as they lie together. */
    const pwk_level_point *(*run)(void *user, size_t first, size_t *length);
    void *user;
} pwk_point_list;

/* The result does not depend on the order of the points. */
pwk_level_point pwk_choose_origin(pwk_point_list points, double scale);

#endif
