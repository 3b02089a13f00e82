#include "bake/src/edit/sheets.h"

#include <stdlib.h>

enum {
    MOST_BYTES_PER_SPAN = 32
};

typedef struct slab {
    int32_t low, high, area;
} slab;

/* The slabs of one column that are still to be written. */
typedef struct pile {
    uint32_t position; /* Row by row in the square. */
    uint32_t first, end;
} pile;

typedef struct stored_layer {
    PWK_ARRAY(slab) slabs;
    PWK_ARRAY(pile) piles;
} stored_layer;

typedef struct packer {
    const pwk_voxels *voxels;
    pwk_arena *arena;
    pwk_rectangle square;
    uint32_t side;
    PWK_ARRAY(slab) column; /* The one at hand. */
    PWK_ARRAY(slab) spans;  /* Its spans before they are united. */
    pwk_keys order;
    slab *grounds; /* From the lowest ground to the highest, in each column of the window. */
    stored_layer layers[PWK_STORED_LAYER_COUNT];
    PWK_ARRAY(uint8_t) bytes;
} packer;

/* ---- Columns in their canonical form ---- */

static pwk_status unite_column(packer *self, const pwk_span_layer *layer, uint32_t column)
{
    self->spans.count = self->order.count = self->column.count = 0;
    for (pwk_span span = pwk_newest_span(layer, column); pwk_is_span(span);
         span = pwk_older_span(layer, span)) {
        PWK_TRY(
            PWK_PUSH(self->arena, self->order, pwk_key(pwk_rank_of_integer(span.low), self->spans.count)));
        PWK_TRY(PWK_PUSH(self->arena, self->spans, (slab){span.low, span.high, span.area}));
    }
    pwk_sort_keys(self->order.items, self->order.count);
    for (uint32_t i = 0; i < self->order.count; i++) {
        const slab next = self->spans.items[pwk_key_index(self->order.items[i])];
        slab *last = i > 0 ? &self->column.items[self->column.count - 1] : NULL;
        if (last && next.low <= last->high + PWK_TOUCH) {
            *last = (slab){last->low, pwk_max(last->high, next.high), pwk_max(last->area, next.area)};
        } else {
            PWK_TRY(PWK_PUSH(self->arena, self->column, next));
        }
    }
    return PWK_OK;
}

static pwk_status add_slab(packer *self, pwk_stored_layer which, uint32_t position, slab added)
{
    stored_layer *layer = &self->layers[which];
    if (layer->piles.count == 0 || layer->piles.items[layer->piles.count - 1].position != position) {
        PWK_TRY(
            PWK_PUSH(self->arena, layer->piles, (pile){position, layer->slabs.count, layer->slabs.count}));
    }
    layer->piles.items[layer->piles.count - 1].end++;
    return PWK_PUSH(self->arena, layer->slabs, added);
}

static pwk_status pile_ground(packer *self, uint32_t column, uint32_t position)
{
    PWK_TRY(unite_column(self, &self->voxels->ground, column));
    for (uint32_t i = 0; i < self->column.count; i++) {
        PWK_TRY(add_slab(self, PWK_STORED_GROUND, position, self->column.items[i]));
        self->grounds[column].low = self->column.items[0].low;
        self->grounds[column].high = self->column.items[i].high;
    }
    return PWK_OK;
}

/* The filters look at the solids in a floor's own column, and in the four beside it. */
static pwk_status pile_solids(packer *self, uint32_t column, uint32_t position)
{
    const pwk_window *window = &self->voxels->window;
    const int32_t offsets[5] = {0, -1, 1, -window->width, window->width};
    PWK_TRY(unite_column(self, &self->voxels->solid, column));
    for (uint32_t i = 0; i < self->column.count; i++) {
        const slab solid = self->column.items[i];
        int32_t low = PWK_NO_SPAN;
        int32_t high = -PWK_NO_SPAN;
        for (uint32_t j = 0; j < 5; j++) {
            low = pwk_min(low, self->grounds[column + (uint32_t)offsets[j]].low);
            high = pwk_max(high, self->grounds[column + (uint32_t)offsets[j]].high);
        }
        const bool is_near = pwk_solid_matters(&window->plan->rules, solid.low, solid.high, low, high);
        PWK_TRY(add_slab(self, is_near ? PWK_STORED_NEAR_SOLIDS : PWK_STORED_FAR_SOLIDS, position, solid));
    }
    return PWK_OK;
}

