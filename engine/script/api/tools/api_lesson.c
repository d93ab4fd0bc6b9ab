// lesson. The names in a step are checked once the whole script has run.
#include "script/bind/api.h"
#include "script/lesson.h"
#include "script/readouts.h"
#include "sim/body/measure.h"

enum { MAX_STEPS = 200 };

typedef struct {
    ARRAY(LessonStep) steps;
    Place declared_at;
} Lesson;

static const Name OVERLAYS[] = {{"boxes"}, {"arrows"}, {"trail"}, {"states"}, {"cost"},
                                {"grid"},  {"path"},   {"reach"}, {"slack"}};

static const Field TIMING[] = {
    FIELD(LessonStep, seconds, .max = 3600),
    FIELD(LessonStep, speed, .min = 0.05, .max = 4),
};

static const FieldTable STEP_FIELDS = FIELD_TABLE("a step", TIMING);
static const FieldTable QUESTION_FIELDS = {"a question", NULL, 0};

size_t script_step_count(const Script *script) {
    return ((const Lesson *)api_state(script, lesson))->steps.count;
}

Place script_lesson_place(const Script *script) {
    return ((const Lesson *)api_state(script, lesson))->declared_at;
}

const LessonStep *script_step(const Script *script, size_t index) {
    return &((const Lesson *)api_state(script, lesson))->steps.items[index];
}

// Reading.

// Chinese and Japanese have no spaces between words.
static bool needs_space_before(const char *text) {
    uint32_t character = utf8_next(&text);
    return character < 0x2E80 || (character >= 0xA000 && character < 0xFF00);
}

// Joins the lines of a paragraph, as they are written between [[ and ]].
static void read_text(lua_State *L, int table, const char *field, char *into, size_t size) {
    if (!api_push_option(L, table, field))
        return;
    const char *text = api_string(L, -1, field);
    size_t length = 0;
    for (text += strspn(text, " \t\n"); *text; text++) {
        size_t gap = strspn(text, " \t\n");
        const char *first = memchr(text, '\n', gap);
        text += gap;
        if (!*text)
            break;
        if (length + 2 >= size)
            api_error(L, "a step's %s can have %zu bytes; split it in two steps", field, size - 2);
        if (first && memchr(first + 1, '\n', (size_t)(text - first - 1)))
            into[length++] = '\n';
        else if (gap > 0 && (!first || needs_space_before(text)))
            into[length++] = ' ';
        into[length++] = *text;
    }
    into[length] = '\0';
    lua_pop(L, 1);
}

// Of the list on top of the stack.
static size_t list_length(lua_State *L, const char *field, size_t most) {
    if (api_list_length(L, -1, field) > most)
        api_error(L, "a step has room for %zu %s", most, field);
    return lua_rawlen(L, -1);
}

static void read_names(lua_State *L, int table, const char *field, StepNames *names, size_t most) {
    if (!api_push_option(L, table, field))
        return;
    *names = (StepNames){.count = list_length(L, field, most)};
    for (size_t i = 0; i < names->count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        names->items[i] = api_name(L, -1, field);
    }
}

static void read_values(lua_State *L, int table, StepValues *values) {
    if (!api_push_option(L, table, "values"))
        return;
    Settings given = api_read_settings(L, lua_gettop(L), "values");
    for (size_t i = 0; i < given.count; i++) {
        size_t index = FIND_NAMED(values, given.items[i].name.text);
        if (index == NOT_FOUND && values->count == MOST_STEP_VALUES)
            api_error(L, "a step has room for %d values", MOST_STEP_VALUES);
        values->items[index == NOT_FOUND ? values->count++ : index] = given.items[i];
    }
}

static Cue read_cue(lua_State *L, int cue) {
    if (!lua_istable(L, cue) || api_list_length(L, cue, "each press") > 3 ||
        lua_rawgeti(L, cue, 1) != LUA_TNUMBER || lua_rawgeti(L, cue, 2) != LUA_TSTRING)
        api_error(L, "each press is a time and an action, as in presses = { { 0.5, \"flap\" } }");
    bool is_held = lua_rawgeti(L, cue, 3) != LUA_TNIL;
    return (Cue){api_name(L, cue + 2, "the action"),
                 clamp(api_number(L, cue + 1, "the time"), 0, 1e6),
                 is_held ? clamp(api_number(L, cue + 3, "how long a press lasts"), 0, 1e6) : 0};
}

static void read_cues(lua_State *L, int table, LessonStep *step) {
    if (!api_push_option(L, table, "presses"))
        return;
    int list = lua_gettop(L);
    step->cue_count = list_length(L, "presses", MOST_CUES);
    for (size_t i = 0; i < step->cue_count; i++, lua_settop(L, list)) {
        lua_rawgeti(L, list, (lua_Integer)i + 1);
        step->cues[i] = read_cue(L, list + 1);
    }
}

