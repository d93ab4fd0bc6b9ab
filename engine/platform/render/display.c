#include "platform/render/display.h"

#include "base/file.h"
#include "base/maths.h"
#include "draw/scene/scene.h"
#include "platform/render/desktop.h"

#include <SDL.h>

enum { SMALLEST_SIDE = 160, TITLE_BAR = 40 };

typedef enum { RENDERER_AUTOMATIC, RENDERER_GPU, RENDERER_SOFTWARE } RendererChoice;

static const char *setting(const char *name) {
    const char *value = SDL_getenv(name);
    return value ? value : "";
}

static bool read_renderer(RendererChoice *choice, Error *error) {
    const char *name = setting("PIPIT_RENDERER");
    *choice = string_equal_any_case(name, "gpu")        ? RENDERER_GPU
              : string_equal_any_case(name, "software") ? RENDERER_SOFTWARE
                                                        : RENDERER_AUTOMATIC;
    return *choice != RENDERER_AUTOMATIC || !*name ||
           FAIL_VALUE(error, "PIPIT_RENDERER: \"%s\" is neither gpu nor software", name);
}

// Left to itself, SDL would settle for a window that nobody can see.
static bool worth_trying(const char *driver) {
    if (string_equal(driver, "wayland"))
        return *setting("WAYLAND_DISPLAY");
    return !string_equal(driver, "offscreen") && !string_equal(driver, "dummy") &&
           !string_equal(driver, "evdev");
}

static bool start_video(Error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    // sdl2-compat turns this on, which makes a point one pixel on any screen.
    SDL_SetHintWithPriority("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0", SDL_HINT_OVERRIDE);
    SDL_SetHint("SDL_IME_SHOW_UI", "1");
    const char *named = setting("SDL_VIDEODRIVER");
    if (*named)
        return SDL_VideoInit(named) == 0 ||
               FAIL(error, "no display: SDL_VIDEODRIVER: %s", SDL_GetError());
    for (int i = 0; i < SDL_GetNumVideoDrivers(); i++)
        if (worth_trying(SDL_GetVideoDriver(i)) && SDL_VideoInit(SDL_GetVideoDriver(i)) == 0)
            return true;
    return FAIL(error, "no display to open a window on; `pipit sim` runs a game without one");
}

// Starting OpenGL only to find that it is an imitation would triple the time to the first frame.
static bool may_have_a_gpu(void) {
    static const char *const DEVICES[] = {"/dev/dri", "/dev/nvidiactl", "/dev/dxg"};
    for (size_t i = 0; i < COUNT_OF(DEVICES); i++)
        if (file_info(DEVICES[i]).kind != FILE_MISSING)
            return true;
    return !desktop_is("x11");
}

static SDL_Rect room_on_screen(int screen) {
    SDL_Rect room = {0, 0, FARTHEST_PIXEL, FARTHEST_PIXEL};
    SDL_GetDisplayUsableBounds(int_max(screen, 0), &room);
    return (SDL_Rect){room.x, room.y + TITLE_BAR, room.w, room.h - TITLE_BAR};
}

