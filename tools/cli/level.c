#include "tools/cli/level.h"

#include "tools/cli/arguments.h"
#include "tools/cli/making.h"
#include "tools/io/src/containers.h"

/* Settings that are each in range may still clash, which is best said before a large level is read. */
static pwk_status check_settings(cli_call *call, const pwk_config *config)
{
    const char *path = flag_value(call, &config_flag);
    pwk_error clash;
    if (pwk_bake_config_validate(&config->bake, &clash) == PWK_OK) {
        return PWK_OK;
    }
    return path ? PWK_FAIL(&call->error, PWK_ERROR_FORMAT, "with %.200s: %s", path, clash.message)
                : FAIL_USAGE(call, "%s", clash.message);
}

pwk_status read_level_settings(cli_call *call, pwk_config **config)
{
    PWK_TRY(gather_settings(call, config));
    return check_settings(call, *config);
}

pwk_status read_level_geometry(cli_call *call, const pwk_config *config, pwk_level *level,
                               pwk_obj_stream *stream)
{
    pwk_obj_options options = watched_obj_options(config);
    const pwk_status status = stream ? pwk_obj_open_stream(call->operand, &options, stream, &call->error)
                                     : pwk_obj_read(call->operand, &options, level, &call->error);
    if (status == PWK_OK) {
        note_reading(&options, stream ? stream->source.frame : level->frame);
    }
    arrfree(options.matched_rules);
    return status;
}

pwk_status read_operand_level(cli_call *call, pwk_config **config, pwk_level *level)
{
    *level = (pwk_level){0};
    PWK_TRY(read_level_settings(call, config));
    return read_level_geometry(call, *config, level, NULL);
}
