/* Checks packed voxels, so that unpacking them need not. */
#include "bake/src/edit/sheets.h"

enum {
    MOST_SPANS = 1 << 27 /* In one place. The stages could not number many more floors. */
};

typedef struct survey {
    const pwk_rules *rules;
    pwk_token_reader from;
    pwk_rectangle square;
    int32_t *tops; /* Of the highest floor so far in each column. */
    pwk_sheets_summary summary;
    uint32_t span_count;
} survey;

/* What the spans of a layer are. */
typedef struct layer_kind {
    int32_t label_count;
    bool is_ground, is_floors;
} layer_kind;

static const char *stack_floors(survey *self, pwk_stroke at)
{
    int32_t *tops = self->tops + at.z * self->from.side + at.x;
    bool is_cramped = false;
    for (int32_t i = 0; i < at.count; i++) {
        const int32_t low = (int32_t)(at.first.low + at.first.rise * i);
        is_cramped |= low - tops[i] < self->rules->headroom;
        tops[i] = low + (int32_t)at.first.thickness;
    }
    self->summary.floor_count += (uint32_t)at.count;
    self->summary.floor_stroke_count++;
    return is_cramped ? "a floor has no headroom" : NULL;
}

static const char *survey_stroke(survey *self, layer_kind kind, pwk_stroke at)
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
    if (at.first.label >= kind.label_count) {
        return "a span's area is out of range";
    }
    self->span_count += (uint32_t)at.count;
    if (self->span_count > MOST_SPANS) {
        return "there are more than the limit of 134,217,728 spans";
    }
    if (kind.is_ground) {
        const int32_t x = self->square.first_x + at.x;
        const int32_t z = self->square.first_z + at.z;
        self->summary.ground = pwk_extent_union(
            self->summary.ground, (pwk_extent){{x, z, x + at.count - 1, z}, (int32_t)low, (int32_t)high});
    }
    return kind.is_floors ? stack_floors(self, at) : NULL;
}

static const char *survey_layer(survey *self, layer_kind kind)
{
    while (pwk_has_sheet(&self->from)) {
        for (pwk_stroke at; pwk_read_stroke(&self->from, &at);) {
            const char *fault = survey_stroke(self, kind, at);
            if (fault) {
                return fault;
            }
        }
        self->summary.ground_sheet_count += kind.is_ground;
    }
    return NULL;
}

static const char *survey_ceilings(survey *self)
{
    for (uint64_t floor = 0, step; (step = pwk_read_number(&self->from)) != 0;) {
        floor += step;
        if (floor > self->summary.floor_count || pwk_read_number(&self->from) > 2 * PWK_HEIGHT_LIMIT) {
            return "a ceiling is out of range";
        }
    }
    return NULL;
}

static const char *survey_mask(survey *self)
{
    for (uint64_t left = (self->summary.floor_count + 7) / 8, count; left > 0 && !self->from.is_damaged;
         left -= count) {
        pwk_read_mask(&self->from, &count);
        if (count > left) {
            return "the mask of removed floors is too long";
        }
    }
    return NULL;
}

const char *pwk_survey_sheets(const pwk_rules *rules, pwk_tile_place place, pwk_blob packed, int32_t *tops,
                              pwk_sheets_summary *summary)
{
    const int32_t side = pwk_square_side(rules);
    for (int32_t column = 0; column < side * side; column++) {
        tops[column] = -PWK_NO_SPAN;
    }
    survey self = {.rules = rules,
                   .from = pwk_token_reader_of(packed, side),
                   .square = pwk_place_square(rules, place),
                   .tops = tops,
                   .summary.ground = pwk_no_extent()};
    const char *fault = survey_layer(&self, (layer_kind){PWK_RAISED + PWK_AREA_COUNT, true, true});
    fault = fault ? fault : survey_ceilings(&self);
    fault = fault ? fault : survey_mask(&self);
    self.summary.other_ground_offset = (size_t)(self.from.next - (const uint8_t *)packed.data);
    fault =
        fault ? fault : survey_layer(&self, (layer_kind){.label_count = PWK_AREA_COUNT, .is_ground = true});
    fault = fault ? fault : survey_layer(&self, (layer_kind){.label_count = 1});
    *summary = self.summary;
    if (fault || self.from.is_damaged) {
        return fault ? fault : "a number is cut short or too long";
    }
    return self.from.next == self.from.end ? NULL : "bytes are left over";
}
