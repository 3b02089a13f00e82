/* Gets a level and its settings from a command's operand, --config and the setting flags. */
#ifndef POLYWALK_CLI_LEVEL_H
#define POLYWALK_CLI_LEVEL_H

#include "tools/cli/command.h"

/* Takes every format of level. The command must have `config_flag`. The caller destroys `config` and frees
 * `level` with pwk_obj_free, whether or not this succeeds. */
pwk_status read_operand_level(cli_call *call, pwk_config **config, pwk_level *level);

/* The same in two steps, for a command with work to do between them. */
pwk_status read_level_settings(cli_call *call, pwk_config **config);

/* Fills either `level` or `stream`; the other is NULL. */
pwk_status read_level_geometry(cli_call *call, const pwk_config *config, pwk_level *level,
                               pwk_obj_stream *stream);

#endif
