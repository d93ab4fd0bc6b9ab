#include "runtime/session/bindings.h"

#include "base/path.h"
#include "files/user/memo.h"

#include <stdlib.h>

Device device_of(Button button) {
    return button < BUTTON_MOUSE_LEFT  ? DEVICE_KEYBOARD
           : button < BUTTON_FIRST_PAD ? DEVICE_POINTER
                                       : DEVICE_PAD;
}

static bool is_chosen(const Bindings *bindings, Button button) {
    for (size_t i = 0; i < bindings->count; i++) {
        Button chosen = bindings->items[i].chosen[device_of(button)];
        if (button_matches(chosen, button) || button_matches(button, chosen))
            return true;
    }
    return false;
}

Action bindings_apply(const Bindings *bindings, const Action *action) {
    size_t index = FIND_NAMED(bindings, action->name.text);
    Binding own = index == NOT_FOUND ? (Binding){0} : bindings->items[index];
    Action applied = *action;
    applied.button_count = 0;
    for (size_t device = 0; device < COUNT_OF(own.chosen); device++)
        if (own.chosen[device])
            applied.buttons[applied.button_count++] = own.chosen[device];
    for (size_t i = 0; i < action->button_count && applied.button_count < MAX_BINDINGS; i++) {
        Button button = action->buttons[i];
        Device device = device_of(button);
        if (device == DEVICE_POINTER || (!own.chosen[device] && !is_chosen(bindings, button)))
            applied.buttons[applied.button_count++] = button;
    }
    return applied;
}

Button action_first_button(const Action *action, Device device) {
    for (size_t i = 0; i < action->button_count; i++)
        if (device_of(action->buttons[i]) == device)
            return action->buttons[i];
    return BUTTON_NONE;
}

static Button first_applied(const Bindings *bindings, const Action *action, Device device) {
    Action applied = bindings_apply(bindings, action);
    return action_first_button(&applied, device);
}

// Going back to a declared button brings back the others that were declared with it.
static void assign(Bindings *bindings, const Action *action, Device device, Button button) {
    if (FIND_NAMED(bindings, action->name.text) == NOT_FOUND)
        *ARRAY_PUSH(bindings) = (Binding){.name = action->name};
    bindings->items[FIND_NAMED(bindings, action->name.text)].chosen[device] =
        action_bound_to(action, button) ? BUTTON_NONE : button;
}

static void release(Bindings *bindings, Button button) {
    for (size_t i = 0; i < bindings->count; i++) {
        Button *chosen = &bindings->items[i].chosen[device_of(button)];
        if (button_matches(*chosen, button) || button_matches(button, *chosen))
            *chosen = BUTTON_NONE;
    }
}

void bindings_choose(Bindings *bindings, const Rules *rules, const Action *action, Button button) {
    Device device = device_of(button);
    Button former = first_applied(bindings, action, device);
    const Action *loser = NULL;
    for (size_t i = 0; i < rules->actions.count; i++)
        if (&rules->actions.items[i] != action &&
            button_matches(first_applied(bindings, &rules->actions.items[i], device), button))
            loser = &rules->actions.items[i];
    release(bindings, button);
    assign(bindings, action, device, button);
    if (loser && !first_applied(bindings, loser, device))
        assign(bindings, loser, device, former);
}

// A memo holds each action's two buttons by number, since not every key has a name.

static Path memo_of(const char *slot) {
    return path_format("controls/%s", slot);
}

static Binding parse_binding(const Setting *setting) {
    Binding binding = {.name = setting->name};
    const char *rest = setting->value.text;
    for (size_t device = 0; device < COUNT_OF(binding.chosen); device++) {
        char *end;
        unsigned long button = strtoul(rest, &end, 10);
        if (button < BUTTON_COUNT && device_of((Button)button) == device)
            binding.chosen[device] = (Button)button;
        rest = end;
    }
    return binding;
}

bool bindings_read(Bindings *bindings, const char *slot, Error *error) {
    Settings memo = {0};
    bool read = memo_read(memo_of(slot).text, &memo, error);
    bindings->count = 0;
    for (size_t i = 0; i < memo.count; i++)
        *ARRAY_PUSH(bindings) = parse_binding(&memo.items[i]);
    ARRAY_FREE(&memo);
    return read;
}

bool bindings_write(const Bindings *bindings, const char *slot, Error *error) {
    Settings memo = {0};
    for (size_t i = 0; i < bindings->count; i++) {
        const Binding *binding = &bindings->items[i];
        Path both = path_format("%d %d", binding->chosen[0], binding->chosen[1]);
        *ARRAY_PUSH(&memo) = (Setting){binding->name, name_of(both.text)};
    }
    bool written = memo_write(memo_of(slot).text, &memo, error);
    ARRAY_FREE(&memo);
    return written;
}