static void read_question(lua_State *L, int table, LessonStep *step) {
    static const char *const NAMES[] = {"ask", "answer", "values", "guess", "unit", NULL};
    if (!api_push_option(L, table, "question"))
        return;
    int question = lua_gettop(L);
    if (lua_istable(L, question)) {
        api_read_fields(L, question, &QUESTION_FIELDS, step, NAMES);
        read_text(L, question, "ask", step->question, sizeof step->question);
        read_text(L, question, "answer", step->answer, sizeof step->answer);
        read_values(L, question, &step->answer_values);
        api_read_guess(L, question, &step->form);
    }
    if (!*step->question)
        api_error(L, "a question is written question = { ask = \"...\", answer = \"...\" }");
}

static void read_experiment(lua_State *L, int table, StepExperiment *experiment) {
    static const FieldTable FIELDS = {"an experiment", NULL, 0};
    if (!api_push_option(L, table, "experiment"))
        return;
    int given = lua_gettop(L);
    *experiment = (StepExperiment){0};
    if (lua_istable(L, given)) {
        api_read_fields(L, given, &FIELDS, experiment, (const char *[]){"slider", "measure", NULL});
        experiment->slider = name_of(api_text_option(L, given, "slider"));
        experiment->measure = name_of(api_text_option(L, given, "measure"));
    }
    if (!*experiment->slider.text || !*experiment->measure.text)
        api_error(L, "an experiment is written { slider = \"angle\", measure = \"range\" }");
}

static void read_step(lua_State *L, int table, LessonStep *step) {
    static const char *const NAMES[] = {"title",     "text",   "values",  "sliders",  "overlays",
                                        "graphs",    "bodies", "presses", "question", "experiment",
                                        "challenge", "code",   NULL};
    api_read_fields(L, table, &STEP_FIELDS, step, NAMES);
    read_text(L, table, "title", step->title, sizeof step->title);
    read_text(L, table, "text", step->text, sizeof step->text);
    read_values(L, table, &step->values);
    read_names(L, table, "sliders", &step->sliders, MOST_STEP_NAMES);
    read_names(L, table, "overlays", &step->overlays, MOST_STEP_NAMES);
    read_names(L, table, "graphs", &step->graphs, MOST_STEP_GRAPHS);
    read_names(L, table, "bodies", &step->bodies, MOST_STEP_NAMES);
    if (api_push_option(L, table, "code"))
        step->code.heading = name_of(api_string(L, -1, "code"));
    read_experiment(L, table, &step->experiment);
    read_cues(L, table, step);
    read_question(L, table, step);
    api_read_challenge(L, table, &step->form);
    lua_settop(L, table);
}

// What stands beside the steps, with a name, is the same for all of them.
static void push_common_fields(lua_State *L) {
    lua_newtable(L);
    for (lua_pushnil(L); api_next(L, 1); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING) {
            lua_pushvalue(L, -1);
            lua_setfield(L, -4, lua_tostring(L, -3));
        }
}

static int l_lesson(lua_State *L) {
    api_at_most(L, 1);
    Lesson *lesson = api_state(api_declaring(L, "lesson"), lesson);
    lua_settop(L, 1);
    api_check_type(L, 1, LUA_TTABLE, "the lesson");
    size_t count = lua_rawlen(L, 1);
    if (count == 0 || count > MAX_STEPS)
        api_error(L, "a lesson has 1 to %d steps, as in lesson { { title = \"...\" } }", MAX_STEPS);
    LessonStep common = {.speed = 1};
    push_common_fields(L);
    api_take_phrases(L, 2);
    read_step(L, 2, &common);
    lesson->steps.count = 0;
    lesson->declared_at = api_place(L);
    for (size_t i = 0; i < count; i++, lua_settop(L, 2)) {
        LessonStep *step = API_PUSH(L, &lesson->steps);
        *step = common;
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        api_check_type(L, 3, LUA_TTABLE, "each step");
        read_step(L, 3, step);
    }
    return 0;
}

// Checking.

typedef struct {
    lua_State *L;
    Place place;
    size_t number;
} Checker;

static _Noreturn void refuse(const Checker *checker, const char *noun, Suggestion suggestion) {
    api_error_at(checker->L, checker->place, "step %zu: no %s is named '%s'%s", checker->number,
                 noun, suggestion.wanted, suggest_hint(&suggestion));
}

#define CHECK_NAMED(checker, array, name, noun)                                                    \
    if (FIND_NAMED(array, name) == NOT_FOUND)                                                      \
    refuse(checker, noun, SUGGEST_NAMED(array, name))

