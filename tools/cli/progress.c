#define _POSIX_C_SOURCE 200809L
#include "tools/cli/progress.h"

#include "tools/cli/report.h"

#include <unistd.h>

#define SECONDS_BETWEEN_DRAWS 0.05

static bool draw(void *user, uint32_t done, uint32_t total)
{
    static const char full[] = "##############################";
    progress_bar *bar = user;
    const double now = seconds_now();
    if (now >= bar->next_draw && total > 0) {
        const int length = (int)sizeof full - 1;
        const int filled = (int)((uint64_t)done * (uint64_t)length / total);
        bar->width = fprintf(stderr, "\rbaking [%-*.*s] %u of %u tiles", length, filled, full, done, total);
        bar->next_draw = now + SECONDS_BETWEEN_DRAWS;
    }
    return true;
}

void attach_progress_bar(progress_bar *bar, pwk_bake_config *config)
{
    *bar = (progress_bar){0};
    if (isatty(STDERR_FILENO)) {
        config->progress = draw;
        config->progress_user = bar;
    }
}

void erase_progress_bar(const progress_bar *bar)
{
    if (bar->width > 0) {
        (void)fprintf(stderr, "\r%*s\r", bar->width, "");
    }
}
