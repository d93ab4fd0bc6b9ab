// Gamepads, which SDL can pretend to plug in, and the events that xdotool cannot make.
#include "platform/devices.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Devices devices;
static Text heard;

static void deliver(void *context, const UiEvent *event) {
    (void)context;
    if (event->kind == UI_DOWN || event->kind == UI_UP)
        text_add_format(&heard, "%c%s ", event->kind == UI_DOWN ? '+' : '-',
                        button_name(event->button).text);
    else if (event->kind == UI_MOVE)
        text_add_format(&heard, "%g,%g ", event->at.x, event->at.y);
    else if (event_is_finger(event))
        text_add_format(&heard, "%c%d@%g ", "+~-"[event->kind - UI_FINGER_DOWN],
                        (int)event -> finger, event -> at.x);
    else if (event->kind == UI_DROP_FILE)
        text_add_format(&heard, "file:%s ", event->text);
}

static void expect(const char *events) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        devices_handle(&devices, &event);
    assert_string_equal(text_string(&heard), events);
    text_clear(&heard);
}

static SDL_Joystick *plug_in(void) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          PAD_CONTROL_COUNT, 0);
    expect("");
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
}

static void pads_come_and_go_and_keep_their_numbers(void **state) {
    (void)state;
    SDL_Joystick *first = plug_in(), *second = plug_in();
    SDL_JoystickSetVirtualButton(first, PAD_A, 1);
    SDL_JoystickSetVirtualButton(second, PAD_START, 1);
    SDL_JoystickUpdate();
    expect("+pad2_start +pad1_a ");
    SDL_JoystickDetachVirtual(0);
    expect("-pad1_a ");
    SDL_JoystickSetVirtualButton(second, PAD_START, 0);
    expect("-pad2_start ");
    SDL_JoystickSetVirtualButton(plug_in(), PAD_B, 1);
    expect("+pad1_b ");
}

static void the_stick_is_a_direction_pad_that_does_not_chatter(void **state) {
    (void)state;
    static const struct {
        Sint16 x;
        const char *events;
    } MOVES[] = {{3000, ""},        {15000, ""}, {17000, "+pad1_right "},
                 {15000, ""},       {17000, ""}, {-32768, "+pad1_left -pad1_right "},
                 {0, "-pad1_left "}};
    SDL_Joystick *pad = plug_in();
    expect("");
    for (size_t i = 0; i < COUNT_OF(MOVES); i++) {
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, MOVES[i].x);
        expect(MOVES[i].events);
    }
}

static void the_screensaver_waits_while_a_pad_is_in_use(void **state) {
    (void)state;
    SDL_EnableScreenSaver();
    SDL_JoystickSetVirtualButton(plug_in(), PAD_A, 1);
    expect("+pad1_a ");
    devices_poll(&devices, 1000);
    devices_poll(&devices, 1100);
    assert_false(SDL_IsScreenSaverEnabled());
    devices_poll(&devices, 2000);
    assert_true(SDL_IsScreenSaverEnabled());
}

static void touch(Uint32 type, SDL_FingerID finger, float x) {
    SDL_Event event = {.tfinger = {.type = type, .touchId = 5, .fingerId = finger, .x = x, .y = 1}};
    devices_handle(&devices, &event);
}

static void a_finger_lifts_once_even_if_its_touch_is_cancelled(void **state) {
    (void)state;
    touch(SDL_FINGERDOWN, 1, 0.5F);
    touch(SDL_FINGERDOWN, 2, 0);
    touch(SDL_FINGERMOTION, 1, 1);
    touch(SDL_FINGERUP, 2, 0);
    expect("+1@400 +2@0 ~1@800 -2@0 ");
    devices_poll(&devices, 0); // SDL itself has no finger down
    touch(SDL_FINGERUP, 1, 0);
    expect("-1@800 ");
}

static void the_mouse_is_in_real_pixels_and_a_drop_has_its_path(void **state) {
    (void)state;
    devices_handle(&devices, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 10, .y = 30}});
    char *path = NULL;
    SDL_asprintf(&path, "a.zip");
    SDL_PushEvent(&(SDL_Event){.drop = {SDL_DROPFILE, .file = path}});
    expect("20,60 file:a.zip ");
}

static int start(void **state) {
    (void)state;
    devices = (Devices){.deliver = deliver, .window = {800, 600}, .density = 2};
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000"); // no real ones
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    SDL_VideoInit(NULL);
    devices_start_pads();
    return 0;
}

static int finish(void **state) {
    (void)state;
    text_free(&heard);
    SDL_VideoQuit();
    SDL_Quit();
    return 0;
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(pads_come_and_go_and_keep_their_numbers),
        TEST(the_stick_is_a_direction_pad_that_does_not_chatter),
        TEST(the_screensaver_waits_while_a_pad_is_in_use),
        TEST(a_finger_lifts_once_even_if_its_touch_is_cancelled),
        TEST(the_mouse_is_in_real_pixels_and_a_drop_has_its_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
