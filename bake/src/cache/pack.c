#include "bake/src/cache/pack.h"

#include "bake/src/cache/faces.h"
#include "bake/src/cache/span_lists.h"

#include <stdlib.h>

enum {
    MAX_BYTES_PER_SPAN = 32
};

/* The spans of one column that are still to be written. */
typedef struct column_range {
    uint32_t position; /* Row by row in the square. */
    uint32_t first, end;
} column_range;

typedef struct packer {
    const pwk_surface *surface;
    const pwk_area *areas; /* Of its spans, before volumes and erosion. */
    pwk_arena *arena;
    uint32_t width;
    PWK_ARRAY(column_range) columns;
    pwk_packed_bytes *bytes;
} packer;

static pwk_status list_columns(packer *self)
{
    const pwk_window *window = &self->surface->window;
    const int32_t margin = window->context->params.margin;
    const pwk_rectangle cells = pwk_rectangle_grown(pwk_window_cells(window), -1);
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        for (int32_t x = cells.first_x; x <= cells.last_x; x++) {
            const uint32_t *spans = &self->surface->first_spans[pwk_window_column(window, x, z)];
            const column_range column = {(uint32_t)(z + margin) * self->width + (uint32_t)(x + margin),
                                         spans[0], spans[1]};
            if (column.first < column.end) {
                PWK_TRY(PWK_PUSH(self->arena, self->columns, column));
            }
        }
    }
    return PWK_OK;
}

/* ---- Tokens, for which room has been made ---- */

static void put_token(packer *self, pwk_token_kind kind, uint64_t value)
{
    pwk_put_varint(self->bytes, kind + PWK_TOKEN_KIND_COUNT * value);
}

static void put_delta(packer *self, pwk_coded_span from, pwk_coded_span to)
{
    const int64_t rise_delta = to.rise - from.rise;
    const int64_t thickness_delta = to.thickness - from.thickness;
    if (to.label == from.label && llabs(rise_delta) <= PWK_MAX_SMALL_DELTA &&
        llabs(thickness_delta) <= PWK_MAX_SMALL_DELTA) {
        put_token(self, PWK_TOKEN_SMALL_DELTA,
                  (uint64_t)((rise_delta + PWK_MAX_SMALL_DELTA) * PWK_SMALL_DELTA_COUNT + thickness_delta +
                             PWK_MAX_SMALL_DELTA));
        return;
    }
    put_token(self, PWK_TOKEN_LARGE_DELTA, 2 * pwk_zigzag_encode(to.rise) + (to.label != from.label));
    pwk_put_varint(self->bytes, pwk_zigzag_encode(thickness_delta));
    if (to.label != from.label) {
        pwk_put_varint(self->bytes, (uint64_t)to.label);
    }
}

static void put_repeat(packer *self, uint32_t *count)
{
    if (*count > 0) {
        put_token(self, PWK_TOKEN_REPEAT, *count - 1);
        *count = 0;
    }
}

/* Writes the lowest span of each column, and drops the columns that have no more. */
static pwk_status write_layer(packer *self)
{
    PWK_TRY(PWK_RESERVE(self->arena, *self->bytes, MAX_BYTES_PER_SPAN * ((size_t)self->columns.count + 1)));
    pwk_coded_span last = {0};
    uint32_t position = 0;
    uint32_t repeats = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->columns.count; i++) {
        column_range at = self->columns.items[i];
        const int32_t low = self->surface->lows[at.first];
        const pwk_coded_span next = {low, low - last.low, self->surface->tops[at.first] - low,
                                     self->areas[at.first]};
        at.first++;
        const bool goes_on =
            next.rise == last.rise && next.thickness == last.thickness && next.label == last.label;
        if (!goes_on || at.position != position || position % self->width == 0) {
            put_repeat(self, &repeats);
        }
        if (at.position != position) {
            put_token(self, PWK_TOKEN_SKIP, at.position - position);
        }
        if (goes_on) {
            repeats++;
        } else {
            put_delta(self, last, next);
        }
        last = next;
        position = at.position + 1;
        self->columns.items[kept] = at;
        kept += at.first < at.end;
    }
    put_repeat(self, &repeats);
    put_token(self, PWK_TOKEN_SKIP, 0);
    self->columns.count = kept;
    return PWK_OK;
}

