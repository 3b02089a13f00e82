#include <polywalk/query.h>

pwk_load_options pwk_load_options_default(void)
{
    return (pwk_load_options){.builds_tables = true, .hierarchy_threshold = 30000};
}
