/* The triangles of one tile and its margin, in the voxel cache. */
#ifndef POLYWALK_BAKE_CACHE_FACES_H
#define POLYWALK_BAKE_CACHE_FACES_H

#include "bake/src/cache/bins.h"
#include "bake/src/cache/summary.h"
#include "bake/src/cache/tokens.h"

/* It sorts them, so that their order in the level does not matter. */
pwk_status pwk_pack_faces(pwk_grid_face *faces, uint32_t count, pwk_arena *arena, pwk_packed_bytes *bytes);

typedef struct pwk_face_reader {
    pwk_token_reader *from;
    uint64_t left;
    pwk_grid_vertex first_corner; /* Of the face before. */
} pwk_face_reader;

pwk_face_reader pwk_face_reader_of(pwk_token_reader *from);

/* Returns false after the last face, or with some left if the next is damaged. */
bool pwk_read_face(pwk_face_reader *reader, pwk_grid_face *face);

/* Appends those of valid bytes. */
pwk_status pwk_unpack_faces(pwk_blob packed, const pwk_packed_summary *summary, pwk_arena *arena,
                            pwk_grid_faces *faces);

#endif
