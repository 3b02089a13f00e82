/* The run-length code of the voxel cache. A layer has at most one span in each column of a square: a tile and
 * its margin. The first layer has the lowest spans, the second the next, and so on. Each is coded row by row,
 * a span as a delta from the one before, so that flat and evenly sloping stretches cost little. */
#ifndef POLYWALK_BAKE_CACHE_TOKENS_H
#define POLYWALK_BAKE_CACHE_TOKENS_H

#include "common/src/base/maths.h"
#include "common/src/base/memory.h"
#include "common/src/format/sections.h"

#include <polywalk/area.h>

/* A token is a number: its kind, plus this count times its value. */
typedef enum pwk_token_kind {
    PWK_TOKEN_SKIP,        /* So many columns have no span; 0 ends the layer. */
    PWK_TOKEN_REPEAT,      /* One more column than that goes on with the same rise, within the row. */
    PWK_TOKEN_SMALL_DELTA, /* One column, whose rise and thickness change a little. */
    PWK_TOKEN_LARGE_DELTA, /* One column: twice its rise, plus 1 for a new label; then thickness and that
                              label. */
    PWK_TOKEN_KIND_COUNT
} pwk_token_kind;

enum {
    PWK_MAX_SMALL_DELTA = 2,
    PWK_SMALL_DELTA_COUNT = 2 * PWK_MAX_SMALL_DELTA + 1,
    PWK_NUMBER_BITS = 42, /* At most, seven to a byte. */
    PWK_NUMBER_BYTES = PWK_NUMBER_BITS / 7
};

/* The span that was coded last; all zero at the start of a layer. */
typedef struct pwk_coded_span {
    int64_t low, rise, thickness, label;
} pwk_coded_span;

/* Spans in consecutive columns of one row, each `rise` above the one before. */
typedef struct pwk_span_run {
    int32_t x, z, count; /* From the square's corner. */
    pwk_coded_span first;
} pwk_span_run;

/* Damaged bytes give runs that are out of range, but no overflow in any one of them. */
typedef struct pwk_token_reader {
    const uint8_t *next, *end;
    bool is_damaged;
    int32_t width; /* Of the square. */
    int32_t x, z;  /* Of the next column. */
    pwk_coded_span last;
} pwk_token_reader;

static inline pwk_token_reader pwk_token_reader_of(pwk_blob packed, int32_t width)
{
    const uint8_t *bytes = packed.data;
    return (pwk_token_reader){.next = bytes, .end = bytes + packed.size, .width = width};
}

/* Gives zero if there is none, which ends any list. */
static inline uint64_t pwk_read_varint(pwk_token_reader *self)
{
    if (self->next < self->end && *self->next < 0x80) {
        return *self->next++;
    }
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < PWK_NUMBER_BITS && self->next < self->end; shift += 7) {
        const uint8_t byte = *self->next++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    self->is_damaged = true;
    return 0;
}

typedef PWK_ARRAY(uint8_t) pwk_packed_bytes;

/* There must be room. */
static inline void pwk_put_varint(pwk_packed_bytes *bytes, uint64_t number)
{
    for (; number >= 0x80; number >>= 7) {
        bytes->items[bytes->count++] = (uint8_t)(number | 0x80);
    }
    bytes->items[bytes->count++] = (uint8_t)number;
}

static inline uint64_t pwk_zigzag_encode(int64_t value)
{
    return value < 0 ? 2 * (uint64_t)-value - 1 : 2 * (uint64_t)value;
}

static inline int64_t pwk_zigzag_decode(uint64_t folded)
{
    return (int64_t)(folded >> 1) ^ -(int64_t)(folded & 1);
}

static inline void pwk_skip_columns(pwk_token_reader *self, uint64_t count)
{
    for (self->x += (int32_t)PWK_MIN(count, INT32_MAX / 2); self->x >= self->width; self->x -= self->width) {
        if (++self->z >= self->width) {
            self->x = self->z = self->width;
        }
    }
}

static inline void pwk_read_delta(pwk_token_reader *self, pwk_token_kind kind, uint64_t value)
{
    pwk_coded_span *last = &self->last;
    if (kind == PWK_TOKEN_SMALL_DELTA) {
        last->rise += (int64_t)(value / PWK_SMALL_DELTA_COUNT) - PWK_MAX_SMALL_DELTA;
        last->thickness += (int64_t)(value % PWK_SMALL_DELTA_COUNT) - PWK_MAX_SMALL_DELTA;
    } else if (kind == PWK_TOKEN_LARGE_DELTA) {
        last->rise = pwk_zigzag_decode(value >> 1);
        last->thickness += pwk_zigzag_decode(pwk_read_varint(self));
        last->label = value & 1 ? (int64_t)pwk_read_varint(self) : last->label;
    }
}

/* Returns false at the end of a layer, and makes ready for the next. */
static inline bool pwk_read_run(pwk_token_reader *self, pwk_span_run *run)
{
    uint64_t token = pwk_read_varint(self);
    for (; token % PWK_TOKEN_KIND_COUNT == PWK_TOKEN_SKIP; token = pwk_read_varint(self)) {
        if (token == 0) {
            self->x = self->z = 0;
            self->last = (pwk_coded_span){0};
            return false;
        }
        pwk_skip_columns(self, token / PWK_TOKEN_KIND_COUNT);
    }
    const pwk_token_kind kind = (pwk_token_kind)(token % PWK_TOKEN_KIND_COUNT);
    const uint64_t value = token / PWK_TOKEN_KIND_COUNT;
    const int32_t count = kind == PWK_TOKEN_REPEAT ? (int32_t)PWK_MIN(value, (uint64_t)self->width) + 1 : 1;
    pwk_read_delta(self, kind, value);
    self->last.low += self->last.rise;
    *run = (pwk_span_run){self->x, self->z, count, self->last};
    self->last.low += self->last.rise * (count - 1);
    pwk_skip_columns(self, (uint64_t)count);
    return true;
}

/* A byte of a mask, and how often it comes in a row. Only one whose bits are alike is followed by a count. */
static inline uint8_t pwk_read_mask(pwk_token_reader *self, uint64_t *count)
{
    self->is_damaged |= self->next == self->end;
    const uint8_t bits = self->next < self->end ? *self->next++ : 0;
    *count = bits == 0 || bits == 0xFF ? pwk_read_varint(self) + 1 : 1;
    return bits;
}

/* A stack is a list of layers that ends with an empty one. This consumes the empty one, if it is next. */
static inline bool pwk_has_layer(pwk_token_reader *self)
{
    const bool has_layer = self->next < self->end && *self->next != 0;
    if (!has_layer) {
        pwk_read_varint(self);
    }
    return has_layer;
}

#endif
