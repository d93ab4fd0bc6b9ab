#include "runtime/answers/hand_in.h"

#include "base/format/json_writer.h"
#include "script/json_fault.h"

#include <jansson.h>
#include <stdlib.h>

#define FORMAT "pipit answers"
enum { VERSION = 1 };

const char *step_ask(const LessonStep *step) {
    return step->form.kind == FORM_CHALLENGE ? step->form.goal.text : step->question;
}

Answer *hand_in_find(const HandIn *hand_in, size_t step) {
    for (size_t i = 0; i < hand_in->answers.count; i++)
        if (hand_in->answers.items[i].step == step)
            return &hand_in->answers.items[i];
    return NULL;
}

void hand_in_put(HandIn *hand_in, const Answer *answer) {
    Answer *old = hand_in_find(hand_in, answer->step);
    *(old ? old : ARRAY_PUSH(&hand_in->answers)) = *answer;
}

void hand_in_free(HandIn *hand_in) {
    ARRAY_FREE(&hand_in->answers);
    *hand_in = (HandIn){0};
}

// Reading.

static bool copy_string(char *into, size_t size, const char *text, const char *what, Error *error) {
    return string_format(into, size, "%s", text) ||
           FAIL(error, "%s is past the limit of %zu bytes", what, size - 1);
}

// What a pupil types is one line, and must not pass for another row of a table.
static void make_one_line(char *text) {
    string_replace(text, "\n\t", ' ');
}

static bool parse_values(json_t *values, Answer *answer, Error *error) {
    const char *name;
    json_t *value;
    json_object_foreach(values, name, value) {
        if (answer->value_count == MOST_STEP_NAMES || !json_is_string(value))
            return FAIL(error, "values are up to %d strings", MOST_STEP_NAMES);
        Setting *setting = &answer->values[answer->value_count++];
        if (!copy_string(setting->name.text, sizeof(Name), name, "a value's name", error) ||
            !copy_string(setting->value.text, sizeof(Name), json_string_value(value), "a value",
                         error))
            return false;
        make_one_line(setting->value.text);
    }
    return true;
}

static bool parse_answer(json_t *json, Answer *answer, Error *error) {
    json_error_t fault;
    json_int_t step = 0;
    json_t *values = NULL;
    const char *ask = "", *text = "", *seed = "0";
    int won = 0;
    if (json_unpack_ex(json, &fault, 0, "{s:I, s:s, s?s, s?o, s?s, s?b}", "step", &step, "ask",
                       &ask, "guess", &text, "values", &values, "seed", &seed, "won", &won))
        return FAIL(error, "%s", fault.text);
    if (step < 1 || step > MOST_ANSWERS)
        return FAIL(error, "a step is from 1 to %d", MOST_ANSWERS);
    *answer = (Answer){(size_t)step, .seed = strtoull(seed, NULL, 16), .won = won};
    bool fits = copy_string(answer->ask, ANSWER_SIZE, ask, "the question", error) &&
                copy_string(answer->text, ANSWER_SIZE, text, "the guess", error);
    make_one_line(answer->text);
    return fits && parse_values(values, answer, error);
}

static bool parse_answers(const json_t *list, HandIn *hand_in, Error *error) {
    if (!json_is_array(list) || json_array_size(list) > MOST_ANSWERS)
        return FAIL(error, "answers must be a list of up to %d", MOST_ANSWERS);
    for (size_t i = 0; i < json_array_size(list); i++) {
        Answer answer;
        if (!parse_answer(json_array_get(list, i), &answer, error))
            return FAIL_AT(error, "answer %zu", i + 1);
        if (hand_in_find(hand_in, answer.step))
            return FAIL(error, "step %zu is answered twice", answer.step);
        hand_in_put(hand_in, &answer);
    }
    return true;
}

static bool parse_root(json_t *root, HandIn *hand_in, Error *error) {
    json_error_t fault;
    json_t *answers = NULL;
    const char *name = "", *lesson = "",
               *format = json_string_value(json_object_get(root, "format"));
    double version = json_number_value(json_object_get(root, "version"));
    if (!format || !string_equal(format, FORMAT) || version < 1)
        return FAIL(error, "not a pupil's answers");
    if (version > VERSION)
        return FAIL(error, "saved by a newer Pipit");
    if (json_unpack_ex(root, &fault, 0, "{s:s, s:s, s:o}", "name", &name, "lesson", &lesson,
                       "answers", &answers))
        return FAIL(error, "%s", fault.text);
    bool fits = copy_string(hand_in->name.text, sizeof(Name), name, "the name", error) &&
                copy_string(hand_in->lesson.text, sizeof(Name), lesson, "the title", error);
    make_one_line(hand_in->name.text);
    make_one_line(hand_in->lesson.text);
    return fits && parse_answers(answers, hand_in, error);
}

bool hand_in_parse(const Text *text, HandIn *hand_in, Error *error) {
    *hand_in = (HandIn){0};
    json_error_t fault;
    json_t *root = json_loads(string_skip_bom(text_string(text)), JSON_REJECT_DUPLICATES, &fault);
    bool parsed = root ? parse_root(root, hand_in, error)
                       : FAIL(error, "line %d: %s", fault.line, json_fault_cause(fault.text));
    json_decref(root);
    return parsed;
}

bool hand_in_read(const char *path, HandIn *hand_in, Error *error) {
    *hand_in = (HandIn){0};
    Text text = {0};
    bool read = file_read(path, MEBIBYTE, &text, error) && file_check_text(path, &text, error) &&
                (hand_in_parse(&text, hand_in, error) || FAIL_AT(error, "%s", path));
    text_free(&text);
    return read;
}

bool hand_in_recognise(const char *path) {
    Text text = {0};
    bool is_one =
        string_ends_with_any_case(path, ".answers.json") ||
        (file_read(path, MEBIBYTE, &text, IGNORE_ERROR("it is something else")) &&
         *string_skip_bom(text_string(&text)) == '{' && strstr(text.bytes, "\"" FORMAT "\""));
    text_free(&text);
    return is_one;
}

// Writing.

static void put_answer(Text *json, const Answer *answer) {
    json_break_line(json);
    json_begin_object(json, NULL);
    json_put_integer(json, "step", (int64_t)answer->step);
    json_put_string(json, "ask", answer->ask);
    if (*answer->text) {
        json_put_string(json, "guess", answer->text);
    } else {
        json_put_bool(json, "won", answer->won);
        json_put_string(json, "seed", hash_text(answer->seed).text);
    }
    json_begin_object(json, "values");
    for (size_t i = 0; i < answer->value_count; i++)
        json_put_string(json, answer->values[i].name.text, answer->values[i].value.text);
    json_end_object(json);
    json_end_object(json);
}

void hand_in_format(const HandIn *hand_in, Text *json) {
    json_begin_object(json, NULL);
    json_put_string(json, "format", FORMAT);
    json_put_integer(json, "version", VERSION);
    json_put_string(json, "lesson", hand_in->lesson.text);
    json_put_string(json, "name", hand_in->name.text);
    json_begin_array(json, "answers");
    for (size_t i = 0; i < hand_in->answers.count; i++)
        put_answer(json, &hand_in->answers.items[i]);
    json_end_array(json);
    json_end_object(json);
    text_add_string(json, "\n");
}

bool hand_in_write(const HandIn *hand_in, const char *path, Error *error) {
    Text json = {0};
    hand_in_format(hand_in, &json);
    bool written = folder_create(path_folder(path).text, error) &&
                   file_write(path, json.bytes, json.length, error);
    text_free(&json);
    return written;
}
