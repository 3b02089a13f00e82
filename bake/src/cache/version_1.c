#include "bake/src/cache/version_1.h"

#include "bake/src/base/footprint.h"
#include "bake/src/cache/unpack.h"
#include "bake/src/filter/neighbours.h"

void pwk_adopt_version_1(pwk_bake_params *params)
{
    const double radius = (double)params->settings.agent.radius / (double)params->settings.cell_size;
    params->margin = pwk_round_up(radius - 1e-3) + 2;
    params->roughness = PWK_CELL_DIAGONAL;
}

/* A step was the gap between two ranges of height. */
static pwk_status connect_spans(pwk_surface *surface, pwk_arena *arena)
{
    pwk_step_links doubtful = {0};
    PWK_TRY(PWK_CHOOSE_KERNEL(surface->window.context, pwk_connect_neighbours)(surface, arena, &doubtful));
    for (uint32_t i = 0; i < surface->step_links.count; i++) {
        pwk_link_if_free(surface, surface->step_links.items[i]);
    }
    for (uint32_t i = 0; i < doubtful.count; i++) {
        const pwk_step_link link = doubtful.items[i];
        const int32_t gap = pwk_max(surface->lows[link.span] - surface->tops[link.beside],
                                    surface->lows[link.beside] - surface->tops[link.span]);
        if (gap <= surface->window.context->params.climb) {
            pwk_link_if_free(surface, link);
        }
    }
    return PWK_OK;
}

pwk_status pwk_unpack_version_1(pwk_blob packed, const pwk_packed_summary *summary, const pwk_plan *context,
                                pwk_arena *arena, pwk_surface **surface)
{
    pwk_token_reader from = pwk_token_reader_of(packed, pwk_width_with_margin(&context->params));
    PWK_TRY(pwk_unpack_spans(&from, summary, context, arena, surface));
    pwk_mark_volumes(*surface);
    return connect_spans(*surface, arena);
}

/* ---- Into a heightfield ---- */

static inline pwk_status add_run(pwk_span_set *set, pwk_rectangle cells, pwk_span_run at, pwk_arena *arena)
{
    const pwk_rectangle row =
        pwk_rectangle_overlap(cells, (pwk_rectangle){at.x, at.z, at.x + at.count - 1, at.z});
    if (pwk_rectangle_is_empty(row) || at.first.label >= PWK_RAISED) {
        return PWK_OK;
    }
    for (int32_t x = row.first_x; x <= row.last_x; x++) {
        const uint32_t column = pwk_column_in_square(cells, x, at.z);
        if (set->lows[column] != PWK_NO_SPAN) {
            PWK_TRY(pwk_move_to_overflow(set, column, arena));
        }
        set->lows[column] = (int32_t)(at.first.low + at.first.rise * (x - at.x));
        set->highs[column] = set->lows[column] + (int32_t)at.first.thickness;
        if (set->areas) {
            set->areas[column] = (int32_t)at.first.label;
        }
    }
    return PWK_OK;
}

static pwk_status add_stack(pwk_token_reader *from, pwk_rectangle cells, pwk_arena *arena, pwk_span_set *set)
{
    while (pwk_has_layer(from)) {
        for (pwk_span_run at; pwk_read_run(from, &at);) {
            PWK_TRY(add_run(set, cells, at, arena));
        }
    }
    return PWK_OK;
}

static pwk_status unpack_voxels(pwk_blob packed, const pwk_packed_summary *summary, pwk_arena *arena,
                                pwk_voxels *voxels)
{
    const pwk_rectangle cells = pwk_window_in_square(&voxels->window);
    pwk_token_reader from =
        pwk_token_reader_of(packed, pwk_width_with_margin(&voxels->window.context->params));
    PWK_TRY(add_stack(&from, cells, arena, &voxels->ground));
    from.next = (const uint8_t *)packed.data + summary->geometry_offset;
    PWK_TRY(add_stack(&from, cells, arena, &voxels->ground));
    return add_stack(&from, cells, arena, &voxels->solid);
}

