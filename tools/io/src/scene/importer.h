/* The step from a file to records, which importer.c takes with assimp and no_importer.c refuses. */
#ifndef POLYWALK_IO_SCENE_IMPORTER_H
#define POLYWALK_IO_SCENE_IMPORTER_H

#include "tools/io/src/obj/records.h"

#include <polywalk/scene.h>

/* The records start empty; free them whether or not it succeeds. */
pwk_status pwk_scene_read_records(const char *path, const pwk_obj_options *options, pwk_obj_records *records,
                                  pwk_scene_units *units, pwk_error *error);

#endif
