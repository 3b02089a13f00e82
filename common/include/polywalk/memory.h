/* The allocator hook and the arena for scratch memory. */
#ifndef POLYWALK_MEMORY_H
#define POLYWALK_MEMORY_H

#include <polywalk/status.h>

#include <stddef.h>

/* Where an owner gets its memory. With both functions NULL, it uses malloc and free. */
typedef struct pwk_allocator {
    void *(*allocate)(void *user, size_t size); /* Aligned like malloc; NULL refuses. */
    void (*release)(void *user, void *memory);  /* Never given NULL. */
    void *user;
} pwk_allocator;

/* Hands out memory that is given back all at once. One thread at a time. */
typedef struct pwk_arena pwk_arena;

/* `allocator` may be NULL. */
PWK_API pwk_status pwk_arena_create(const pwk_allocator *allocator, pwk_arena **arena);
PWK_API void pwk_arena_destroy(pwk_arena *arena);

/* Uninitialised room for `count` items of `size` bytes, aligned to 32; NULL when out of memory. */
PWK_API void *pwk_arena_allocate(pwk_arena *arena, size_t count, size_t size);

/* Ends the life of everything in the arena, and keeps the memory for reuse. */
PWK_API void pwk_arena_reset(pwk_arena *arena);

#endif
