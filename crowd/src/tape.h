/* Bytes that are read or written field by field. One function for each record serves both directions, so
 * they cannot drift apart, and nothing depends on how a compiler lays out structs. */
#ifndef POLYWALK_CROWD_TAPE_H
#define POLYWALK_CROWD_TAPE_H

#include "crowd/src/flat.h"

#include <string.h>

typedef struct pwk_tape {
    const uint8_t *input; /* NULL when writing. */
    uint8_t *output;
    size_t size, at;
    bool is_damaged; /* What was read is cut short or out of range. */
} pwk_tape;

/* Writing goes on counting beyond the end. */
static inline void tape_bytes(pwk_tape *tape, void *value, size_t size)
{
    const bool fits = tape->at <= tape->size && size <= tape->size - tape->at;
    if (fits && tape->input) {
        memcpy(value, tape->input + tape->at, size);
    } else if (fits) {
        memcpy(tape->output + tape->at, value, size);
    }
    tape->is_damaged |= !fits;
    tape->at += size;
}

static inline void tape_u64(pwk_tape *tape, uint64_t *value)
{
    tape_bytes(tape, value, sizeof *value);
}

/* Gives back the value when writing, and the one read otherwise; 0 if that is above `most`. */
static inline uint32_t tape_up_to(pwk_tape *tape, uint32_t value, uint32_t most)
{
    tape_bytes(tape, &value, sizeof value);
    tape->is_damaged |= value > most;
    return value > most ? 0 : value;
}

static inline void tape_u32(pwk_tape *tape, uint32_t *value)
{
    tape_bytes(tape, value, sizeof *value);
}

/* The number of things that follow, each of at least four bytes. */
static inline uint32_t tape_count(pwk_tape *tape, uint32_t count)
{
    const size_t room = tape->at < tape->size ? (tape->size - tape->at) / 4 : 0;
    return tape_up_to(tape, count, tape->input && room < UINT32_MAX ? (uint32_t)room : UINT32_MAX);
}

static inline void tape_bool(pwk_tape *tape, bool *value)
{
    *value = tape_up_to(tape, *value, 1);
}

static inline void tape_float(pwk_tape *tape, float *value)
{
    tape_bytes(tape, value, sizeof *value);
    tape->is_damaged |= !(fabsf(*value) <= 1e18f);
}

static inline void tape_flat(pwk_tape *tape, pwk_flat *value)
{
    tape_float(tape, &value->x);
    tape_float(tape, &value->z);
}

static inline void tape_vec3(pwk_tape *tape, pwk_vec3 *value)
{
    tape_float(tape, &value->x);
    tape_float(tape, &value->y);
    tape_float(tape, &value->z);
}

#endif
