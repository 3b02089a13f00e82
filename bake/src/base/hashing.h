/* Hashes of input. Like the checksums, they guard against accidents, not against forgery. */
#ifndef POLYWALK_BAKE_BASE_HASHING_H
#define POLYWALK_BAKE_BASE_HASHING_H

#include "bake/src/base/grid.h"

/* Folds one more word into a hash. Order matters. */
static inline uint64_t pwk_hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15u + word;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93u;
    return hash ^ hash >> 29;
}

static inline uint64_t pwk_hash_point(pwk_vec3 point)
{
    /* Adding zero makes minus zero zero. */
    return pwk_hash_word(pwk_rank_of_float(point.y + 0.0f) + 1ull,
                         pwk_key(pwk_rank_of_float(point.z + 0.0f), pwk_rank_of_float(point.x + 0.0f)));
}

/* From the hashes of the corners: it matters which way round they go, but not which comes first. A set of
 * triangles has the sum of their hashes, which no order changes. */
static inline uint64_t pwk_hash_triangle(uint64_t a, uint64_t b, uint64_t c, uint32_t kind)
{
    return pwk_hash_word(a * (b >> 1 | 1) + b * (c >> 1 | 1) + c * (a >> 1 | 1), kind);
}

/* The same from snapped corners, whose coordinates need little mixing before they are multiplied. */
static inline uint64_t pwk_hash_grid_triangle(const pwk_grid_vertex corners[3], uint32_t kind)
{
    uint64_t hashes[3];
    for (uint32_t i = 0; i < 3; i++) {
        const uint64_t mixed = (pwk_key((uint32_t)corners[i].z, (uint32_t)corners[i].x) +
                                ((uint32_t)corners[i].y + 1ull) * 0x9E3779B97F4A7C15u) *
                               0xD6E8FEB86659FD93u;
        hashes[i] = mixed ^ mixed >> 32;
    }
    return pwk_hash_triangle(hashes[0], hashes[1], hashes[2], kind);
}

static inline uint64_t pwk_hash_volumes(const pwk_volume *volumes, uint32_t count)
{
    uint64_t hash = count;
    for (const pwk_volume *volume = volumes; count-- > 0; volume++) {
        const bool has_outline = volume->shape == PWK_VOLUME_POLYGON;
        const pwk_bounds bounds =
            has_outline ? (pwk_bounds){{0, volume->bounds.min.y, 0}, {0, volume->bounds.max.y, 0}}
                        : volume->bounds;
        hash = pwk_hash_word(hash, pwk_key(volume->shape, volume->area));
        hash = pwk_hash_word(pwk_hash_word(hash, pwk_hash_point(bounds.min)), pwk_hash_point(bounds.max));
        for (uint32_t i = 0; has_outline && i < volume->outline_count; i++) {
            hash = pwk_hash_word(hash, pwk_hash_point(volume->outline[i]));
        }
    }
    return hash;
}

#endif
