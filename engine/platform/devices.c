#include "platform/devices.h"

#include <ctype.h>

// A stick counts as the direction pad from the first of these, until it falls below the second.
enum { STICK_PUSHED = 16000, STICK_RELEASED = 11000 };
enum { PAD_IDLE_SECONDS = 300 };

static void send(Devices *devices, UiEvent event, SDL_Keymod held) {
    event.at = devices->pointer;
    event.modifiers = (held & (KMOD_CTRL | KMOD_GUI) ? MOD_CTRL : 0U) |
                      (held & KMOD_SHIFT ? MOD_SHIFT : 0U) | (held & KMOD_LALT ? MOD_ALT : 0U);
    devices->deliver(devices->context, &event);
}

static void tell(Devices *devices, UiEvent event) {
    send(devices, event, SDL_GetModState());
}

static void tell_button(Devices *devices, Button button, bool down) {
    tell(devices, (UiEvent){down ? UI_DOWN : UI_UP, .button = button});
}

// Keyboard.

static uint32_t character_of(SDL_Keycode key) {
    bool prints = key >= ' ' && key != SDLK_DELETE && !(key & SDLK_SCANCODE_MASK);
    return prints ? (uint32_t)key : 0;
}

static bool is_shortcut_mark(uint32_t character) {
    return character && character < 128 && strchr("[],.-=", (int)character);
}

// Some layouts need Shift or AltGr for these marks. The key in the place that such a mark has on a
// US keyboard then stands for it, unless that key is a letter, a digit or another of them.
static uint32_t shortcut_character(SDL_Keysym key) {
    Name place = button_name((Button)key.scancode);
    uint32_t own = character_of(key.sym), mark = place.text[1] ? 0 : (uint32_t)place.text[0];
    bool spare = own > '~' || !(isalnum((int)own) || is_shortcut_mark(own));
    bool lacking =
        is_shortcut_mark(mark) && SDL_GetScancodeFromKey((SDL_Keycode)mark) == SDL_SCANCODE_UNKNOWN;
    return spare && lacking ? mark : own;
}

static void handle_key(Devices *devices, const SDL_KeyboardEvent *key) {
    if (key->keysym.scancode == SDL_SCANCODE_UNKNOWN)
        return;
    UiEvent event = {.kind = key->state == SDL_PRESSED ? UI_DOWN : UI_UP,
                     .button = (Button)key->keysym.scancode,
                     .character = shortcut_character(key->keysym),
                     .repeat = key->repeat};
    send(devices, event, key->keysym.mod);
}

// Mouse and touch.

static void point_at(Devices *devices, int x, int y) {
    devices->pointer = (Point){(float)x * devices->density, (float)y * devices->density};
}

static void handle_click(Devices *devices, const SDL_MouseButtonEvent *click) {
    point_at(devices, click->x, click->y);
    if (click->button >= SDL_BUTTON_LEFT && click->button <= SDL_BUTTON_RIGHT)
        tell_button(devices, (Button)(BUTTON_MOUSE_LEFT + click->button - SDL_BUTTON_LEFT),
                    click->state == SDL_PRESSED);
}

static void tell_finger(Devices *devices, UiEventKind kind, const SDL_TouchFingerEvent *finger) {
    Point at = {finger->x * devices->window.x, finger->y * devices->window.y};
    devices->deliver(devices->context, &(UiEvent){kind, .at = at, .finger = finger->fingerId});
}

static void lift_finger(Devices *devices, size_t index) {
    SDL_TouchFingerEvent last = devices->fingers[index];
    devices->fingers[index] = devices->fingers[--devices->finger_count];
    tell_finger(devices, UI_FINGER_UP, &last);
}

static void handle_finger(Devices *devices, const SDL_TouchFingerEvent *finger) {
    if (SDL_GetTouchDeviceType(finger->touchId) > SDL_TOUCH_DEVICE_DIRECT)
        return; // a trackpad, which is a mouse too
    size_t index = 0;
    while (index < devices->finger_count && devices->fingers[index].fingerId != finger->fingerId)
        index++;
    bool lands = index == devices->finger_count;
    if (lands && (finger->type != SDL_FINGERDOWN || index == MAX_FINGERS))
        return;
    devices->finger_count += lands;
    devices->fingers[index] = *finger;
    if (finger->type == SDL_FINGERUP)
        lift_finger(devices, index);
    else
        tell_finger(devices, lands ? UI_FINGER_DOWN : UI_FINGER_MOVE, finger);
}

static bool is_still_down(const SDL_TouchFingerEvent *finger) {
    for (int i = SDL_GetNumTouchFingers(finger->touchId); i-- > 0;) {
        const SDL_Finger *known = SDL_GetTouchFinger(finger->touchId, i);
        if (known && known->id == finger->fingerId)
            return true;
    }
    return false;
}

static void lift_lost_fingers(Devices *devices) {
    for (size_t i = devices->finger_count; i-- > 0;)
        if (!is_still_down(&devices->fingers[i]))
            lift_finger(devices, i);
}

// Gamepads.

