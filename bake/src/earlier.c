#include "bake/src/earlier.h"

pwk_status pwk_check_earlier(const pwk_bake_config *config, pwk_error *error)
{
    if (!config->earlier && config->earlier_size == 0) {
        return PWK_OK;
    }
    pwk_error cause;
    const pwk_status status = pwk_format_validate(config->earlier, config->earlier_size, &cause);
    return status == PWK_OK ? PWK_OK
                            : PWK_FAIL(error, status, "the earlier bake cannot be reused: %s", cause.message);
}

pwk_status pwk_find_earlier_mesh(const pwk_plan *plan, pwk_earlier_mesh *earlier, pwk_error *error)
{
    const pwk_archive_header *header = plan->config.earlier;
    const pwk_description own = {.settings = plan->rules.settings, .frame = plan->frame};
    *earlier = (pwk_earlier_mesh){0};
    for (uint32_t profile = 0; header && profile < pwk_count_profiles(header); profile++) {
        PWK_TRY(pwk_archive_view_profile(header, profile, &earlier->archive, error));
        if (pwk_check_alike(&own, &earlier->archive.description, NULL) == PWK_OK) {
            return pwk_read_inputs(header, profile, &earlier->inputs, error);
        }
    }
    return PWK_OK;
}

bool pwk_reuse_tile(const pwk_earlier_mesh *earlier, pwk_made_tile *tile)
{
    if (pwk_find_input(earlier->inputs, tile->place) != tile->input) {
        return false;
    }
    const uint32_t index = pwk_archive_find_tile(&earlier->archive, tile->place);
    if (index != PWK_NONE) {
        const pwk_placed_tile stored = pwk_archive_placed_tile(&earlier->archive, index);
        tile->bytes = (pwk_tile_bytes){stored.data, stored.size};
        tile->is_reused = true;
    }
    return true;
}
