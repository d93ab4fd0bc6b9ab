#include "cli/arguments.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>

const Option OPTION_HELP = {"help", NULL, "show this help", 'h'};
const Option OPTION_VERSION = {"version", NULL, "show Pipit's version", 0};

enum { OPERAND = 1, FIRST_LONG = 256 };

// A command's options, in the forms that getopt_long takes.
typedef struct {
    ARRAY(const Option *) options;
    ARRAY(struct option) names;
    Text letters;
} Grammar;

static void grammar_add(Grammar *grammar, const Option *option) {
    int code = option->letter ? option->letter : FIRST_LONG + (int)grammar->options.count;
    int argument = option->argument ? required_argument : no_argument;
    *ARRAY_PUSH(&grammar->options) = option;
    *ARRAY_PUSH(&grammar->names) = (struct option){option->name, argument, NULL, code};
    if (option->letter)
        text_add_format(&grammar->letters, "%c%s", option->letter, option->argument ? ":" : "");
}

static Grammar grammar_of(const Command *command) {
    Grammar grammar = {0};
    text_add_string(&grammar.letters, "-:"); // operands in order; a missing value is told apart
    for (const Option *const *option = command->options; option && *option; option++)
        grammar_add(&grammar, *option);
    grammar_add(&grammar, &OPTION_HELP);
    grammar_add(&grammar, &OPTION_VERSION);
    *ARRAY_PUSH(&grammar.names) = (struct option){0};
    return grammar;
}

static const Option *option_with_code(const Grammar *grammar, int code) {
    for (size_t i = 0; i < grammar->options.count; i++)
        if (grammar->names.items[i].val == code)
            return grammar->options.items[i];
    return NULL;
}

static bool unknown_option(const Command *command, const Grammar *grammar, const char *typed,
                           Error *error) {
    Suggestion suggestion = suggest_for(typed + strspn(typed, "-"));
    for (size_t i = 0; i < grammar->options.count; i++)
        suggest_offer(&suggestion, grammar->names.items[i].name);
    if (suggestion.distance != SIZE_MAX)
        return FAIL_VALUE(error, "unknown option '%s'; did you mean '--%s'?", typed,
                          suggestion.closest);
    if (!command->name)
        return FAIL_VALUE(error, "unknown option '%s'; see --help", typed);
    return FAIL_VALUE(error, "unknown option '%s'; see `pipit %s --help`", typed, command->name);
}

// `word` is the one that getopt_long gave `code` for.
static bool take_option(const Command *command, const Grammar *grammar, int code, const char *word,
                        Arguments *arguments, Error *error) {
    const Option *option = option_with_code(grammar, code == '?' || code == ':' ? optopt : code);
    Name typed = name_of(word);
    typed.text[strcspn(typed.text, "=")] = '\0';
    // An abbreviation that works today would break when an option is added.
    if (!option || (word[1] == '-' && !string_equal(typed.text + 2, option->name)))
        return unknown_option(command, grammar, typed.text, error);
    if (!option->argument && strchr(word, '='))
        return FAIL_VALUE(error, "--%s takes no value", option->name);
    const char *value = option->argument && code != ':' ? optarg : "";
    if (option->argument && (!*value || string_starts_with(value, "--")))
        return FAIL_VALUE(error, "--%s needs a value: --%s %s", option->name, option->name,
                          option->argument);
    *ARRAY_PUSH(&arguments->options) = (GivenOption){option, value};
    return true;
}

bool arguments_parse(const Command *command, int count, char **words, Arguments *arguments,
                     Error *error) {
    Grammar grammar = grammar_of(command);
    bool parsed = true;
    while (parsed && optind < count) {
        const char *word = words[optind];
        int code = getopt_long(count, words, grammar.letters.bytes, grammar.names.items, NULL);
        if (code == -1)
            break;
        if (code == OPERAND)
            *ARRAY_PUSH(&arguments->operands) = optarg;
        else
            parsed = take_option(command, &grammar, code, word, arguments, error);
    }
    for (int i = optind; i < count; i++)
        *ARRAY_PUSH(&arguments->operands) = words[i];
    ARRAY_FREE(&grammar.options);
    ARRAY_FREE(&grammar.names);
    text_free(&grammar.letters);
    return parsed;
}

void arguments_free(Arguments *arguments) {
    ARRAY_FREE(&arguments->operands);
    ARRAY_FREE(&arguments->options);
}

const char *option_text(const Arguments *arguments, const Option *option) {
    for (size_t i = arguments->options.count; i-- > 0;)
        if (arguments->options.items[i].option == option)
            return arguments->options.items[i].value;
    return NULL;
}

bool option_integer(const Arguments *arguments, const Option *option, int64_t least, int64_t most,
                    int64_t *value, Error *error) {
    const char *text = option_text(arguments, option);
    if (!text)
        return true;
    char *end;
    errno = 0;
    int64_t whole = strtoimax(text, &end, 10);
    bool valid = !errno && end != text && !*end;
    double number;
    if (!valid && number_parse(text, &number) && number >= 0 && number < 1e15) { // such as 1e6
        whole = (int64_t)number;
        valid = (double)whole == number;
    }
    if (!valid || whole < least || whole > most)
        return FAIL_VALUE(error,
                          "--%s needs a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                          option->name, least, most, text);
    *value = whole;
    return true;
}

bool option_number(const Arguments *arguments, const Option *option, double least, double most,
                   double *value, Error *error) {
    const char *text = option_text(arguments, option);
    if (!text)
        return true;
    double number;
    if (!number_parse(text, &number) || number < least || number > most)
        return FAIL_VALUE(error, "--%s needs a number from %g to %g, not '%s'", option->name, least,
                          most, text);
    *value = number;
    return true;
}
