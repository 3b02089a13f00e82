#include "bake/src/edit/sheets.h"

enum {
    MOST_NUMBER_BITS = 42,
    MOST_SPANS = 1 << 27 /* In one place. The stages could not number many more floors. */
};

typedef struct reader {
    const uint8_t *next, *end;
    bool is_damaged;
    int32_t side;
    int32_t x, z; /* Of the next column, from the square's corner. */
    pwk_pen pen;
} reader;

/* Spans in consecutive columns of one row, each `rise` above the one before. */
typedef struct stroke {
    int32_t x, z, count;
    pwk_pen first;
} stroke;

static reader reader_of(pwk_blob packed, pwk_rectangle square)
{
    const uint8_t *bytes = packed.data;
    return (reader){.next = bytes, .end = bytes + packed.size, .side = square.last_x - square.first_x + 1};
}

/* Gives zero if there is none, which ends the sheet. */
static inline int64_t read_number(reader *self)
{
    int64_t number = 0;
    for (uint32_t shift = 0; shift < MOST_NUMBER_BITS && self->next < self->end; shift += 7) {
        const uint8_t byte = *self->next++;
        number |= (int64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    self->is_damaged = true;
    return 0;
}

static inline int64_t unfold_sign(int64_t folded)
{
    return folded >> 1 ^ -(folded & 1);
}

static inline void skip_columns(reader *self, int64_t count)
{
    const int64_t x = self->x + PWK_MIN(count, (int64_t)self->side * self->side);
    self->z = x < self->side ? self->z : pwk_min(self->z + (int32_t)x / self->side, self->side);
    self->x = x < self->side ? (int32_t)x : (int32_t)x % self->side;
}

static inline void read_change(reader *self, pwk_token_kind kind, int64_t value)
{
    pwk_pen *pen = &self->pen;
    if (kind == PWK_TOKEN_NUDGE) {
        pen->rise += value / PWK_NUDGE_COUNT - PWK_LARGEST_NUDGE;
        pen->thickness += value % PWK_NUDGE_COUNT - PWK_LARGEST_NUDGE;
    } else if (kind == PWK_TOKEN_JUMP) {
        pen->rise = unfold_sign(value >> 1);
        pen->thickness += unfold_sign(read_number(self));
        if (value & 1) {
            const int64_t area = read_number(self);
            pen->area = (int32_t)PWK_MIN(area, PWK_AREA_COUNT);
        }
    }
}

/* Returns false at the end of a sheet, and makes ready for the next. */
static inline bool read_stroke(reader *self, stroke *read)
{
    uint64_t token = (uint64_t)read_number(self);
    for (; token % PWK_TOKEN_KIND_COUNT == PWK_TOKEN_GAP; token = (uint64_t)read_number(self)) {
        if (token == 0) {
            self->x = self->z = 0;
            self->pen = (pwk_pen){0};
            return false;
        }
        skip_columns(self, (int64_t)(token / PWK_TOKEN_KIND_COUNT));
    }
    const pwk_token_kind kind = (pwk_token_kind)(token % PWK_TOKEN_KIND_COUNT);
    const int64_t value = (int64_t)(token / PWK_TOKEN_KIND_COUNT);
    const int32_t count = kind == PWK_TOKEN_SAME ? (int32_t)PWK_MIN(value, self->side) + 1 : 1;
    read_change(self, kind, value);
    self->pen.low += self->pen.rise;
    *read = (stroke){self->x, self->z, count, self->pen};
    self->pen.low += self->pen.rise * (count - 1);
    skip_columns(self, count);
    return true;
}

/* ---- Checking ---- */

typedef struct survey {
    reader from;
    pwk_rectangle square;
    pwk_sheets_summary summary;
    uint32_t span_count;
} survey;

static const char *survey_stroke(survey *self, pwk_stored_layer layer, stroke at)
{
    const int64_t last_low = at.first.low + at.first.rise * (at.count - 1);
    const int64_t low = PWK_MIN(at.first.low, last_low);
    const int64_t high = PWK_MAX(at.first.low, last_low) + at.first.thickness;
    if (at.x + at.count > self->from.side || at.z >= self->from.side) {
        return "spans lie outside the tile";
    }
    if (at.first.thickness < 0 || low < -PWK_HEIGHT_LIMIT || high > PWK_HEIGHT_LIMIT) {
        return "a span's heights are out of range";
    }
    if (at.first.area >= (layer == PWK_STORED_GROUND ? PWK_AREA_COUNT : 1)) {
        return "a span's area is out of range";
    }
    if (layer == PWK_STORED_GROUND) {
        const int32_t x = self->square.first_x + at.x;
        const int32_t z = self->square.first_z + at.z;
        self->summary.ground = pwk_extent_union(
            self->summary.ground, (pwk_extent){{x, z, x + at.count - 1, z}, (int32_t)low, (int32_t)high});
    }
    self->span_count += (uint32_t)at.count;
    return self->span_count > MOST_SPANS ? "there are more than the limit of 134,217,728 spans" : NULL;
}

static const char *survey_layer(survey *self, pwk_stored_layer layer)
{
    for (stroke at; read_stroke(&self->from, &at);) {
        do {
            const char *fault = survey_stroke(self, layer, at);
            if (fault) {
                return fault;
            }
        } while (read_stroke(&self->from, &at));
        self->summary.ground_sheet_count += layer == PWK_STORED_GROUND;
    }
    return self->from.is_damaged ? "a number is cut short or too long" : NULL;
}

const char *pwk_survey_sheets(pwk_blob packed, pwk_rectangle square, pwk_sheets_summary *summary)
{
    survey self = {.from = reader_of(packed, square), .square = square, .summary.ground = pwk_no_extent()};
    for (uint32_t layer = 0; layer < PWK_STORED_LAYER_COUNT; layer++) {
        const char *fault = survey_layer(&self, (pwk_stored_layer)layer);
        if (fault) {
            return fault;
        }
    }
    *summary = self.summary;
    return self.from.next == self.from.end ? NULL : "bytes are left over";
}

/* ---- Unpacking ---- */

/* `cells` are the window's, from the square's corner. There is room to shelve a row. */
static inline void draw_stroke(pwk_span_layer *layer, pwk_rectangle cells, stroke at)
{
    const int32_t first = pwk_max(at.x, cells.first_x);
    const int32_t last =
        at.z < cells.first_z || at.z > cells.last_z ? -1 : pwk_min(at.x + at.count - 1, cells.last_x);
    const int32_t row = (at.z - cells.first_z) * (cells.last_x - cells.first_x + 1) - cells.first_x;
    const int32_t thickness = (int32_t)at.first.thickness;
    for (int32_t x = first; x <= last; x++) {
        const uint32_t column = (uint32_t)(row + x);
        if (layer->lows[column] != PWK_NO_SPAN) {
            layer->shelved.items[layer->shelved.count] = pwk_newest_span(layer, column);
            layer->older[column] = layer->shelved.count++;
        }
        const int32_t low = (int32_t)(at.first.low + at.first.rise * (x - at.x));
        layer->lows[column] = low;
        layer->highs[column] = low + thickness;
        if (layer->areas) {
            layer->areas[column] = at.first.area;
        }
    }
}

static pwk_status unpack_layer(reader *from, pwk_rectangle cells, pwk_arena *arena, pwk_span_layer *layer)
{
    for (stroke at; read_stroke(from, &at);) {
        do {
            PWK_TRY(PWK_RESERVE(arena, layer->shelved, (size_t)at.count));
            draw_stroke(layer, cells, at);
        } while (read_stroke(from, &at));
    }
    return PWK_OK;
}

pwk_status pwk_unpack_sheets(pwk_blob packed, pwk_stored_layer last, pwk_arena *arena, pwk_voxels *voxels)
{
    const pwk_rectangle square = pwk_window_square(&voxels->window);
    const pwk_rectangle window = pwk_window_cells(&voxels->window);
    const pwk_rectangle cells = {window.first_x - square.first_x, window.first_z - square.first_z,
                                 window.last_x - square.first_x, window.last_z - square.first_z};
    reader from = reader_of(packed, square);
    for (uint32_t layer = 0; layer <= last; layer++) {
        PWK_TRY(
            unpack_layer(&from, cells, arena, layer == PWK_STORED_GROUND ? &voxels->ground : &voxels->solid));
    }
    return PWK_OK;
}