static void check_values(const Checker *checker, const StepValues *values) {
    const Tunables *tunables = &script_of(checker->L)->tunables;
    for (size_t i = 0; i < values->count; i++) {
        Error error;
        double value;
        const Tunable *tunable = tunables_find(tunables, values->items[i].name.text, &error);
        if (!tunable || !tunable_parse(tunable, values->items[i].value.text, &value, &error))
            api_error_at(checker->L, checker->place, "step %zu: %s", checker->number, error.text);
    }
}

static void check_graph(const Checker *checker, const char *name) {
    Suggestion suggestion = name_suggest(QUANTITIES, QUANTITY_COUNT, sizeof *QUANTITIES, name);
    if (quantity_named(name) == NOT_FOUND &&
        !script_offers_readout(script_of(checker->L), &suggestion))
        refuse(checker, "graph or read-out", suggestion);
}

static void check_experiment(const Checker *checker, const LessonStep *step) {
    const Tunables *tunables = &script_of(checker->L)->tunables;
    const char *slider = step->experiment.slider.text, *fault = NULL;
    CHECK_NAMED(checker, &tunables->all, slider, "tunable");
    check_graph(checker, step->experiment.measure.text);
    if (tunables->all.items[FIND_INDEXED(&tunables->all, slider)].type != TUNABLE_NUMBER)
        fault = "needs a slider that is a number";
    else if (step->seconds == 0)
        fault = "is measured when the run ends, so the step needs `seconds`";
    else if (quantity_named(step->experiment.measure.text) == QUANTITY_ACCELERATION)
        fault = "cannot measure the acceleration; give it a read-out";
    if (fault)
        api_error_at(checker->L, checker->place, "step %zu: an experiment %s", checker->number,
                     fault);
}

static void check_step(const Checker *checker, const LessonStep *step) {
    const Script *script = script_of(checker->L);
    struct {
        const Name *items;
        size_t count;
    } overlays = {OVERLAYS, COUNT_OF(OVERLAYS)};
    if (step->form.kind == FORM_CHALLENGE && (step->seconds == 0 || *step->question))
        api_error_at(
            checker->L, checker->place,
            "step %zu: a step with a challenge needs `seconds`, and cannot have a question",
            checker->number);
    check_values(checker, &step->values);
    check_values(checker, &step->answer_values);
    for (size_t i = 0; i < step->sliders.count; i++)
        CHECK_NAMED(checker, &script->tunables.all, step->sliders.items[i].text, "tunable");
    for (size_t i = 0; i < step->overlays.count; i++)
        CHECK_NAMED(checker, &overlays, step->overlays.items[i].text, "overlay");
    for (size_t i = 0; i < step->bodies.count; i++)
        CHECK_NAMED(checker, &script->rules.kinds, step->bodies.items[i].text, "body");
    for (size_t i = 0; i < step->cue_count; i++)
        CHECK_NAMED(checker, &script->rules.actions, step->cues[i].action.text, "action");
    for (size_t i = 0; i < step->graphs.count; i++)
        check_graph(checker, step->graphs.items[i].text);
    if (*step->experiment.slider.text)
        check_experiment(checker, step);
}

// The line that holds a step's title, if it is written out, or else the lesson's.
static Place place_of_step(lua_State *L, Place place, const LessonStep *step) {
    const char *source = api_source_text(L, place.file),
               *title = strstr(source, lua_pushfstring(L, "\"%s\"", step->title));
    Place found = {place.file, 1};
    for (; title && source < title; source++)
        found.line += *source == '\n';
    lua_pop(L, 1);
    return *step->title && found.line > place.line ? found : place;
}

static void find_code(const Checker *checker, Excerpt *code) {
    lua_State *L = checker->L;
    code->file = checker->place.file;
    Error error;
    if (*code->heading.text && !excerpt_fill(code, api_source_text(L, code->file), &error))
        api_error_at(L, checker->place, "step %zu: %s", checker->number, error.text);
}

static void finish(lua_State *L) {
    const Lesson *lesson = api_state(script_of(L), lesson);
    for (size_t i = 0; i < lesson->steps.count; i++) {
        LessonStep *step = &lesson->steps.items[i];
        Checker checker = {L, place_of_step(L, lesson->declared_at, step), i + 1};
        check_step(&checker, step);
        find_code(&checker, &step->code);
    }
}

static const luaL_Reg FUNCTIONS[] = {{"lesson", l_lesson}, {NULL, NULL}};

const ApiModule api_lesson = {
    .functions = FUNCTIONS, .state_size = sizeof(Lesson), .finish = finish};
