#include "platform/host.h"

#include <SDL.h>

static void take_up_game(Platform *platform) {
    const Assets *assets = game_assets(session_game(platform->session));
    platform->game = session_status(platform->session)->games;
    images_reset(&platform->painter.images, assets);
    audio_reset(&platform->audio, assets);
    frame_history_free(&platform->history);
}

void platform_follow_game(Platform *platform) {
    if (platform->game != session_status(platform->session)->games)
        take_up_game(platform);
}

static Metrics own_metrics(Platform *platform) {
    return painter_metrics(&platform->painter);
}

static Point image_size(void *platform, AssetId image) {
    platform_follow_game(platform);
    Metrics metrics = own_metrics(platform);
    return metrics.image_size(metrics.context, image);
}

static float text_width(void *platform, const char *text, size_t length, TextStyle style) {
    Metrics metrics = own_metrics(platform);
    return metrics.text_width(metrics.context, text, length, style);
}

static Display *display_of(void *platform) {
    return &((Platform *)platform)->display;
}

static WindowState window(void *platform) {
    const Display *display = display_of(platform);
    PixelPoint size = display_size(display);
    return (WindowState){.width = (float)size.x,
                         .height = (float)size.y,
                         .scale = display_density(display) * display->magnification,
                         .screen = display->screen,
                         .full_screen = display_full_screen(display),
                         .frame_seconds = ((Platform *)platform)->frame_seconds};
}

static void resize(void *platform, float width, float height) {
    display_resize(display_of(platform), (Point){width, height});
}

static void set_title(void *platform, const char *title) {
    SDL_Window *own = display_of(platform)->window;
    if (!string_equal(SDL_GetWindowTitle(own), title))
        SDL_SetWindowTitle(own, title);
}

static void set_full_screen(void *platform, bool on) {
    SDL_SetWindowFullscreen(display_of(platform)->window, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

static void set_text_input(void *platform, bool on) {
    (void)platform;
    if (on && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    else if (!on && SDL_IsTextInputActive())
        SDL_StopTextInput();
}

static void copy(void *platform, const char *text) {
    (void)platform;
    SDL_SetClipboardText(text);
}

static void paste(void *platform, Text *text) {
    (void)platform;
    char *clipboard = SDL_GetClipboardText();
    text_add_string(text, clipboard ? clipboard : "");
    SDL_free(clipboard);
}

static Name key_name(void *platform, Button button) {
    (void)platform;
    if (button >= BUTTON_MOUSE_LEFT)
        return button_name(button);
    return name_of(SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)button)));
}

static void play_sound(void *platform, AssetId sound, Voicing voicing) {
    platform_follow_game(platform);
    audio_play(&((Platform *)platform)->audio, sound, voicing);
}

static void rumble(void *platform, Rumble rumble) {
    (void)platform;
    Uint16 level = (Uint16)(rumble.strength * UINT16_MAX);
    for (int i = SDL_NumJoysticks(); i-- > 0;) {
        SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(i));
        if (pad)
            SDL_JoystickRumble(pad, level, level, (Uint32)rumble.ms);
    }
}

static void set_volume(void *platform, double volume) {
    audio_set_volume(&((Platform *)platform)->audio, volume);
}

// These three wait for the end of the frame, when the studio's list is whole.

static void save_screenshot(void *platform) {
    ((Platform *)platform)->wants_screenshot = true;
}

static void save_gif(void *platform) {
    ((Platform *)platform)->wants_gif = true;
}

static void quit(void *platform) {
    ((Platform *)platform)->wants_to_quit = true;
}

Host platform_host(Platform *platform) {
    take_up_game(platform);
    platform->metrics = (Metrics){platform, image_size, text_width};
    return (Host){.context = platform,
                  .metrics = &platform->metrics,
                  .window = window,
                  .resize = resize,
                  .set_title = set_title,
                  .set_full_screen = set_full_screen,
                  .set_text_input = set_text_input,
                  .copy = copy,
                  .paste = paste,
                  .key_name = key_name,
                  .play_sound = play_sound,
                  .rumble = rumble,
                  .set_volume = set_volume,
                  .save_screenshot = save_screenshot,
                  .save_gif = save_gif,
                  .quit = quit};
}
