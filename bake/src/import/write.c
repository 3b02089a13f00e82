/* Writes imported polygons as the bytes of a tile. */
#include "bake/src/import/ground.h"

#include "bake/src/encode.h"

typedef struct tile_writer {
    const pwk_ground *ground;
    uint32_t *stored; /* For each vertex, its number in the tile; PWK_NONE if no polygon has it. */
    uint32_t stored_count;
    pwk_tile_polygon *records;
    PWK_ARRAY(uint8_t) triangles;
} tile_writer;

/* ---- Height triangles ---- */

/* What is left of a convex polygon while its ears are cut off. */
typedef struct remnant {
    pwk_point points[PWK_MAX_CORNERS];
    uint8_t corners[PWK_MAX_CORNERS];
    uint32_t count;
} remnant;

static pwk_point point_at(const remnant *rest, uint32_t place)
{
    return rest->points[rest->corners[place % rest->count]];
}

static bool is_sound_fan(const remnant *rest)
{
    for (uint32_t i = 2; i < rest->count; i++) {
        if (pwk_turn(point_at(rest, 0), point_at(rest, i - 1), point_at(rest, i)) == 0) {
            return false;
        }
    }
    return true;
}

/* The place before the ear that has the shortest base, of those that have an area and leave one. */
static uint32_t choose_ear(const remnant *rest)
{
    uint32_t best = 0;
    double least = HUGE_VAL;
    for (uint32_t place = 0; place < rest->count; place++) {
        const pwk_point from = point_at(rest, place);
        const pwk_point to = point_at(rest, place + 2);
        if (pwk_distance_squared(from, to) < least && pwk_turn(from, point_at(rest, place + 1), to) > 0 &&
            pwk_turn(from, to, point_at(rest, place + 3)) > 0) {
            best = place;
            least = pwk_distance_squared(from, to);
        }
    }
    return best;
}

/* A fan needs no storing, but would pass by the height of a corner in line with its first. */
static pwk_status add_triangles(tile_writer *self, pwk_ground_polygon polygon)
{
    const pwk_ground *ground = self->ground;
    remnant rest = {.count = polygon.corner_count};
    for (uint32_t i = 0; i < rest.count; i++) {
        rest.points[i] = pwk_ground_point(ground, ground->corners.items[polygon.first_corner + i]);
        rest.corners[i] = (uint8_t)i;
    }
    if (is_sound_fan(&rest)) {
        return PWK_OK;
    }
    for (; rest.count >= 3; rest.count--) {
        const uint32_t place = choose_ear(&rest);
        for (uint32_t i = 0; i < 3; i++) {
            PWK_TRY(PWK_PUSH(ground->scratch, self->triangles, rest.corners[(place + i) % rest.count]));
        }
        const uint32_t tip = (place + 1) % rest.count;
        memmove(rest.corners + tip, rest.corners + tip + 1, rest.count - tip - 1);
    }
    return PWK_OK;
}

/* ---- The tile ---- */

static pwk_status make_records(tile_writer *self)
{
    const pwk_ground *ground = self->ground;
    PWK_TRY(PWK_NEW(ground->scratch, self->records, ground->polygons.count + 1));
    for (uint32_t i = 0; i < ground->polygons.count; i++) {
        const pwk_ground_polygon polygon = ground->polygons.items[i];
        self->records[i] = (pwk_tile_polygon){.first_corner = polygon.first_corner,
                                              .first_triangle_byte = self->triangles.count,
                                              .area = ground->input->faces[polygon.face].area};
        PWK_TRY(add_triangles(self, polygon));
    }
    self->records[ground->polygons.count] = (pwk_tile_polygon){.first_corner = ground->corners.count,
                                                               .first_triangle_byte = self->triangles.count};
    return PWK_OK;
}

static pwk_status number_vertices(tile_writer *self)
{
    const pwk_ground *ground = self->ground;
    PWK_TRY(PWK_NEW(ground->scratch, self->stored, ground->vertices.count));
    memset(self->stored, 0xFF, ground->vertices.count * sizeof *self->stored);
    for (uint32_t corner = 0; corner < ground->corners.count; corner++) {
        uint32_t *number = &self->stored[ground->corners.items[corner]];
        *number = *number == PWK_NONE ? self->stored_count++ : *number;
    }
    return PWK_OK;
}

static void write_corners(const tile_writer *self, pwk_ground_polygon polygon, const pwk_tile_layout *layout,
                          uint8_t *data)
{
    const pwk_ground *ground = self->ground;
    const uint32_t *corners = ground->corners.items + polygon.first_corner;
    pwk_vec3 *vertices = (void *)(data + layout->vertices);
    for (uint32_t i = 0; i < polygon.corner_count; i++) {
        const uint32_t vertex = corners[i];
        const uint32_t beyond = pwk_ground_left_of(ground, corners[(i + 1) % polygon.corner_count], vertex);
        const size_t at = 2 * (size_t)(polygon.first_corner + i);
        vertices[self->stored[vertex]] = ground->vertices.items[vertex];
        pwk_write_index(data + layout->corners, layout->index_size, at, self->stored[vertex]);
        pwk_write_index(data + layout->corners, layout->index_size, at + 1,
                        beyond == PWK_NONE ? PWK_EDGE_WALL : beyond);
    }
}

pwk_status pwk_begin_imported_tile(const pwk_ground *ground, pwk_tile_header *header, uint8_t **data)
{
    const pwk_status status = pwk_begin_tile(header, ground->arena, data);
    if (status == PWK_ERROR_LIMIT) {
        return PWK_FAIL(ground->error, status, "the polygons take more than a tile's limit of 4 GiB");
    }
    return status;
}

pwk_status pwk_write_ground(const pwk_ground *ground, uint32_t fingerprint, pwk_tile *tile)
{
    tile_writer self = {.ground = ground};
    PWK_TRY(make_records(&self));
    PWK_TRY(number_vertices(&self));
    pwk_tile_header header = {.vertex_count = self.stored_count,
                              .polygon_count = ground->polygons.count,
                              .corner_count = ground->corners.count,
                              .triangle_byte_count = self.triangles.count,
                              .detail_step = 1,
                              .fingerprint = fingerprint};
    const pwk_tile_layout layout = pwk_tile_lay_out(&header);
    uint8_t *data;
    PWK_TRY(pwk_begin_imported_tile(ground, &header, &data));
    memcpy(data + layout.polygons, self.records, (header.polygon_count + 1) * sizeof *self.records);
    for (uint32_t polygon = 0; polygon < header.polygon_count; polygon++) {
        write_corners(&self, ground->polygons.items[polygon], &layout, data);
    }
    if (self.triangles.count > 0) {
        memcpy(data + layout.triangles, self.triangles.items, self.triangles.count);
    }
    pwk_tile_seal(data);
    *tile = pwk_tile_view(data);
    return PWK_OK;
}
