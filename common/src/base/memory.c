#include "common/src/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* AddressSanitizer sees an arena as a few large blocks unless it is told where each piece ends. */
#ifndef __has_feature
#define __has_feature(feature) 0 /* NOLINT(bugprone-reserved-identifier): it is Clang's name. */
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define GUARD_BYTES 32
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#define GUARD_BYTES 0
#endif

enum {
    ALIGNMENT = 32,
    SMALLEST_BLOCK = 16 * 1024,
    LARGEST_USUAL_BLOCK = 4 * 1024 * 1024
};

typedef struct block {
    struct block *next;
    size_t size; /* Of the room that follows this header. */
} block;

struct pwk_arena {
    pwk_allocator allocator;
    block *used; /* The newest is the one being filled. */
    size_t filled;
    pwk_arena *owner; /* Of the spare blocks: itself, or the arena whose scratch it is. */
    pwk_arena *scratch;
    block *spare; /* Kept from before a reset. */
    size_t total; /* The room in all blocks. */
};

bool pwk_allocator_is_valid(const pwk_allocator *allocator)
{
    return !allocator || !allocator->allocate == !allocator->release;
}

void *pwk_allocate(const pwk_allocator *allocator, size_t size)
{
    return allocator && allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
}

void pwk_release(const pwk_allocator *allocator, void *memory)
{
    if (!allocator || !allocator->release) {
        free(memory);
    } else if (memory) {
        allocator->release(allocator->user, memory);
    }
}

pwk_status pwk_arena_create(const pwk_allocator *allocator, pwk_arena **arena)
{
    if (arena) {
        *arena = NULL;
    }
    if (!arena || !pwk_allocator_is_valid(allocator)) {
        return PWK_ERROR_ARGUMENT;
    }
    *arena = pwk_allocate(allocator, sizeof **arena);
    if (!*arena) {
        return PWK_ERROR_MEMORY;
    }
    **arena = (pwk_arena){.allocator = allocator ? *allocator : (pwk_allocator){0}, .owner = *arena};
    return PWK_OK;
}

pwk_arena *pwk_arena_scratch(pwk_arena *arena)
{
    if (!arena->scratch && pwk_arena_create(&arena->allocator, &arena->scratch) == PWK_OK) {
        arena->scratch->owner = arena;
    }
    return arena->scratch;
}

static void give_back_blocks(pwk_arena *arena)
{
    while (arena && arena->used) {
        block *emptied = arena->used;
        arena->used = emptied->next;
        emptied->next = arena->owner->spare;
        arena->owner->spare = emptied;
        ASAN_POISON_MEMORY_REGION(emptied + 1, emptied->size);
    }
}

void pwk_arena_reset(pwk_arena *arena)
{
    if (arena) {
        give_back_blocks(arena->scratch);
        give_back_blocks(arena);
    }
}

void pwk_arena_destroy(pwk_arena *arena)
{
    if (!arena) {
        return;
    }
    pwk_arena_reset(arena);
    const pwk_allocator allocator = arena->allocator;
    while (arena->spare) {
        block *released = arena->spare;
        arena->spare = released->next;
        ASAN_UNPOISON_MEMORY_REGION(released + 1, released->size);
        pwk_release(&allocator, released);
    }
    pwk_release(&allocator, arena->scratch);
    pwk_release(&allocator, arena);
}

static block *take_spare_block(pwk_arena *arena, size_t size)
{
    for (block **link = &arena->spare; *link; link = &(*link)->next) {
        block *spare = *link;
        if (spare->size >= size) {
            *link = spare->next;
            return spare;
        }
    }
    return NULL;
}

/* Blocks double in size up to a point, so that small jobs stay small and large ones allocate seldom. */
static block *make_block(pwk_arena *arena, size_t size)
{
    size_t room = arena->total < LARGEST_USUAL_BLOCK ? arena->total : LARGEST_USUAL_BLOCK;
    room = room < SMALLEST_BLOCK ? SMALLEST_BLOCK : room;
    room = room < size ? size : room;
    block *made = pwk_allocate(&arena->allocator, sizeof *made + room);
    if (made) {
        made->size = room;
        arena->total += room;
        ASAN_POISON_MEMORY_REGION(made + 1, room);
    }
    return made;
}

void *pwk_arena_allocate(pwk_arena *arena, size_t count, size_t size)
{
    if (!arena || (size && count > SIZE_MAX / 2 / size)) {
        return NULL;
    }
    const size_t bytes = count * size;
    const size_t needed = bytes + ALIGNMENT + GUARD_BYTES;
    if (!arena->used || arena->used->size - arena->filled < needed) {
        block *next = take_spare_block(arena->owner, needed);
        next = next ? next : make_block(arena->owner, needed);
        if (!next) {
            return NULL;
        }
        next->next = arena->used;
        arena->used = next;
        arena->filled = 0;
    }
    char *start = (char *)(arena->used + 1) + arena->filled;
    const size_t padding = (ALIGNMENT - (uintptr_t)start % ALIGNMENT) % ALIGNMENT;
    arena->filled += padding + bytes + GUARD_BYTES;
    ASAN_UNPOISON_MEMORY_REGION(start + padding, bytes);
    return start + padding;
}

void *pwk_arena_allocate_zeroed(pwk_arena *arena, size_t count, size_t size)
{
    void *memory = pwk_arena_allocate(arena, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *pwk_create_with_arena(const pwk_allocator *allocator, size_t size, pwk_arena **arena)
{
    if (pwk_arena_create(allocator, arena) != PWK_OK) {
        return NULL;
    }
    void *object = pwk_arena_allocate_zeroed(*arena, 1, size);
    if (!object) {
        pwk_arena_destroy(*arena);
    }
    return object;
}

void *pwk_arena_grow(pwk_arena *arena, void *items, size_t item_size, uint32_t count, uint32_t *capacity,
                     size_t extra)
{
    if (extra >= PWK_NONE - count) {
        return items;
    }
    const uint64_t doubled = 2 * (uint64_t)*capacity + 16;
    uint64_t wanted = (uint64_t)count + extra;
    if (wanted < doubled && doubled < PWK_NONE) {
        wanted = doubled;
    }
    void *grown = pwk_arena_allocate(arena, (size_t)wanted, item_size);
    if (!grown) {
        return items;
    }
    if (count) {
        memcpy(grown, items, count * item_size);
    }
    *capacity = (uint32_t)wanted;
    return grown;
}
