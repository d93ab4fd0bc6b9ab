// A slip on the command line must not cost a person a file, or an hour's play that turns out to
// have nowhere to go.
#include "cli/command.h"

// The same for every spelling of a file, whether or not it exists yet.
static Path identity(const char *path) {
    Path real;
    if (file_real_path(path, &real))
        return real;
    if (file_real_path(path_folder(path).text, &real))
        return path_join(real.text, path_name(path));
    return path_format("%s", path);
}

static bool same_file(const char *a, const char *b) {
    return string_equal(identity(a).text, identity(b).text);
}

static bool names_a_file(const Option *option) {
    return option->argument && string_starts_with(option->argument, "FILE");
}

static bool check_unshared(const Arguments *arguments, const Option *output, const char *path,
                           Error *error) {
    for (size_t i = 0; i < arguments->operands.count; i++)
        if (file_info(path).kind == FILE_REGULAR && same_file(path, arguments->operands.items[i]))
            return FAIL_VALUE(error, "--%s would overwrite %s", output->name, path);
    for (size_t i = 0; i < arguments->options.count; i++) {
        const GivenOption *other = &arguments->options.items[i];
        if (other->option != output && names_a_file(other->option) && same_file(path, other->value))
            return FAIL_VALUE(error, "--%s and --%s both name %s", output->name,
                              other->option->name, path);
    }
    return true;
}

static bool check_output(const Arguments *arguments, const Option *output, Error *error) {
    const char *path = option_text(arguments, output);
    if (!path || file_info(path).kind == FILE_SPECIAL)
        return true;
    if (string_equal(path, "-") && option_text(arguments, &OPTION_JSON))
        return FAIL_VALUE(error, "--%s - and --json cannot both have stdout", output->name);
    if (string_ends_with_any_case(path, ".lua"))
        return FAIL_VALUE(error, "--%s names a file to write, and %s is a script's name",
                          output->name, path);
    FileWriter trial;
    if (!check_unshared(arguments, output, path, error) || !file_begin(&trial, path, error))
        return false;
    file_discard(&trial);
    return true;
}

bool outputs_check(const Arguments *arguments, const Option *const *outputs, Error *error) {
    for (; *outputs; outputs++)
        if (!check_output(arguments, *outputs, error))
            return false;
    return true;
}
