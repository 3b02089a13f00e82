/* Keeps the records of a large OBJ file in temporary files, and gives them back piece by piece. */
#ifndef POLYWALK_IO_OBJ_SPOOL_H
#define POLYWALK_IO_OBJ_SPOOL_H

#include "tools/io/src/obj/origin.h"
#include "tools/io/src/obj/records.h"

typedef struct pwk_spool pwk_spool;

/* Destroy it whether or not this succeeds. */
pwk_status pwk_spool_create(pwk_spool **spool, pwk_error *error);
void pwk_spool_destroy(pwk_spool *spool);

/* The records of the file's next piece. Alters the padding of large faces. */
pwk_status pwk_spool_add(pwk_spool *spool, pwk_obj_records *records, pwk_error *error);

/* The rest is for when all have been added. */
pwk_status pwk_spool_choose_origin(pwk_spool *spool, pwk_frame *frame, pwk_error *error);

/* Fills empty records with the next piece that has faces, and with just the points that these use. At the end
 * they stay empty. Free them whether or not this succeeds. */
pwk_status pwk_spool_take(pwk_spool *spool, pwk_obj_records *records, pwk_error *error);

#endif