void devices_start_pads(void) {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

// A NULL controller finds a free place.
static Pad *pad_of(Devices *devices, const SDL_GameController *controller) {
    for (size_t i = 0; i < MAX_PADS; i++)
        if (devices->pads[i].controller == controller)
            return &devices->pads[i];
    return NULL;
}

static void update_pad(Devices *devices, Pad *pad, Pad now) {
    unsigned before = pad->by_button | pad->by_stick, after = now.by_button | now.by_stick;
    *pad = now;
    devices->pad_moved |= before != after;
    for (unsigned control = 0; control < PAD_CONTROL_COUNT; control++)
        if ((before ^ after) >> control & 1U)
            tell_button(devices, button_on_pad((unsigned)(pad - devices->pads) + 1, control),
                        after >> control & 1U);
}

static uint16_t with_bit(uint16_t bits, unsigned bit, bool set) {
    return (uint16_t)((bits & ~(1U << bit)) | (unsigned)set << bit);
}

static uint16_t with_push(uint16_t held, PadControl direction, int push) {
    return with_bit(held, direction,
                    push > (held >> direction & 1U ? STICK_RELEASED : STICK_PUSHED));
}

static uint16_t with_stick(uint16_t held, const SDL_ControllerAxisEvent *stick) {
    if (stick->axis == SDL_CONTROLLER_AXIS_LEFTX)
        return with_push(with_push(held, PAD_LEFT, -stick->value), PAD_RIGHT, stick->value);
    if (stick->axis == SDL_CONTROLLER_AXIS_LEFTY)
        return with_push(with_push(held, PAD_UP, -stick->value), PAD_DOWN, stick->value);
    return held;
}

static void plug_in(Devices *devices, int index) {
    Pad *pad = pad_of(devices, NULL);
    if (pad && !SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(index)))
        pad->controller = SDL_GameControllerOpen(index);
}

// These events all begin alike, so `cdevice` can say whose any of them is.
static void handle_pad(Devices *devices, const SDL_Event *event) {
    SDL_GameController *controller = SDL_GameControllerFromInstanceID(event->cdevice.which);
    Pad *pad = controller ? pad_of(devices, controller) : NULL;
    if (!pad)
        return;
    Pad now = *pad;
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(controller);
        now = (Pad){0};
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        now.by_stick = with_stick(now.by_stick, &event->caxis);
    } else if (event->cbutton.button < PAD_CONTROL_COUNT) {
        now.by_button = with_bit(now.by_button, event->cbutton.button, event->cbutton.state);
    }
    update_pad(devices, pad, now);
}

// The desktop knows of keys and the mouse, but would take a player with a gamepad to be away.
static void hold_off_screensaver(Devices *devices, double seconds) {
    if (devices->pad_moved) {
        devices->pad_used_at = seconds;
        SDL_DisableScreenSaver();
    } else if (seconds > devices->pad_used_at + PAD_IDLE_SECONDS && !SDL_IsScreenSaverEnabled()) {
        SDL_EnableScreenSaver();
    }
    devices->pad_moved = false;
}

void devices_poll(Devices *devices, double seconds) {
    lift_lost_fingers(devices);
    hold_off_screensaver(devices, seconds);
}

// The window.

static void handle_window(Devices *devices, const SDL_WindowEvent *window) {
    while (window->event == SDL_WINDOWEVENT_FOCUS_LOST && devices->finger_count > 0)
        lift_finger(devices, 0);
    if (window->event == SDL_WINDOWEVENT_FOCUS_GAINED)
        tell(devices, (UiEvent){.kind = UI_FOCUS});
    else if (window->event == SDL_WINDOWEVENT_FOCUS_LOST)
        tell(devices, (UiEvent){.kind = UI_BLUR});
    else if (window->event == SDL_WINDOWEVENT_LEAVE)
        tell(devices, (UiEvent){.kind = UI_LEAVE});
}

static void handle_drop(Devices *devices, const SDL_DropEvent *drop) {
    tell(devices,
         (UiEvent){drop->type == SDL_DROPFILE ? UI_DROP_FILE : UI_DROP_TEXT, .text = drop->file});
    SDL_free(drop->file);
}

void devices_handle(Devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(devices, &event->key);
        break;
    case SDL_TEXTINPUT:
        tell(devices, (UiEvent){UI_TEXT, .text = event->text.text});
        break;
    case SDL_TEXTEDITING:
        tell(devices, (UiEvent){UI_COMPOSE, .text = event->edit.text});
        break;
    case SDL_MOUSEMOTION:
        point_at(devices, event->motion.x, event->motion.y);
        tell(devices, (UiEvent){.kind = UI_MOVE});
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_click(devices, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        tell(devices, (UiEvent){UI_WHEEL, .wheel = event->wheel.preciseY});
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION:
        handle_finger(devices, &event->tfinger);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(devices, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
    case SDL_CONTROLLERAXISMOTION:
        handle_pad(devices, event);
        break;
    case SDL_WINDOWEVENT:
        handle_window(devices, &event->window);
        break;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        handle_drop(devices, &event->drop);
        break;
    default:
        break;
    }
}
