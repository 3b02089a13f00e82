/* The places that one bake works on: those of its region that fall to its shard. */
#ifndef POLYWALK_BAKE_SCOPE_H
#define POLYWALK_BAKE_SCOPE_H

#include "bake/src/plan.h"

typedef struct pwk_scope {
    pwk_rectangle region; /* In tiles. */
    pwk_shard shard;
} pwk_scope;

#define PWK_EVERYWHERE ((pwk_rectangle){-PWK_GRID_LIMIT, -PWK_GRID_LIMIT, PWK_GRID_LIMIT, PWK_GRID_LIMIT})

pwk_scope pwk_scope_of(const pwk_bake_config *config);
bool pwk_scope_holds(const pwk_scope *scope, int32_t x, int32_t z);

/* Whether it holds any of these tiles. */
bool pwk_scope_meets(const pwk_scope *scope, pwk_rectangle tiles);

static inline bool pwk_rectangle_contains(pwk_rectangle outer, pwk_rectangle inner)
{
    return pwk_rectangle_holds(outer, inner.first_x, inner.first_z) &&
           pwk_rectangle_holds(outer, inner.last_x, inner.last_z);
}

#endif
