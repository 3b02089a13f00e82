#include <polywalk/query.h>

pwk_load_options pwk_load_options_default(void)
{
    return (pwk_load_options){.borrow = false};
}

pwk_query_options pwk_query_options_default(void)
{
    return (pwk_query_options){.snap_sideways = 2, .snap_vertical = 4, .mode = PWK_PATH_SHORTEST};
}
