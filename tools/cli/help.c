#include "tools/cli/help.h"

#include "tools/cli/arguments.h"

void print_overview(FILE *stream, const cli_command *const *commands)
{
    (void)fputs("Polywalk bakes navigation meshes, finds paths and moves crowds on them.\n\n"
                "Usage: polywalk COMMAND FILE [FLAGS]\n"
                "       polywalk COMMAND --help\n"
                "       polywalk --version\n\n"
                "Commands:\n",
                stream);
    for (const cli_command *const *command = commands; *command; command++) {
        (void)fprintf(stream, "  %-8s%s\n", (*command)->name, (*command)->summary);
    }
    (void)fputs("\nExamples:\n", stream);
    for (const cli_command *const *command = commands; *command; command++) {
        (void)fprintf(stream, "  %s\n", (*command)->example);
    }
}

static void print_flag(const cli_flag *flag)
{
    const char short_form[] = {'-', flag->letter, ',', ' ', '\0'};
    char spelling[64];
    (void)snprintf(spelling, sizeof spelling, "%s--%s %s", flag->letter ? short_form : "", flag->name,
                   flag->placeholder ? flag->placeholder : "");
    printf("  %-29s%s\n", spelling, flag->help);
}

void print_command_help(const cli_command *command)
{
    printf("%s.\n\nUsage: %s\n\nFlags:\n", command->summary, command->usage);
    for (int index = 0; index < MOST_FLAGS && command->flags[index]; index++) {
        print_flag(command->flags[index]);
    }
    if (command->settings) {
        printf("\nSettings, with [defaults]. Sizes are in world units, after --scale:\n");
    }
    for (int index = 0; index < PWK_SETTING_COUNT; index++) {
        if (takes_setting(command, index)) {
            const pwk_setting *setting = &pwk_settings[index];
            const flag_name name = setting_flag_name(setting);
            print_flag(&(cli_flag){name.text, setting->placeholder, setting->help, 0});
        }
    }
    printf("\nExample:\n  %s\n", command->example);
}
