// The keys and gamepad buttons that a player has chosen in place of those that the game declares.
// A choice replaces the action's declared buttons on that device, and no other action has it.
#pragma once

#include "base/error.h"
#include "sim/rules.h"

typedef enum { DEVICE_KEYBOARD, DEVICE_PAD, DEVICE_POINTER } Device;

typedef struct {
    Name name;                     // of the action
    Button chosen[DEVICE_POINTER]; // by device; BUTTON_NONE leaves what was declared
} Binding;

typedef ARRAY(Binding) Bindings;

Device device_of(Button button);
// The action with the buttons that it has once the choices are applied.
Action bindings_apply(const Bindings *bindings, const Action *action);
// BUTTON_NONE if the action has none on that device.
Button action_first_button(const Action *action, Device device);
// An action that thereby loses its only button on the device gets the one that this action had.
void bindings_choose(Bindings *bindings, const Rules *rules, const Action *action, Button button);

// Each game's are remembered under its slot.
bool bindings_read(Bindings *bindings, const char *slot, Error *error);
bool bindings_write(const Bindings *bindings, const char *slot, Error *error);
