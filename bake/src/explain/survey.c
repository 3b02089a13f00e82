/* The triangles are cut by the upright plane of a ray, and the profile is walked in short strides. Where a
 * walk ends is taken from the triangles, so that the stride does not round it. */
#include "bake/src/explain/survey.h"

#include "bake/src/explain/triangles.h"

enum {
    STRIDES = 256,     /* Along a ray. */
    RAYS_IN_SIDE = 64, /* Rays aim at even steps round a square, which needs no sines. */
    RAYS = 4 * RAYS_IN_SIDE,
    HALVINGS = 8 /* Of the angle between two rays, to close in on a corner. */
};

/* Where a triangle meets the plane of a ray, in distances along it and heights. */
typedef struct pwk_ray_section {
    double first, last;
    double first_height, last_height;
    uint32_t triangle;
} section;

/* What lies in one stride. */
typedef struct column {
    const section *ground;   /* The highest within a step, or NULL. */
    double floor, floor_end; /* Its height, and how far any such ground goes. */
    double hurdle;           /* The top of all else that can be stepped over. */
    double ceiling, wall;    /* The lowest of the rest, and where any begins that is below the head. */
    uint32_t wall_triangle;
} column;

pwk_survey pwk_survey_begin(const pwk_plan *context, double reach, pwk_arena *arena)
{
    const pwk_extreme none = {.distance = HUGE_VAL};
    return (pwk_survey){context, arena, reach, .step = none, .headroom = none, .slope = none};
}

/* A stride on a slope adds to a step, and takes from the headroom. */
static double climb_of(const pwk_survey *self)
{
    return self->context->params.climb * self->context->params.height_unit + self->reach / STRIDES;
}

static double height_of(const pwk_survey *self)
{
    return self->context->params.headroom * self->context->params.height_unit - self->reach / STRIDES;
}

static bool is_seen_from_behind(const pwk_survey *self, uint32_t triangle, pwk_level_point sight)
{
    const pwk_level_point normal = pwk_triangle_normal(&self->context->level, triangle);
    return (normal.x * sight.x + normal.y * sight.y + normal.z * sight.z) *
               pwk_outward_sign(&self->context->params) >
           0;
}

/* ---- Standing ---- */

static bool is_within_reach(const pwk_survey *self, uint32_t triangle)
{
    pwk_bounds own = pwk_bounds_empty();
    for (uint32_t i = 0; i < 3; i++) {
        pwk_bounds_add(&own, pwk_corner_of(&self->context->level, triangle, i));
    }
    const float reach = (float)self->reach;
    return own.min.x <= self->feet.x + reach && own.max.x >= self->feet.x - reach &&
           own.min.z <= self->feet.z + reach && own.max.z >= self->feet.z - reach;
}

pwk_status pwk_survey_stand(pwk_survey *survey, pwk_vec3 point)
{
    const pwk_plan *context = survey->context;
    double floor = -HUGE_VAL;
    double ceilings[2] = {HUGE_VAL, HUGE_VAL}; /* Fronts and backs. */
    survey->feet = point;
    survey->triangles.count = survey->sections.count = 0;
    for (uint32_t triangle = 0; triangle < context->level.triangle_count; triangle++) {
        double height;
        if (context->facings[triangle] == PWK_FACES_NOWHERE || !is_within_reach(survey, triangle)) {
            continue;
        }
        PWK_TRY(PWK_PUSH(survey->arena, survey->triangles, triangle));
        if (!pwk_height_at(&context->level, triangle, pwk_plan_of(point), &height)) {
            continue;
        }
        if (height - (double)point.y > climb_of(survey)) {
            double *ceiling = &ceilings[is_seen_from_behind(survey, triangle, (pwk_level_point){0, 1, 0})];
            *ceiling = PWK_MIN(*ceiling, height);
        } else if (pwk_is_ground(context, triangle) && (double)point.y - height <= climb_of(survey)) {
            floor = PWK_MAX(floor, height);
        }
    }
    survey->ceiling = PWK_MIN(ceilings[0], ceilings[1]);
    survey->is_under_back = ceilings[1] < ceilings[0] - context->params.height_unit;
    survey->feet.y = isfinite(floor) ? (float)floor : point.y;
    return PWK_RESERVE(survey->arena, survey->sections, survey->triangles.count);
}

/* ---- One ray ---- */

