/* Points, and how they relate to the coordinates of the level they came from.
 *
 * The libraries work in *mesh space*: floats, Y up, right-handed, in world units, near zero.
 * "In plan" means seen from above, with Y left out. */
#ifndef POLYWALK_GEOMETRY_H
#define POLYWALK_GEOMETRY_H

#include <polywalk/api.h>

typedef struct pwk_vec3 {
    float x, y, z;
} pwk_vec3;

/* A box along the axes. */
typedef struct pwk_bounds {
    pwk_vec3 min, max;
} pwk_bounds;

/* A point in the level's own coordinates. */
typedef struct pwk_level_point {
    double x, y, z;
} pwk_level_point;

typedef enum pwk_up_axis {
    PWK_UP_Y,
    PWK_UP_Z /* The level's (x, y, z) is mesh space's (x, z, -y). */
} pwk_up_axis;

/* Takes a level's own coordinates to mesh space: subtract the origin, scale, then turn Y up. */
typedef struct pwk_frame {
    pwk_level_point origin; /* In the level's own coordinates. */
    double scale;           /* World units per unit of the level; above zero. */
    pwk_up_axis up;
} pwk_frame;

/* The frame that changes nothing. */
PWK_API pwk_frame pwk_frame_default(void);

/* From the level's own coordinates to mesh space, and back. A NULL frame changes nothing, as in a level. */
PWK_API pwk_vec3 pwk_frame_to_mesh(const pwk_frame *frame, pwk_level_point point);
PWK_API pwk_level_point pwk_frame_to_level(const pwk_frame *frame, pwk_vec3 point);

#endif
