// Where a script is: the calls of its own files that are under way, through any coroutines.
#include "script/vm/vm.h"

// Its line is 0 if the call is the engine's.
static Place place_of_call(lua_State *L, CallInfo *call) {
    size_t file = isLua(call) ? code_file(L, ci_func(call)->p) : NOT_FOUND;
    lua_Debug frame = {.i_ci = call};
    return file != NOT_FOUND && lua_getinfo(L, "l", &frame) ? (Place){file, frame.currentline}
                                                            : (Place){0, 0};
}

Place api_place_of(lua_State *L, int index) {
    const TValue *function = value_at(L, index);
    size_t file = ttisLclosure(function) ? code_file(L, getproto(function)) : NOT_FOUND;
    return file == NOT_FOUND ? (Place){0, 0} : (Place){file, getproto(function)->linedefined};
}

// When C is checking what a function returned, that function is still on the stack.
Place api_place(lua_State *L) {
    Place place = {0, 0};
    for (CallInfo *call = L->ci; call && place.line <= 0; call = call->previous)
        place = place_of_call(L, call);
    for (int index = lua_gettop(L); index > 0 && place.line <= 0; index--)
        if (lua_isfunction(L, index))
            place = api_place_of(L, index);
    return place;
}

static void name_call(lua_State *L, CallInfo *call, Call *named) {
    lua_Debug frame = {.i_ci = call};
    lua_getinfo(L, "Sn", &frame);
    if (frame.linedefined == 0)
        string_format(named->function, sizeof named->function, "the top level");
    else if (frame.name && *frame.name != '?' && !strchr(frame.name, ' '))
        string_format(named->function, sizeof named->function, "%s()", frame.name);
    else
        string_format(named->function, sizeof named->function, "the function at line %d",
                      frame.linedefined);
}

// Recursion would otherwise fill the list with one line.
static void add_call(CallStack *stack, lua_State *thread, CallInfo *call, Place place) {
    Call *last = stack->count > 0 ? &stack->calls[stack->count - 1] : NULL;
    if (last && !stack->left_out && last->place.file == place.file &&
        last->place.line == place.line) {
        last->times++;
    } else if (stack->count == MOST_CALLS_SHOWN) {
        stack->left_out++;
    } else {
        stack->calls[stack->count] = (Call){place, 1, ""};
        name_call(thread, call, &stack->calls[stack->count++]);
    }
}

static void add_thread(CallStack *stack, lua_State *thread) {
    for (CallInfo *call = thread->ci; call; call = call->previous) {
        Place place = place_of_call(thread, call);
        if (place.line > 0)
            add_call(stack, thread, call, place);
    }
}

void call_stack_add_running(CallStack *stack, const Vm *vm) {
    add_thread(stack, vm->running);
    for (const Resumer *resumer = vm->resumers; resumer; resumer = resumer->outer)
        add_thread(stack, resumer->thread);
}

static bool is_in_pcall(const Vm *vm, const lua_State *thread) {
    for (const CallInfo *call = thread->ci; call; call = call->previous) {
        const TValue *called = s2v(call->func.p);
        if (ttislcf(called) &&
            (fvalue(called) == vm->pcall_function || fvalue(called) == vm->xpcall_function))
            return true;
    }
    return false;
}

bool call_stack_is_protected(const Vm *vm) {
    for (const Resumer *resumer = vm->resumers; resumer; resumer = resumer->outer)
        if (is_in_pcall(vm, resumer->thread))
            return true;
    return is_in_pcall(vm, vm->running);
}

// A single line says no more than the error's own place does.
void call_stack_show(const CallStack *stack, const Core *core, Error *error) {
    if (stack->count < 2)
        return;
    Text lines = {0};
    text_add_string(&lines, error->text);
    for (const Call *call = stack->calls; call < stack->calls + stack->count; call++) {
        text_add_format(&lines, "\n  %s:%d: in %s", core->files.items[call->place.file].label,
                        call->place.line, call->function);
        if (call->times > 1)
            text_add_format(&lines, ", %zu times", call->times);
    }
    if (stack->left_out > 0)
        text_add_format(&lines, "\n  and %zu more calls", stack->left_out);
    string_format(error->text, sizeof error->text, "%s", lines.bytes);
    text_free(&lines);
}

CallStack call_stack_behind(const Vm *vm, const char *message) {
    bool passed_on = *vm->failure.message && strstr(message, vm->failure.message);
    return passed_on ? vm->failure.calls : (CallStack){0};
}

void call_stack_note_failure(lua_State *coroutine) {
    Vm *vm = vm_of(coroutine);
    if (lua_type(coroutine, -1) != LUA_TSTRING)
        return;
    vm->failure.calls = call_stack_behind(vm, lua_tostring(coroutine, -1));
    add_thread(&vm->failure.calls, coroutine);
    string_format(vm->failure.message, sizeof vm->failure.message, "%s",
                  lua_tostring(coroutine, -1));
}
