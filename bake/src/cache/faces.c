#include "bake/src/cache/faces.h"

#include <stdlib.h>

enum {
    NUMBERS_IN_FACE = 10
};

/* The area of a solid does not matter. */
static uint32_t label_of(const pwk_grid_face *face)
{
    return face->is_ground ? 1u + face->area : 0;
}

/* Row by row, which keeps the differences small. Those that tie are packed alike, so any qsort will do. */
static int compare_faces(const void *first, const void *second)
{
    const pwk_grid_face *a = first;
    const pwk_grid_face *b = second;
    for (uint32_t i = 0; i < 3; i++) {
        const pwk_grid_vertex way = {a->corners[i].x - b->corners[i].x, a->corners[i].y - b->corners[i].y,
                                     a->corners[i].z - b->corners[i].z};
        if (way.z || way.x || way.y) {
            return way.z ? way.z : way.x ? way.x : way.y;
        }
    }
    return (int)label_of(a) - (int)label_of(b);
}

static void put_corner(pwk_packed_bytes *bytes, pwk_grid_vertex from, pwk_grid_vertex to)
{
    pwk_put_varint(bytes, pwk_zigzag_encode(to.x - from.x));
    pwk_put_varint(bytes, pwk_zigzag_encode(to.y - from.y));
    pwk_put_varint(bytes, pwk_zigzag_encode(to.z - from.z));
}

pwk_status pwk_pack_faces(pwk_grid_face *faces, uint32_t count, pwk_arena *arena, pwk_packed_bytes *bytes)
{
    qsort(faces, count, sizeof *faces, compare_faces);
    PWK_TRY(PWK_RESERVE(arena, *bytes, PWK_NUMBER_BYTES * (NUMBERS_IN_FACE * (size_t)count + 1)));
    pwk_put_varint(bytes, count);
    for (uint32_t i = 0; i < count; i++) {
        const pwk_grid_vertex *corners = faces[i].corners;
        pwk_put_varint(bytes, label_of(&faces[i]));
        put_corner(bytes, i > 0 ? faces[i - 1].corners[0] : (pwk_grid_vertex){0}, corners[0]);
        put_corner(bytes, corners[0], corners[1]);
        put_corner(bytes, corners[0], corners[2]);
    }
    return PWK_OK;
}

pwk_face_reader pwk_face_reader_of(pwk_token_reader *from)
{
    return (pwk_face_reader){.from = from, .left = pwk_read_varint(from)};
}

static bool read_corner(pwk_token_reader *reader, pwk_grid_vertex from, pwk_grid_vertex *corner)
{
    const int64_t x = from.x + pwk_zigzag_decode(pwk_read_varint(reader));
    const int64_t y = from.y + pwk_zigzag_decode(pwk_read_varint(reader));
    const int64_t z = from.z + pwk_zigzag_decode(pwk_read_varint(reader));
    if (!pwk_is_on_grid(x, y, z) || reader->is_damaged) {
        return false;
    }
    *corner = (pwk_grid_vertex){(int32_t)x, (int32_t)y, (int32_t)z};
    return true;
}

bool pwk_read_face(pwk_face_reader *reader, pwk_grid_face *face)
{
    if (reader->left == 0) {
        return false;
    }
    const uint64_t label = pwk_read_varint(reader->from);
    pwk_grid_vertex *corners = face->corners;
    if (label > PWK_AREA_COUNT || !read_corner(reader->from, reader->first_corner, &corners[0]) ||
        !read_corner(reader->from, corners[0], &corners[1]) ||
        !read_corner(reader->from, corners[0], &corners[2])) {
        return false;
    }
    face->is_ground = label > 0;
    face->area = (pwk_area)(label - face->is_ground);
    reader->first_corner = corners[0];
    reader->left--;
    return true;
}

pwk_status pwk_unpack_faces(pwk_blob packed, const pwk_packed_summary *summary, pwk_arena *arena,
                            pwk_grid_faces *faces)
{
    pwk_token_reader from = pwk_token_reader_of(packed, 0);
    from.next += summary->geometry_offset;
    pwk_face_reader reader = pwk_face_reader_of(&from);
    PWK_TRY(PWK_RESERVE(arena, *faces, (size_t)reader.left));
    while (pwk_read_face(&reader, &faces->items[faces->count])) {
        faces->count++;
    }
    return PWK_OK;
}
