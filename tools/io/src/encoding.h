/* Character encodings. */
#ifndef POLYWALK_IO_ENCODING_H
#define POLYWALK_IO_ENCODING_H

#include "tools/io/src/source.h"

/* Rewrites raw bytes as UTF-8 without a mark, from whichever encoding they turn out to be in. */
pwk_status pwk_convert_to_utf8(pwk_source *source, pwk_error *error);

#endif
