/* The transforms of a scene. They are doubles, so that a distant node does not blur its vertices. */
#ifndef POLYWALK_IO_SCENE_TRANSFORM_H
#define POLYWALK_IO_SCENE_TRANSFORM_H

#include <polywalk/scene.h>

#include <assimp/scene.h>

/* The upper three rows of a matrix that multiplies columns. */
typedef struct pwk_transform {
    double rows[3][4];
} pwk_transform;

pwk_transform pwk_transform_of_child(const pwk_transform *parent, const struct aiNode *child);
pwk_level_point pwk_transform_point(const pwk_transform *transform, struct aiVector3D point);
bool pwk_transform_mirrors(const pwk_transform *transform);

bool pwk_scene_is_fbx(const struct aiScene *scene);

/* From the root node's space to metres with y up. Sets `units` only for an FBX file. */
pwk_status pwk_transform_of_root(const struct aiScene *scene, pwk_transform *transform,
                                 pwk_scene_units *units, pwk_error *error);

#endif
