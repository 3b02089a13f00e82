/* Clipping after Sutherland and Hodgman (1974), and the polygons in a box. */
#include "query/src/clip.h"

#include "query/src/buckets.h"
#include "query/src/query.h"

/* Keeps what lies no farther than `limit` in a direction. */
static pwk_outline cut(const pwk_outline *whole, pwk_point direction, double limit)
{
    pwk_outline part = {.count = 0};
    const uint32_t room = sizeof part.points / sizeof *part.points;
    for (uint32_t i = 0; i < whole->count && part.count + 2 <= room; i++) {
        const pwk_point a = whole->points[i];
        const pwk_point b = whole->points[i + 1 == whole->count ? 0 : i + 1];
        const double beyond[2] = {pwk_dot(a, direction) - limit, pwk_dot(b, direction) - limit};
        if (beyond[0] <= 0) {
            part.points[part.count++] = a;
        }
        if (beyond[0] * beyond[1] < 0) {
            part.points[part.count++] = pwk_point_between(a, b, beyond[0] / (beyond[0] - beyond[1]));
        }
    }
    return part;
}

pwk_outline pwk_clip_polygon(const pwk_mesh *mesh, uint32_t polygon, pwk_point min, pwk_point max)
{
    const pwk_face face = pwk_mesh_face(mesh, polygon);
    const pwk_point corner = mesh->tiles.items[mesh->polygons.items[polygon].tile].corner;
    pwk_outline outline = {.count = face.corner_count};
    for (uint32_t i = 0; i < face.corner_count; i++) {
        const pwk_point point = pwk_face_point(&face, i);
        outline.points[i] = (pwk_point){corner.x + point.x, corner.z + point.z};
    }
    outline = cut(&outline, (pwk_point){-1, 0}, -min.x);
    outline = cut(&outline, (pwk_point){0, -1}, -min.z);
    outline = cut(&outline, (pwk_point){1, 0}, max.x);
    return cut(&outline, (pwk_point){0, 1}, max.z);
}

typedef struct box_search {
    pwk_query *query;
    pwk_access access;
    pwk_point min, max;
    float bottom, top;
    pwk_polygon_id *polygons;
    uint32_t capacity, count;
} box_search;

static void search_tile(void *context, const pwk_mesh_tile *tile, pwk_bucket_range buckets)
{
    box_search *self = context;
    const pwk_mesh *mesh = self->query->mesh;
    for (int32_t z = buckets.first_z; z <= buckets.last_z; z++) {
        const uint32_t *row = tile->first_entries + z * tile->buckets_across;
        for (uint32_t entry = row[buckets.first_x]; entry < row[buckets.last_x + 1]; entry++) {
            const uint32_t polygon = tile->entries[entry];
            const pwk_bounds *bounds = &mesh->polygons.items[polygon].bounds;
            if (pwk_mark(&self->query->marks, polygon) && mesh->polygons.items[polygon].is_shown &&
                bounds->min.y <= self->top && bounds->max.y >= self->bottom &&
                pwk_allows(&self->access, polygon) &&
                pwk_clip_polygon(mesh, polygon, self->min, self->max).count > 0 &&
                self->count++ < self->capacity) {
                self->polygons[self->count - 1] = pwk_id_of(mesh, polygon);
            }
        }
    }
}

pwk_status pwk_find_polygons_in_box(pwk_query *query, pwk_bounds box, const pwk_filter *filter,
                                    pwk_polygon_id *polygons, uint32_t capacity, uint32_t *count)
{
    PWK_TRY(query ? pwk_check_buffer(polygons, capacity, count) : PWK_ERROR_ARGUMENT);
    PWK_TRY(pwk_check_point(box.min));
    PWK_TRY(pwk_check_point(box.max));
    if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z) {
        return PWK_ERROR_ARGUMENT;
    }
    const pwk_mesh *mesh = query->mesh;
    const pwk_point slack = {mesh->tolerance, mesh->tolerance};
    box_search self = {.query = query,
                       .min = pwk_point_minus(pwk_to_cells(mesh, box.min), slack),
                       .max = pwk_point_minus(pwk_to_cells(mesh, box.max), (pwk_point){-slack.x, -slack.z}),
                       .bottom = box.min.y,
                       .top = box.max.y,
                       .polygons = polygons,
                       .capacity = capacity};
    PWK_TRY(pwk_access_from(mesh, filter, &self.access));
    PWK_TRY(pwk_marks_clear(mesh, query->arena, &query->marks));
    pwk_visit_tiles(mesh, self.min, self.max, search_tile, &self);
    *count = self.count;
    return pwk_buffer_status(capacity, *count);
}
