/* A set of polygons that can be emptied at once. */
#ifndef POLYWALK_QUERY_MARKS_H
#define POLYWALK_QUERY_MARKS_H

#include "query/src/mesh.h"

typedef struct pwk_marks {
    uint32_t *stamps;
    uint32_t count, stamp;
} pwk_marks;

static inline pwk_status pwk_marks_create(const pwk_mesh *mesh, pwk_arena *arena, pwk_marks *marks)
{
    *marks = (pwk_marks){.count = mesh->info.stored_polygon_count, .stamp = 1};
    return PWK_NEW_ZEROED(arena, marks->stamps, marks->count);
}

static inline void pwk_marks_clear(pwk_marks *marks)
{
    if (++marks->stamp == 0) {
        memset(marks->stamps, 0, marks->count * sizeof *marks->stamps);
        marks->stamp = 1;
    }
}

static inline bool pwk_is_marked(const pwk_marks *marks, uint32_t polygon)
{
    return marks->stamps[polygon] == marks->stamp;
}

/* Returns whether the polygon is new to the set. */
static inline bool pwk_mark(pwk_marks *marks, uint32_t polygon)
{
    const bool is_new = !pwk_is_marked(marks, polygon);
    marks->stamps[polygon] = marks->stamp;
    return is_new;
}

#endif