/* ---- Pieces ---- */

/* The old erosion took up to two cells more than the radius, and a piece has to bridge those. */
static pwk_status find_columns_near(const pwk_window *window, const pwk_grid_face *faces, uint32_t count,
                                    pwk_arena *arena, bool **is_near)
{
    const pwk_rectangle cells = pwk_window_in_world(window);
    PWK_TRY(PWK_NEW_ZEROED(arena, *is_near, pwk_window_column_count(window)));
    for (const pwk_grid_face *face = faces; face < faces + count; face++) {
        const pwk_point at[3] = {pwk_vertex_in_cells(face->corners[0]), pwk_vertex_in_cells(face->corners[1]),
                                 pwk_vertex_in_cells(face->corners[2])};
        const pwk_grid_segment sides[3] = {{at[0], at[1]}, {at[1], at[2]}, {at[2], at[0]}};
        const pwk_footprint footprint =
            pwk_footprint_of(sides, 3, pwk_round_up(window->context->params.radius) + 2);
        const pwk_rectangle rows = pwk_rectangle_overlap(cells, footprint.cells);
        for (int32_t z = rows.first_z; z <= rows.last_z; z++) {
            const pwk_rectangle row = pwk_rectangle_overlap(cells, pwk_footprint_rows(&footprint, z, z));
            for (int32_t x = row.first_x; x <= row.last_x; x++) {
                (*is_near)[pwk_column_in_square(cells, x, z)] = true;
            }
        }
    }
    return PWK_OK;
}

/* Away from the pieces both surfaces have the same spans. */
static void copy_far_spans(const pwk_surface *stored, const bool *is_near, bool with_areas,
                           pwk_surface *fresh)
{
    for (uint32_t span = 1; span < stored->span_count; span++) {
        const uint32_t column = stored->columns[span];
        const uint32_t same = pwk_first_span_from(fresh, column, stored->tops[span]);
        if (!is_near[column] && same < fresh->first_spans[column + 1] &&
            fresh->tops[same] == stored->tops[span]) {
            fresh->lows[same] = stored->lows[span];
            fresh->areas[same] = with_areas ? stored->areas[span] : fresh->areas[same];
        }
    }
}

/* A cell stays if most of its outline does. */
static void round_to_whole_cells(pwk_surface *surface)
{
    for (uint32_t i = 1; i < surface->cuts.count; i++) {
        const pwk_cut *cut = &surface->cuts.items[i];
        int32_t open = 0;
        for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
            open += pwk_max(cut->openings[direction].high - cut->openings[direction].low, 0);
        }
        surface->areas[cut->span] =
            open > 2 * surface->window.context->params.subdivision ? surface->areas[cut->span] : PWK_REMOVED;
        surface->cut_of[cut->span] = 0;
    }
    surface->cuts.count = 1;
}

pwk_status pwk_add_pieces_to_version_1(pwk_blob packed, const pwk_packed_summary *summary, pwk_plan *context,
                                       const pwk_grid_faces *faces, uint32_t piece_face_count,
                                       pwk_arena *arena, pwk_surface **surface)
{
    pwk_surface *stored;
    pwk_voxels *voxels;
    bool *is_near;
    PWK_TRY(pwk_unpack_version_1(packed, summary, context, arena, &stored));
    PWK_TRY(find_columns_near(&stored->window, faces->items, piece_face_count, arena, &is_near));
    context->tiles->has_stored_ground = true;
    PWK_TRY(pwk_voxelize_faces(context, faces, arena, &voxels));
    PWK_TRY(unpack_voxels(packed, summary, arena, voxels));
    PWK_TRY(pwk_filter_surface(voxels, arena, surface));
    copy_far_spans(stored, is_near, false, *surface);
    PWK_TRY(connect_spans(*surface, arena));
    pwk_mark_volumes(*surface);
    PWK_TRY(pwk_erode(*surface, arena));
    round_to_whole_cells(*surface);
    copy_far_spans(stored, is_near, true, *surface);
    return PWK_OK;
}
