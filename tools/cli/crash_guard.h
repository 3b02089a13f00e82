/* Turns a crash in someone else's library into an error message and exit status 1. */
#ifndef POLYWALK_CLI_CRASH_GUARD_H
#define POLYWALK_CLI_CRASH_GUARD_H

/* For one stretch at a time, on the main thread, while no output file is being written. */
void begin_crash_guard(const char *path, const char *cause);
void end_crash_guard(void);

#endif
