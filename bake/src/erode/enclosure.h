/* Finds the ground that lies inside a solid. */
#ifndef POLYWALK_BAKE_ERODE_ENCLOSURE_H
#define POLYWALK_BAKE_ERODE_ENCLOSURE_H

#include "bake/src/erode/contacts.h"

/* Adds to the marks of an eroded surface what each chain of its rim says of the ground beside it. */
pwk_status pwk_mark_enclosure(pwk_surface *surface, const pwk_rim *rim, const pwk_rim_contacts *contacts,
                              pwk_arena *arena);

#endif
