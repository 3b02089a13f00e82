/* An edit at one pose, on the grid. It never changes, so a rebuild can hold on to it while the edit moves. */
#ifndef POLYWALK_BAKE_EDIT_PLACEMENT_H
#define POLYWALK_BAKE_EDIT_PLACEMENT_H

#include "bake/src/edit/faces.h"
#include "bake/src/edit/pose.h"
#include "bake/src/surface.h"

typedef struct pwk_placed_carver {
    pwk_footprint footprint;
    int32_t bottom, top; /* Height units. */
    pwk_area area;
} pwk_placed_carver;

typedef struct pwk_placed_piece {
    const uint64_t *places; /* Keys, in rising order. */
    uint32_t place_count;
    const pwk_extent *grounds; /* For each place. */
    const uint32_t *firsts;    /* Into `faces`, for each place, and the count after the last. */
    const pwk_grid_face *faces;
    const pwk_giant *giants;
    uint32_t giant_count;
} pwk_placed_piece;

/* One block from the allocator, with its arrays. */
typedef struct pwk_placement {
    uint32_t holders;     /* Counted on the editor's thread alone. */
    pwk_rectangle places; /* Holds all that it may change. */
    bool is_piece;
    union {
        pwk_placed_carver carver;
        pwk_placed_piece piece;
    };
} pwk_placement;

/* `placement` may be NULL. */
static inline void pwk_let_go(const pwk_allocator *allocator, pwk_placement *placement)
{
    if (placement && --placement->holders == 0) {
        pwk_release(allocator, placement);
    }
}

/* ---- Carvers. `model` is a plan without a level, which gives the rules and the allocator. ---- */

pwk_status pwk_check_carver(const pwk_carver *carver, pwk_error *error);
pwk_status pwk_place_carver(const pwk_plan *model, const pwk_carver *carver, pwk_pose pose,
                            pwk_placement **placement);

/* Whether it may change a tile that has the given ground. */
bool pwk_carver_touches(const pwk_rules *rules, const pwk_placed_carver *carver, pwk_tile_place place,
                        pwk_extent ground);

/* Gives its area to floors of an eroded surface. If it blocks, further erosion has to follow. */
void pwk_carve(const pwk_placed_carver *carver, pwk_surface *surface);

/* ---- Pieces ---- */

pwk_status pwk_place_piece(const pwk_plan *model, const pwk_level *piece, pwk_pose pose, pwk_arena *scratch,
                           pwk_placement **placement, pwk_error *error);

/* Its ground within a place's square. */
pwk_extent pwk_piece_ground(const pwk_placed_piece *piece, pwk_tile_place place);

/* Whether it may change a tile that has the given ground, its own included. */
bool pwk_piece_touches(const pwk_rules *rules, const pwk_placed_piece *piece, pwk_tile_place place,
                       pwk_extent ground);

/* Adds those of its faces that such a tile needs. */
pwk_status pwk_add_piece_faces(const pwk_rules *rules, const pwk_placed_piece *piece, pwk_tile_place place,
                               pwk_extent ground, pwk_arena *arena, pwk_grid_faces *faces);

#endif
