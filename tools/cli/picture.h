/* The flags of commands that draw a mesh or a map. */
#ifndef POLYWALK_CLI_PICTURE_H
#define POLYWALK_CLI_PICTURE_H

#include "tools/cli/command.h"

#include <polywalk/export.h>

extern const cli_flag size_flag, color_flag, title_flag;

/* They are refused unless `output`, which may be NULL, names a picture. */
pwk_status read_picture_flags(cli_call *call, const char *output, pwk_export_options *options);

#endif
