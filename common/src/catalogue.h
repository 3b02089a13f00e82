#ifndef POLYWALK_COMMON_CATALOGUE_H
#define POLYWALK_COMMON_CATALOGUE_H

#include "common/src/archive.h"

struct pwk_catalogue {
    pwk_arena *arena;
    pwk_reader reader;
    pwk_archive archive; /* Without its `tiles`. */
};

#endif
