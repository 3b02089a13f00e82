/* An allocator that counts, and can refuse. For one thread. */
#ifndef POLYWALK_TESTS_COUNTING_H
#define POLYWALK_TESTS_COUNTING_H

#include <polywalk/memory.h>

#include <stdlib.h>

typedef struct counter {
    size_t calls, live, bytes;
    size_t refused_call; /* Counted from 1; 0 refuses none. */
} counter;

static inline void *counted_allocate(void *user, size_t size)
{
    counter *self = user;
    if (++self->calls == self->refused_call) {
        return NULL;
    }
    self->live++;
    self->bytes += size;
    return malloc(size);
}

static inline void counted_release(void *user, void *memory)
{
    ((counter *)user)->live--;
    free(memory);
}

static inline pwk_allocator counting_allocator(counter *self)
{
    return (pwk_allocator){counted_allocate, counted_release, self};
}

#endif
