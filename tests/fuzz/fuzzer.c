/* The entry points for libFuzzer. FUZZ_TARGET names the target, and its seeds are written to FUZZ_CORPUS. */
#include "tests/fuzz/targets.h"

#include <polywalk/file.h>

int LLVMFuzzerInitialize(const int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const fuzz_target *chosen;

static void write_seed(void *user, const void *data, size_t size)
{
    int *count = user;
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/seed-%d", getenv("FUZZ_CORPUS"), ++*count);
    REQUIRE(pwk_file_write(path, data, size, NULL) == PWK_OK);
}

int LLVMFuzzerInitialize(const int *count, char ***words)
{
    (void)count;
    (void)words;
    const char *name = getenv("FUZZ_TARGET");
    for (const fuzz_target *const *target = fuzz_targets; *target; target++) {
        chosen = name && strcmp(name, (*target)->name) == 0 ? *target : chosen;
    }
    if (!chosen) {
        for (const fuzz_target *const *target = fuzz_targets; *target; target++) {
            printf("%s\n", (*target)->name);
        }
        exit(name ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    if (getenv("FUZZ_CORPUS")) {
        chosen->list_seeds(write_seed, &(int){0});
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    run_on_copy(chosen, data, size);
    return 0;
}