static section cut_triangle(const pwk_survey *self, uint32_t triangle, pwk_point direction)
{
    double ahead[3];
    double aside[3];
    double heights[3];
    for (uint32_t i = 0; i < 3; i++) {
        const pwk_vec3 corner = pwk_corner_of(&self->context->level, triangle, i);
        const pwk_point way = pwk_point_minus(pwk_plan_of(corner), pwk_plan_of(self->feet));
        ahead[i] = pwk_dot(direction, way);
        aside[i] = pwk_cross(direction, way);
        heights[i] = (double)corner.y;
    }
    section cut = {.first = HUGE_VAL, .last = -HUGE_VAL, .triangle = triangle};
    for (uint32_t a = 0, b = 2; a < 3; b = a++) {
        if ((aside[a] < 0) == (aside[b] < 0)) {
            continue;
        }
        const double share = aside[a] / (aside[a] - aside[b]);
        const double along = ahead[a] + (ahead[b] - ahead[a]) * share;
        const double height = heights[a] + (heights[b] - heights[a]) * share;
        cut.first_height = along < cut.first ? height : cut.first_height;
        cut.last_height = along >= cut.last ? height : cut.last_height;
        cut.first = PWK_MIN(cut.first, along);
        cut.last = PWK_MAX(cut.last, along);
    }
    return cut;
}

static section clipped(section cut, double first, double last)
{
    const double length = cut.last - cut.first;
    const double rise = length > 0 ? (cut.last_height - cut.first_height) / length : 0;
    first = PWK_MAX(first, cut.first);
    last = PWK_MIN(last, cut.last);
    return (section){first, last, cut.first_height + rise * (first - cut.first),
                     cut.last_height - rise * (cut.last - last), cut.triangle};
}

/* `level` is the height of the floor before the stride. */
static column read_column(const pwk_survey *self, double first, double last, double level)
{
    column found = {NULL, -HUGE_VAL, first, -HUGE_VAL, HUGE_VAL, HUGE_VAL, PWK_NONE};
    for (const section *cut = self->sections.items; cut < self->sections.items + self->sections.count;
         cut++) {
        if (cut->first > last || cut->last < first) {
            continue;
        }
        const section part = clipped(*cut, first, last);
        const double low = PWK_MIN(part.first_height, part.last_height);
        const double high = PWK_MAX(part.first_height, part.last_height);
        if (high > level + climb_of(self)) {
            found.ceiling = PWK_MIN(found.ceiling, low);
            if (low < level + height_of(self) && part.first < found.wall) {
                found.wall = part.first;
                found.wall_triangle = part.triangle;
            }
        } else if (!pwk_is_ground(self->context, part.triangle)) {
            found.hurdle = PWK_MAX(found.hurdle, high);
        } else if (high >= level - climb_of(self)) {
            found.ground = high > found.floor ? cut : found.ground;
            found.floor = PWK_MAX(found.floor, high);
            found.floor_end = PWK_MAX(found.floor_end, part.last);
        }
    }
    return found;
}

static pwk_vec3 place_along(const pwk_survey *self, pwk_point direction, double distance, double height)
{
    const pwk_vec3 at = pwk_moved_by(self->feet, (pwk_point){direction.x * distance, direction.z * distance});
    return (pwk_vec3){at.x, (float)height, at.z};
}

/* `sign` is 1 if more is worse. Values that are within `tolerance` count as equal. */
static void note(pwk_extreme *worst, pwk_extreme seen, double value, double sign, double tolerance)
{
    const double excess = isfinite(worst->distance) ? (value - worst->value) * sign : HUGE_VAL;
    if (isfinite(value) &&
        (excess > tolerance || (excess >= -tolerance && seen.distance < worst->distance))) {
        *worst = seen;
        worst->value = value;
    }
}

static void note_column(pwk_survey *self, const column *own, pwk_extreme seen, double step)
{
    const double rounding = self->context->params.height_unit / 8;
    const pwk_level_point normal = pwk_triangle_normal(&self->context->level, seen.triangle);
    const double area = sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    if (step <= climb_of(self)) { /* A kerb before a step down can add up to more. */
        note(&self->step, seen, step, 1, rounding);
    }
    note(&self->headroom, seen, fmax(own->ceiling - PWK_MAX(own->floor, own->hurdle), 0), -1, rounding);
    note(&self->slope, seen, 1 - fabs(normal.y) / area, 1, 1e-5);
}

static double height_along(const section *cut, double distance)
{
    const double within = pwk_clamp_real(distance, cut->first, cut->last);
    return clipped(*cut, within, within).last_height;
}

