/* Runs the stages for every tile, on every worker. */
#ifndef POLYWALK_BAKE_DRIVER_H
#define POLYWALK_BAKE_DRIVER_H

#include "bake/src/family.h"

/* Holds the bytes of the finished tiles. */
typedef struct pwk_driver pwk_driver;

/* Fills in the tiles of all members. The driver comes from `arena`; stop it whether or not this succeeds.
 * PWK_ERROR_MEMORY may come without a message. */
pwk_status pwk_drive(const pwk_families *families, pwk_arena *arena, pwk_driver **driver, pwk_error *error);
void pwk_driver_stop(pwk_driver *driver);

#endif
