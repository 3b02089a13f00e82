/* The mesh's arrays, which grow and whose records are used again, so that endless change needs bounded
 * memory.
 */
#ifndef POLYWALK_QUERY_STORAGE_H
#define POLYWALK_QUERY_STORAGE_H

#include "query/src/mesh.h"

/* Returns a larger copy of `items`, releases them and raises `capacity`; or else returns them as they are. */
void *pwk_regrow(const pwk_allocator *allocator, void *items, size_t item_size, uint32_t count,
                 uint32_t *capacity, size_t extra);

/* PWK_RESERVE, for an array that lives outside any arena. */
#define PWK_MAKE_ROOM(mesh, array, extra)                                                                    \
    (PWK_HAS_ROOM(array, extra) ||                                                                           \
             ((array).items = pwk_regrow(&(mesh)->allocator, (array).items, sizeof *(array).items,           \
                                         (array).count, &(array).capacity, (extra)),                         \
              PWK_HAS_ROOM(array, extra))                                                                    \
         ? PWK_OK                                                                                            \
         : PWK_ERROR_MEMORY)

/* Points `pointer` at `count` new items, which must be at least one, and yields a status. */
#define PWK_OBTAIN(mesh, pointer, count)                                                                     \
    (((pointer) = pwk_allocate(&(mesh)->allocator, (size_t)(count) * sizeof *(pointer))) ? PWK_OK            \
                                                                                         : PWK_ERROR_MEMORY)

/* Ranges come in fixed lengths, so that a freed one fits the next of its kind. This gives the least that
 * holds `count`, which is at most an eighth more. */
uint32_t pwk_room_for(uint32_t count);

/* These take a freed range, or else the end of the array, where there must be room. Sides that are freed
 * must still have the count that they were taken with. */
uint32_t pwk_take_sides(pwk_mesh *mesh, uint32_t count);
void pwk_free_sides(pwk_mesh *mesh, uint32_t first, uint32_t count);
uint32_t pwk_take_polygons(pwk_mesh *mesh, uint32_t room);
void pwk_free_polygons(pwk_mesh *mesh, uint32_t first, uint32_t room);

#endif
