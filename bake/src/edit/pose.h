/* Poses, ready to be applied to many points. */
#ifndef POLYWALK_BAKE_EDIT_POSE_H
#define POLYWALK_BAKE_EDIT_POSE_H

#include <polywalk/editor.h>

/* Where the three axes and the origin go. */
typedef struct pwk_transform {
    pwk_level_point x, y, z, origin;
} pwk_transform;

pwk_status pwk_check_pose(pwk_pose pose, pwk_error *error);
pwk_transform pwk_transform_of(pwk_pose pose);

static inline pwk_level_point pwk_transform_point(const pwk_transform *by, double x, double y, double z)
{
    return (pwk_level_point){by->x.x * x + by->y.x * y + by->z.x * z + by->origin.x,
                             by->x.y * x + by->y.y * y + by->z.y * z + by->origin.y,
                             by->x.z * x + by->y.z * y + by->z.z * z + by->origin.z};
}

static inline pwk_vec3 pwk_transform_vertex(const pwk_transform *by, pwk_vec3 vertex)
{
    const pwk_level_point at = pwk_transform_point(by, (double)vertex.x, (double)vertex.y, (double)vertex.z);
    return (pwk_vec3){(float)at.x, (float)at.y, (float)at.z};
}

#endif