/* The window's outermost ring is only padding here. */
static pwk_status pile_columns(packer *self, pwk_status (*pile_column)(packer *, uint32_t, uint32_t))
{
    const pwk_window *window = &self->voxels->window;
    const pwk_rectangle cells = pwk_rectangle_grown(pwk_window_cells(window), -1);
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        for (int32_t x = cells.first_x; x <= cells.last_x; x++) {
            const uint32_t position =
                (uint32_t)(z - self->square.first_z) * self->side + (uint32_t)(x - self->square.first_x);
            PWK_TRY(pile_column(self, pwk_window_column(window, x, z), position));
        }
    }
    return PWK_OK;
}

/* ---- Tokens, for which room has been made ---- */

static void put_number(packer *self, uint64_t number)
{
    for (; number >= 0x80; number >>= 7) {
        self->bytes.items[self->bytes.count++] = (uint8_t)(number | 0x80);
    }
    self->bytes.items[self->bytes.count++] = (uint8_t)number;
}

static void put_token(packer *self, pwk_token_kind kind, uint64_t value)
{
    put_number(self, kind + PWK_TOKEN_KIND_COUNT * value);
}

static uint64_t fold_sign(int64_t value)
{
    return value < 0 ? 2 * (uint64_t)-value - 1 : 2 * (uint64_t)value;
}

static void put_change(packer *self, pwk_pen from, pwk_pen to)
{
    const int64_t bend = to.rise - from.rise;
    const int64_t swell = to.thickness - from.thickness;
    if (to.area == from.area && llabs(bend) <= PWK_LARGEST_NUDGE && llabs(swell) <= PWK_LARGEST_NUDGE) {
        put_token(self, PWK_TOKEN_NUDGE,
                  (uint64_t)((bend + PWK_LARGEST_NUDGE) * PWK_NUDGE_COUNT + swell + PWK_LARGEST_NUDGE));
        return;
    }
    put_token(self, PWK_TOKEN_JUMP, 2 * fold_sign(to.rise) + (to.area != from.area));
    put_number(self, fold_sign(swell));
    if (to.area != from.area) {
        put_number(self, (uint64_t)to.area);
    }
}

static void put_same(packer *self, uint32_t *count)
{
    if (*count > 0) {
        put_token(self, PWK_TOKEN_SAME, *count - 1);
        *count = 0;
    }
}

/* Writes the lowest slab of each pile, and drops the piles that have no more. */
static pwk_status write_sheet(packer *self, stored_layer *layer)
{
    PWK_TRY(PWK_RESERVE(self->arena, self->bytes, MOST_BYTES_PER_SPAN * ((size_t)layer->piles.count + 1)));
    pwk_pen pen = {0};
    uint32_t position = 0;
    uint32_t same = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < layer->piles.count; i++) {
        pile at = layer->piles.items[i];
        const slab lowest = layer->slabs.items[at.first++];
        const pwk_pen next = {lowest.low, lowest.low - pen.low, lowest.high - lowest.low, lowest.area};
        const bool goes_on =
            next.rise == pen.rise && next.thickness == pen.thickness && next.area == pen.area;
        if (!goes_on || at.position != position || position % self->side == 0) {
            put_same(self, &same);
        }
        if (at.position != position) {
            put_token(self, PWK_TOKEN_GAP, at.position - position);
        }
        if (goes_on) {
            same++;
        } else {
            put_change(self, pen, next);
        }
        pen = next;
        position = at.position + 1;
        layer->piles.items[kept] = at;
        kept += at.first < at.end;
    }
    put_same(self, &same);
    put_token(self, PWK_TOKEN_GAP, 0);
    layer->piles.count = kept;
    return PWK_OK;
}

static pwk_status write_layer(packer *self, stored_layer *layer)
{
    while (layer->piles.count > 0) {
        PWK_TRY(write_sheet(self, layer));
    }
    return write_sheet(self, layer);
}

pwk_status pwk_pack_sheets(const pwk_voxels *voxels, pwk_arena *arena, pwk_blob *packed)
{
    packer self = {.voxels = voxels, .arena = arena, .square = pwk_window_square(&voxels->window)};
    self.side = (uint32_t)(self.square.last_x - self.square.first_x + 1);
    const uint32_t column_count = pwk_window_column_count(&voxels->window);
    PWK_TRY(PWK_NEW(arena, self.grounds, column_count));
    for (uint32_t column = 0; column < column_count; column++) {
        self.grounds[column] = (slab){PWK_NO_SPAN, -PWK_NO_SPAN, 0};
    }
    PWK_TRY(pile_columns(&self, pile_ground));
    PWK_TRY(pile_columns(&self, pile_solids));
    for (uint32_t layer = 0; layer < PWK_STORED_LAYER_COUNT; layer++) {
        PWK_TRY(write_layer(&self, &self.layers[layer]));
    }
    *packed = (pwk_blob){self.bytes.items, self.bytes.count > PWK_STORED_LAYER_COUNT ? self.bytes.count : 0};
    return PWK_OK;
}