static bool open_window(Display *display, Point size, Error *error) {
    SDL_Rect room = room_on_screen(0);
    if (desktop_allows_zoom())
        display->screen =
            (Point){(float)room.w / display->magnification, (float)room.h / display->magnification};
    float scale = fminf(display->magnification * scene_comfortable_zoom(size, display->screen),
                        fminf((float)room.w / size.x, (float)room.h / size.y));
    display->window =
        SDL_CreateWindow("Pipit", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         int_max(nearest_pixel(size.x * scale), SMALLEST_SIDE),
                         int_max(nearest_pixel(size.y * scale), SMALLEST_SIDE),
                         SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    return display->window || FAIL(error, "cannot open a window: %s", SDL_GetError());
}

static bool start_renderer(Display *display, RendererChoice choice, bool vsync, Error *error) {
    if (choice == RENDERER_GPU || (choice == RENDERER_AUTOMATIC && may_have_a_gpu()))
        display->gpu = gpu_open(display->window, vsync, choice == RENDERER_GPU);
    if (display->gpu)
        return true;
    if (choice == RENDERER_GPU)
        return FAIL(error, "PIPIT_RENDERER: cannot use the GPU: %s", SDL_GetError());
    if (desktop_is("x11")) // or SDL would copy each frame through OpenGL
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return SDL_GetWindowSurface(display->window) ||
           FAIL(error, "cannot draw in the window: %s", SDL_GetError());
}

bool display_open(Display *display, Point size, bool vsync, Error *error) {
    RendererChoice choice = RENDERER_AUTOMATIC;
    *display = (Display){0};
    if (!read_renderer(&choice, error) || !start_video(error))
        return false;
    SDL_StopTextInput();
    if (!desktop_magnification(&display->magnification, error) ||
        !open_window(display, size, error) || !start_renderer(display, choice, vsync, error))
        return false;
    // Only now, because a renderer may have made the window again.
    SDL_SetWindowMinimumSize(display->window, SMALLEST_SIDE, SMALLEST_SIDE);
    return true;
}

void display_close(Display *display) {
    if (display->gpu)
        gpu_close(display->gpu);
    canvas_free(&display->canvas);
    SDL_FreeSurface(display->go_between);
    if (display->window)
        SDL_DestroyWindow(display->window);
    SDL_VideoQuit();
    SDL_Quit();
}

PixelPoint display_size(const Display *display) {
    if (display->gpu)
        return gpu_size(display->gpu);
    const SDL_Surface *surface = SDL_GetWindowSurface(display->window);
    return surface ? (PixelPoint){surface->w, surface->h} : (PixelPoint){1, 1};
}

float display_density(const Display *display) {
    int width = 1;
    SDL_GetWindowSize(display->window, &width, NULL);
    return (float)display_size(display).x / (float)int_max(width, 1);
}

static bool has_flag(const Display *display, Uint32 flags) {
    return SDL_GetWindowFlags(display->window) & flags;
}

void display_resize(Display *display, Point size) {
    if (has_flag(display, SDL_WINDOW_MAXIMIZED | SDL_WINDOW_FULLSCREEN) ||
        (display->revealed && desktop_pins_windows()))
        return;
    float density = display_density(display);
    SDL_Rect room = room_on_screen(SDL_GetWindowDisplayIndex(display->window)), was;
    SDL_GetWindowPosition(display->window, &was.x, &was.y);
    SDL_GetWindowSize(display->window, &was.w, &was.h);
    int width = int_min(nearest_pixel(size.x / density), room.w);
    int height = int_min(nearest_pixel(size.y / density), int_max(room.h, was.h));
    if (width == was.w && height == was.h)
        return;
    SDL_SetWindowSize(display->window, width, height);
    int x = int_max(int_min(was.x, room.x + room.w - width), room.x);
    int y = height > was.h ? int_max(int_min(was.y, room.y + room.h - height), room.y) : was.y;
    if (!display->revealed)
        SDL_SetWindowPosition(display->window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    else if (x != was.x || y != was.y)
        SDL_SetWindowPosition(display->window, x, y);
}

void display_make_room(Display *display, float beside, Point least) {
    if (!desktop_pins_windows())
        return;
    PixelPoint size = display_size(display);
    float point = display_density(display) * display->magnification;
    display_resize(display, (Point){fmaxf((float)size.x + beside * point, least.x * point),
                                    fmaxf((float)size.y, least.y * point)});
}

double display_refresh_seconds(const Display *display) {
    SDL_DisplayMode mode = {0};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(display->window), &mode);
    return 1.0 / (mode.refresh_rate >= 24 ? mode.refresh_rate : 60);
}

bool display_full_screen(const Display *display) {
    return has_flag(display, SDL_WINDOW_FULLSCREEN);
}

bool display_minimised(const Display *display) {
    return display->revealed && has_flag(display, SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

static SDL_Surface *surface_to_draw_on(Display *display, SDL_Surface *screen) {
    if (screen->format->format == SDL_PIXELFORMAT_RGB888)
        return screen;
    SDL_Surface *old = display->go_between;
    if (!old || old->w != screen->w || old->h != screen->h) {
        display->go_between = canvas_surface(screen->w, screen->h);
        SDL_FreeSurface(old);
    }
    return display->go_between;
}

static void show_in_software(Display *display, const BlitList *blits) {
    SDL_Surface *screen = SDL_GetWindowSurface(display->window);
    if (!screen || screen->w != blits->width || screen->h != blits->height)
        return; // it has just been resized, and an event will say so
    SDL_Surface *surface = surface_to_draw_on(display, screen);
    Canvas *canvas = &display->canvas;
    canvas_draw(canvas, blits, surface);
    if (canvas->changes.count == 0)
        return;
    if (surface != screen)
        SDL_BlitSurface(surface, NULL, screen, NULL);
    SDL_UpdateWindowSurfaceRects(display->window, canvas->changes.items,
                                 (int)canvas->changes.count);
}

void display_show(Display *display, Painter *painter, const DrawList *list) {
    PixelPoint size = display_size(display);
    Rect whole = {0, 0, (float)size.x, (float)size.y};
    const BlitList *blits = NULL;
    if (display->gpu)
        gpu_paint(display->gpu, painter, list, size);
    else
        blits = painter_paint(painter, list, whole, size.x, size.y);
    if (!display->revealed)
        SDL_ShowWindow(display->window);
    display->revealed = true;
    if (blits)
        show_in_software(display, blits);
    else
        gpu_show(display->gpu);
}

void display_forget(Display *display, bool textures) {
    damage_all(&display->canvas.damage);
    if (display->gpu)
        gpu_forget(display->gpu, textures);
}
