#include "bake/src/cache/validate.h"

#include "bake/src/cache/faces.h"
#include "bake/src/cache/span_lists.h"
#include "bake/src/cache/version_1.h"

enum {
    MAX_SPANS = 1 << 27 /* In one place. The stages could not number many more spans. */
};

typedef struct validator {
    const pwk_bake_params *params;
    pwk_token_reader from;
    pwk_rectangle square;
    int32_t *tops; /* Of the highest span so far in each column. */
    pwk_packed_summary summary;
    uint32_t total_count; /* Of the spans in all layers. */
} validator;

/* What the spans of a stack of layers are. */
typedef struct stack_kind {
    int32_t label_count;
    bool is_ground, is_walkable;
} stack_kind;

static const char *check_headroom(validator *self, pwk_span_run at)
{
    int32_t *tops = self->tops + at.z * self->from.width + at.x;
    bool lacks_headroom = false;
    for (int32_t i = 0; i < at.count; i++) {
        const int32_t low = (int32_t)(at.first.low + at.first.rise * i);
        lacks_headroom |= low - tops[i] < self->params->headroom;
        tops[i] = low + (int32_t)at.first.thickness;
    }
    self->summary.span_count += (uint32_t)at.count;
    self->summary.span_run_count++;
    return lacks_headroom ? "a floor has no headroom" : NULL;
}

static const char *validate_run(validator *self, stack_kind kind, pwk_span_run at)
{
    const int64_t last_low = at.first.low + at.first.rise * (at.count - 1);
    const int64_t low = PWK_MIN(at.first.low, last_low);
    const int64_t high = PWK_MAX(at.first.low, last_low) + at.first.thickness;
    if (at.x + at.count > self->from.width || at.z >= self->from.width) {
        return "spans lie outside the tile";
    }
    if (at.first.thickness < 0 || low < -PWK_HEIGHT_LIMIT || high > PWK_HEIGHT_LIMIT) {
        return "a span's heights are out of range";
    }
    if (at.first.label >= kind.label_count) {
        return "a span's area is out of range";
    }
    self->total_count += (uint32_t)at.count;
    if (self->total_count > MAX_SPANS) {
        return "there are more than the limit of 134,217,728 spans";
    }
    if (kind.is_ground) {
        const int32_t x = self->square.first_x + at.x;
        const int32_t z = self->square.first_z + at.z;
        self->summary.ground = pwk_extent_union(
            self->summary.ground, (pwk_extent){{x, z, x + at.count - 1, z}, (int32_t)low, (int32_t)high});
    }
    return kind.is_walkable ? check_headroom(self, at) : NULL;
}

static const char *validate_stack(validator *self, stack_kind kind)
{
    while (pwk_has_layer(&self->from)) {
        for (pwk_span_run at; pwk_read_run(&self->from, &at);) {
            const char *fault = validate_run(self, kind, at);
            if (fault) {
                return fault;
            }
        }
    }
    return NULL;
}

static const char *validate_ceilings(validator *self)
{
    for (uint64_t span = 0, step; (step = pwk_read_varint(&self->from)) != 0;) {
        span += step;
        if (span > self->summary.span_count || pwk_read_varint(&self->from) > 2 * PWK_HEIGHT_LIMIT) {
            return "a ceiling is out of range";
        }
    }
    return NULL;
}

static const char *validate_mask(validator *self)
{
    for (uint64_t left = (self->summary.span_count + 7) / 8, count; left > 0 && !self->from.is_damaged;
         left -= count) {
        pwk_read_mask(&self->from, &count);
        if (count > left) {
            return "the mask of removed floors is too long";
        }
    }
    return NULL;
}

static const char *validate_other_spans(validator *self)
{
    const char *fault = validate_stack(self, (stack_kind){.label_count = PWK_AREA_COUNT, .is_ground = true});
    return fault ? fault : validate_stack(self, (stack_kind){.label_count = 1});
}

static const char *validate_faces(validator *self)
{
    pwk_face_reader faces = pwk_face_reader_of(&self->from);
    for (pwk_grid_face face; pwk_read_face(&faces, &face);) {
        self->summary.ground =
            pwk_extent_union(self->summary.ground, pwk_ground_extent(&face, 1, self->square));
    }
    return faces.left > 0 ? "a triangle is out of range" : NULL;
}

const char *pwk_validate_packed(const pwk_bake_params *params, uint32_t version, pwk_tile_place place,
                                pwk_blob packed, int32_t *tops, pwk_packed_summary *summary)
{
    const int32_t width = pwk_width_with_margin(params);
    for (int32_t column = 0; column < width * width; column++) {
        tops[column] = -PWK_NO_SPAN;
    }
    validator self = {.params = params,
                      .from = pwk_token_reader_of(packed, width),
                      .square = pwk_tile_with_margin(params, place),
                      .tops = tops,
                      .summary.ground = pwk_no_extent()};
    const char *fault =
        validate_stack(&self, (stack_kind){(version == 1 ? PWK_RAISED : 0) + PWK_AREA_COUNT, true, true});
    if (!fault) {
        fault = validate_ceilings(&self);
    }
    if (!fault) {
        fault = validate_mask(&self);
    }
    if (!fault && version > 1) {
        fault = pwk_validate_span_lists(params, self.summary.span_count, &self.from);
    }
    self.summary.geometry_offset = (size_t)(self.from.next - (const uint8_t *)packed.data);
    if (!fault) {
        fault = version == 1 ? validate_other_spans(&self) : validate_faces(&self);
    }
    *summary = self.summary;
    if (fault) {
        return fault;
    }
    if (self.from.is_damaged) {
        return "a number is cut short or too long";
    }
    return self.from.next == self.from.end ? NULL : "bytes are left over";
}