/* Taken where the two pieces of ground meet, so that their slopes add nothing. */
static double step_between(const section *before, const section *after, double start, double hurdle)
{
    const double meeting = PWK_MAX(after->first, PWK_MIN(before->last, start));
    const double heights[2] = {height_along(before, meeting), height_along(after, meeting)};
    return PWK_MAX(hurdle, PWK_MAX(heights[0], heights[1])) - PWK_MIN(heights[0], heights[1]);
}

/* Like the bake, it passes over a crack in the floor that is narrower than a cell. */
static pwk_walk_end walk_profile(pwk_survey *self, pwk_point direction)
{
    const double stride = self->reach / STRIDES;
    double level = (double)self->feet.y;
    const section *before = NULL;
    double hurdle = -HUGE_VAL;
    double edge = 0;
    for (uint32_t i = 0; i < STRIDES; i++) {
        const double start = i * stride;
        const column own = read_column(self, start, start + stride, level);
        if (isfinite(own.wall) || start - edge > (double)self->context->params.settings.cell_size) {
            const bool is_drop = !isfinite(own.wall) || start - edge > stride;
            const double distance = is_drop ? edge : own.wall;
            const bool is_back =
                !is_drop &&
                is_seen_from_behind(self, own.wall_triangle, (pwk_level_point){direction.x, 0, direction.z});
            return (pwk_walk_end){distance, direction, place_along(self, direction, distance, level), is_drop,
                                  is_back};
        }
        hurdle = PWK_MAX(hurdle, own.hurdle);
        if (own.ground) {
            const pwk_extreme seen = {0, start, place_along(self, direction, start, own.floor),
                                      own.ground->triangle};
            note_column(self, &own, seen,
                        step_between(before ? before : own.ground, own.ground, start, hurdle));
            before = own.ground;
            hurdle = -HUGE_VAL;
            level = own.floor;
            edge = own.floor_end;
        }
    }
    return (pwk_walk_end){HUGE_VAL, direction, self->feet, false, false};
}

pwk_walk_end pwk_survey_walk(pwk_survey *survey, pwk_point direction)
{
    const double length = sqrt(pwk_dot(direction, direction));
    direction = (pwk_point){direction.x / length, direction.z / length};
    survey->sections.count = 0;
    for (uint32_t i = 0; i < survey->triangles.count; i++) {
        const section cut = cut_triangle(survey, survey->triangles.items[i], direction);
        survey->sections.items[survey->sections.count] = cut;
        survey->sections.count += cut.first <= survey->reach && cut.last >= 0;
    }
    return walk_profile(survey, direction);
}

/* ---- All round ---- */

static pwk_point direction_of(uint32_t ray)
{
    pwk_point direction = {1, 2.0 * (ray % RAYS_IN_SIDE) / RAYS_IN_SIDE - 1};
    for (uint32_t side = 0; side < ray / RAYS_IN_SIDE; side++) {
        direction = (pwk_point){-direction.z, direction.x};
    }
    return direction;
}

static pwk_walk_end nearer_of(pwk_walk_end a, pwk_walk_end b)
{
    return b.distance < a.distance ? b : a;
}

static pwk_walk_end close_in(pwk_survey *self, pwk_walk_end best)
{
    for (uint32_t i = 0; i < HALVINGS && isfinite(best.distance); i++) {
        const pwk_point ahead = best.direction;
        const double turn = 1.0 / (RAYS_IN_SIDE << i);
        const pwk_point aside = {-ahead.z * turn, ahead.x * turn};
        best = nearer_of(best, pwk_survey_walk(self, pwk_point_plus(ahead, aside)));
        best = nearer_of(best, pwk_survey_walk(self, pwk_point_minus(ahead, aside)));
    }
    return best;
}

void pwk_survey_look_round(pwk_survey *survey, pwk_walk_end nearest[2])
{
    pwk_walk_end all[RAYS];
    uint32_t best = 0;
    for (uint32_t ray = 0; ray < RAYS; ray++) {
        all[ray] = pwk_survey_walk(survey, direction_of(ray));
        best = all[ray].distance < all[best].distance ? ray : best;
    }
    pwk_walk_end opposite = all[(best + RAYS / 2) % RAYS];
    for (uint32_t turn = 3 * RAYS / 8; turn <= 5 * RAYS / 8; turn++) {
        opposite = nearer_of(opposite, all[(best + turn) % RAYS]);
    }
    nearest[0] = close_in(survey, all[best]);
    nearest[1] = close_in(survey, opposite);
}
