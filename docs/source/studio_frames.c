// Acts out the designer's loop on a copy of Flappy, or with an argument the drag that shrinks the
// platformer's reach, and saves each frame as a PNG in the present
// folder. It prints each frame's name and how many hundredths of a second it lasts.
#include "../../tests/support/rig.h"
#include "base/maths.h"
#include "files/locate.h"
#include "platform/capture/picture.h"
#include "studio/lab/reach_tab.h"

enum { WIDTH = 764, HEIGHT = 640, CAPTION_HEIGHT = 40, TICKS_A_FRAME = 3, FRAME_HUNDREDTHS = 5 };

static const Tick FLAPS[] = {2, 41, 80, 119, 162, 206, 259};

static Picture *picture;
static const char *caption;
static Point pointer = {WIDTH - 150, HEIGHT - 230};

static void draw_pointer(DrawList *list) {
    Point outline[] = {{0, 0}, {0, 17}, {4, 13}, {7, 20}, {10, 19}, {7, 12}, {12, 12}, {0, 0}};
    for (size_t i = 0; i < COUNT_OF(outline); i++)
        outline[i] = (Point){outline[i].x + roundf(pointer.x), outline[i].y + roundf(pointer.y)};
    draw_polygon(list, outline, COUNT_OF(outline) - 1, COLOR_WHITE);
    draw_line(list, outline, COUNT_OF(outline), 1.2F, 0x000000FF);
}

static void shoot(int hundredths) {
    static int count;
    DrawList list = {0};
    draw_list_append(&list, studio_draw(rig.studio));
    draw_view(&list, (View){{0, 0, WIDTH, HEIGHT + CAPTION_HEIGHT}, .scale = 1, .opacity = 1});
    Rect bar = {0, HEIGHT, WIDTH, CAPTION_HEIGHT};
    draw_rect(&list, bar, 0, THEME_DARK.changed);
    draw_text(&list, caption, strlen(caption), rect_centre(bar),
              (TextStyle){17, FACE_BOLD, ALIGN_CENTRE, .color = THEME_DARK.background});
    draw_pointer(&list);
    Path path = path_format("frame-%03d.png", count++);
    Error error;
    if (!picture_save(picture, &list, WIDTH, HEIGHT + CAPTION_HEIGHT, path.text, &error)) {
        report("%s", error.text);
        abort();
    }
    printf("%s %d\n", path.text, hundredths);
    draw_list_free(&list);
}

static void play_until(Tick last, bool filmed) {
    for (Tick tick; (tick = studio_world(rig.studio)->tick + 1) <= last;) {
        bool flaps = false;
        for (size_t i = 0; i < COUNT_OF(FLAPS); i++)
            flaps |= FLAPS[i] == tick;
        flaps ? rig_key("space") : (void)rig_frame();
        if (filmed && tick % TICKS_A_FRAME == 0)
            shoot(FRAME_HUNDREDTHS);
    }
}

static void glide(Point to, int frames, int hundredths) {
    Point from = pointer;
    for (int i = 1; i <= frames; i++) {
        double share = (1 - cos(PI * i / frames)) / 2;
        pointer = (Point){(float)lerp(from.x, to.x, share), (float)lerp(from.y, to.y, share)};
        rig_mouse(UI_MOVE, pointer);
        shoot(hundredths);
    }
}

// The first circle after the row's name.
static Point first_knob(const char *value) {
    const DrawList *list = studio_draw(rig.studio);
    float row = rig_find(value).y;
    for (size_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i];
        if (command->kind == DRAW_RECT && command->rect.radius * 2 == command->rect.area.width &&
            rect_centre(command->rect.area).y == row)
            return rect_centre(command->rect.area);
    }
    abort();
}

static void drag_gravity(double target) {
    glide(first_knob("^0.42"), 7, FRAME_HUNDREDTHS);
    rig_mouse(UI_DOWN, pointer);
    while (rig_value("gravity") < 0.5)
        glide((Point){pointer.x + 1, pointer.y}, 1, 7);
    while (rig_value("gravity") > target)
        glide((Point){pointer.x - 1, pointer.y}, 1, 12);
    rig_mouse(UI_UP, pointer);
}

static void open_panel(const char *game) {
    rig_open(game);
    picture = picture_open(game_assets(session_game(rig.session)));
    rig.metrics = *picture_metrics(picture);
    rig_event((UiEvent){UI_DOWN, .button = button_named("tab")});
    studio_advance(rig.studio, 0);
    rig_resize(NULL, WIDTH, HEIGHT);
}

static void wait_for_search(void) {
    const ReachTab *tab = reach_tab_of(rig.studio);
    do {
        studio_advance(rig.studio, 0);
        system_sleep(0.001);
    } while (reach_tab_is_searching(tab));
}

static void act_out_reach(void) {
    rig_write("./mine.lua", "extends('platformer', { start_in = 'tower', jump = -16 })");
    open_panel("./mine.lua");
    studio_open_tool(rig.studio, "reach", NULL, &(Error){0});
    rig_frames(30);
    caption = "Violet is what the frog can reach";
    wait_for_search();
    pointer = first_knob("^-16");
    shoot(180);
    rig_mouse(UI_DOWN, pointer);
    caption = "Drag the jump, and see what can no longer be reached";
    for (int jump = -14; jump <= -10; jump++) {
        while (rig_value("jump") < jump) {
            pointer.x++;
            rig_mouse(UI_MOVE, pointer);
        }
        wait_for_search();
        shoot(jump < -10 ? 90 : 260);
    }
    rig_mouse(UI_UP, pointer);
}

static void act_out_tuning(void) {
    rig_write("./flappy.lua", rig_read(path_join(locate_shipped(), "scripts/flappy.lua").text));
    open_panel("./flappy.lua");
    caption = "Crash";
    play_until(165, false);
    play_until(222, true);
    shoot(50);
    caption = "Backspace rewinds a second";
    rig_key("backspace");
    shoot(110);
    caption = "Drag gravity, and the path bends";
    drag_gravity(0.27);
    shoot(130);
    caption = "P plays on from there";
    rig_key("p");
    play_until(276, true);
    caption = "Ctrl+S writes the value into the script";
    rig_key("ctrl+s");
    rig_frame();
    shoot(260);
}

int main(int count, char **words) {
    (void)words;
    (count > 1 ? act_out_reach : act_out_tuning)();
    picture_close(picture);
    rig_close();
    return 0;
}