static pwk_status write_stack(packer *self)
{
    while (self->columns.count > 0) {
        PWK_TRY(write_layer(self));
    }
    return write_layer(self);
}

/* ---- Ceilings, and removed spans ---- */

/* Whether a span within climbing reach beside it lies too near under its ceiling. */
static bool ceiling_matters(const pwk_surface *surface, uint32_t span)
{
    const pwk_bake_params *params = &surface->window.context->params;
    const int32_t offsets[PWK_DIRECTION_COUNT] = {-1, 1, -surface->window.width, surface->window.width};
    for (uint32_t i = 0; i < PWK_DIRECTION_COUNT && surface->ceilings[span] != PWK_NO_CEILING; i++) {
        const uint32_t *beside = &surface->first_spans[surface->columns[span]] + offsets[i];
        for (uint32_t other = beside[0]; other < beside[1]; other++) {
            if (surface->lows[other] - surface->tops[span] <= params->climb &&
                surface->ceilings[span] - surface->tops[other] < params->headroom) {
                return true;
            }
        }
    }
    return false;
}

static pwk_status write_ceilings(packer *self)
{
    const pwk_surface *surface = self->surface;
    const int32_t headroom = surface->window.context->params.headroom;
    PWK_TRY(PWK_RESERVE(self->arena, *self->bytes, MAX_BYTES_PER_SPAN * (size_t)surface->span_count));
    for (uint32_t span = 1, last = 0; span < surface->span_count; span++) {
        if (ceiling_matters(surface, span)) {
            pwk_put_varint(self->bytes, span - last);
            pwk_put_varint(self->bytes, (uint64_t)(surface->ceilings[span] - surface->tops[span] - headroom));
            last = span;
        }
    }
    pwk_put_varint(self->bytes, 0);
    return PWK_OK;
}

static uint8_t mask_from(const pwk_surface *surface, uint32_t first)
{
    uint32_t bits = 0;
    for (uint32_t bit = 0; bit < 8 && first + bit < surface->span_count; bit++) {
        bits |= (uint32_t)!pwk_is_walkable(surface, first + bit) << bit;
    }
    return (uint8_t)bits;
}

static pwk_status write_mask(packer *self)
{
    const pwk_surface *surface = self->surface;
    PWK_TRY(PWK_RESERVE(self->arena, *self->bytes, 2 * (size_t)surface->span_count));
    for (uint32_t first = 1; first < surface->span_count; first += 8) {
        const uint8_t bits = mask_from(surface, first);
        self->bytes->items[self->bytes->count++] = bits;
        if (bits == 0 || bits == 0xFF) {
            uint32_t more = 0;
            for (; first + 8 < surface->span_count && mask_from(surface, first + 8) == bits; first += 8) {
                more++;
            }
            pwk_put_varint(self->bytes, more);
        }
    }
    return PWK_OK;
}

static pwk_status pack_surface(const pwk_voxels *voxels, pwk_arena *arena, pwk_packed_bytes *bytes)
{
    pwk_surface *surface;
    pwk_area *areas;
    PWK_TRY(pwk_filter_surface(voxels, arena, &surface));
    PWK_TRY(PWK_NEW(arena, areas, surface->span_count));
    packer self = {surface, memcpy(areas, surface->areas, surface->span_count * sizeof *areas), arena,
                   (uint32_t)pwk_width_with_margin(&voxels->window.context->params), .bytes = bytes};
    pwk_mark_volumes(surface);
    PWK_TRY(pwk_erode(surface, arena));
    PWK_TRY(list_columns(&self));
    PWK_TRY(write_stack(&self));
    PWK_TRY(write_ceilings(&self));
    PWK_TRY(write_mask(&self));
    return pwk_pack_span_lists(surface, arena, bytes);
}

pwk_status pwk_pack_voxels(const pwk_voxels *voxels, pwk_grid_face *faces, uint32_t face_count,
                           pwk_arena *arena, pwk_blob *packed)
{
    pwk_packed_bytes bytes = {0};
    PWK_TRY(pack_surface(voxels, arena, &bytes));
    PWK_TRY(pwk_pack_faces(faces, face_count, arena, &bytes));
    *packed = (pwk_blob){bytes.items, bytes.count};
    return PWK_OK;
}
