/* What reading an OBJ file as triangles and reading it as whole faces have in common. */
#ifndef POLYWALK_IO_OBJ_READING_H
#define POLYWALK_IO_OBJ_READING_H

#include "tools/io/src/obj/records.h"

/* Checks the options, or fills in their defaults, and marks every rule as unmatched. */
pwk_status pwk_obj_resolve_options(const pwk_obj_options *given, pwk_obj_options *options, pwk_error *error);

/* Moves the records' points to mesh space, and returns the frame that did so. */
pwk_frame pwk_obj_place_vertices(const pwk_obj_records *records, const pwk_obj_options *options,
                                 pwk_vec3 *vertices);

/* Takes over the records' indices, for a level that pwk_level_free releases. False if memory runs out. */
bool pwk_obj_build_level(pwk_obj_records *records, const pwk_obj_options *options, pwk_level *level);

#endif
