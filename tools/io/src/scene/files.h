/* The files that assimp reads. A glTF names its buffers by URI, such as "my%20level.bin" as Blender writes
 * it, and assimp would take that for the file's name. */
#ifndef POLYWALK_IO_SCENE_FILES_H
#define POLYWALK_IO_SCENE_FILES_H

#include <assimp/cfileio.h>

typedef struct pwk_scene_files {
    struct aiFileIO calls; /* For assimp. It comes first, so that they find the rest. */
    const char *scene_path;
} pwk_scene_files;

/* Opens regular files only, and only to read. The path must outlive the result. */
pwk_scene_files pwk_files_of_scene(const char *scene_path);

#endif
