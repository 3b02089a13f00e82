/* Takes a level in batches, keeps the triangles that one shard or region needs, and sums up all. */
#ifndef POLYWALK_BAKE_SIEVE_H
#define POLYWALK_BAKE_SIEVE_H

#include <polywalk/bake.h>

typedef struct pwk_sifted {
    pwk_level level; /* What was kept. */
    void *blocks[3]; /* The memory of its arrays. */

    /* Of the whole level, so that all shards agree in them. */
    pwk_winding winding;
    uint64_t hash;
    uint32_t degenerate_count;
} pwk_sifted;

/* The config must be valid. Free the result whether or not this succeeds. */
pwk_status pwk_sift(const pwk_level_source *source, const pwk_bake_config *config, pwk_sifted *sifted,
                    pwk_error *error);
void pwk_sifted_free(pwk_sifted *sifted, const pwk_allocator *allocator);

#endif
