// Draw lists into pixels: shapes against their geometry, and the shortcuts against doing without.
#include "base/maths.h"
#include "base/random.h"
#include "platform/capture/frame_history.h"
#include "platform/render/offscreen.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { WIDTH = 300, HEIGHT = 200 };

static const Rect WHOLE = {0, 0, WIDTH, HEIGHT};
static Random stream;
static Offscreen offscreen;
static DrawList list;

static float any(double low, double high) {
    return (float)random_between(&stream, low, high);
}

static Color any_color(void) {
    return (Color)random_bits(&stream) | (any(0, 1) < 0.5 ? 0xFFU : 0);
}

static void draw_on(Offscreen *own, const DrawList *drawn) {
    assert_true(offscreen_draw(own, drawn, WHOLE, (PixelPoint){WIDTH, HEIGHT}, &(Error){0}));
}

static Pixel pixel_at(const Offscreen *own, int x, int y) {
    return ((const Pixel *)own->surface->pixels)[y * WIDTH + x] & 0xFFFFFFU;
}

// How much white the list leaves, in pixels. It is cleared.
static double white_area(void) {
    draw_on(&offscreen, &list);
    draw_list_clear(&list);
    double sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        sum += (pixel_at(&offscreen, i % WIDTH, i / WIDTH) & 0xFFU) / 255.0;
    return sum;
}

static void assert_close(double got, double expected, double tolerance) {
    if (!(fabs(got - expected) <= tolerance))
        fail_msg("got %g, expected %g", got, expected);
}

static void assert_same_picture(const Offscreen *a, const Offscreen *b) {
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        if (pixel_at(a, i % WIDTH, i / WIDTH) != pixel_at(b, i % WIDTH, i / WIDTH))
            fail_msg("they differ at %d, %d", i % WIDTH, i / WIDTH);
}

static void a_triangle_covers_its_area(void **state) {
    (void)state;
    for (int i = 0; i < 100; i++) {
        Point a = {any(0, WIDTH), any(0, HEIGHT)}, b = {any(0, WIDTH), any(0, HEIGHT)};
        Point c = {any(0, WIDTH), any(0, HEIGHT)};
        draw_polygon(&list, (Point[]){a, b, c}, 3, COLOR_WHITE);
        assert_close(white_area(), fabsf((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2,
                     2);
    }
}

static void a_polygon_is_cut_at_the_edges(void **state) {
    (void)state;
    draw_polygon(&list, (Point[]){{-3000, -2000}, {3000, 2000}, {-3000, 2000}}, 3, COLOR_WHITE);
    assert_close(white_area(), WIDTH * HEIGHT / 2.0, 2);
}

static void a_line_has_round_ends_and_no_darker_joins(void **state) {
    (void)state;
    draw_line(&list, (Point[]){{50, 50}, {110, 90}, {200, 150}}, 3, 10, 0xFFFFFF80);
    assert_close(white_area(), (hypot(150, 100) * 10 + PI * 25) * 128 / 255, 6);
}

static double rounded_area(double width, double height, double radius) {
    return width * height - (4 - PI) * radius * radius;
}

static void rounded_shapes_cover_their_area_once(void **state) {
    (void)state;
    for (int i = 0; i < 200; i++) {
        Rect area = {any(0, 9), any(0, 9), floorf(any(20, 290)), floorf(any(20, 190))};
        float radius = floorf(fminf(any(0, 150), fminf(area.width, area.height) / 2));
        float thickness = floorf(any(0, 9));
        draw_outline(&list, area, radius, thickness, 0xFFFFFF80);
        double hole = rounded_area(area.width - 2 * thickness, area.height - 2 * thickness,
                                   greater(radius - thickness, 0));
        double expected =
            rounded_area(area.width, area.height, radius) - (thickness > 0 ? hole : 0);
        assert_close(white_area() * 255 / 128, expected, 3 + expected / 200);
    }
}

static void a_view_scales_fades_and_clips(void **state) {
    (void)state;
    draw_view(&list, (View){.clip = {0, 0, 120, HEIGHT}, .origin = {100, 10}, 2, 0.2F});
    draw_rect(&list, (Rect){0, 0, 50, 50}, 0, COLOR_WHITE);
    assert_close(white_area(), 20 * 100 * 0.2, 1);
}

static void add_anything(DrawList *to) {
    Rect area = {any(-100, WIDTH), any(-100, HEIGHT), any(0, 300), any(0, 200)};
    Point points[] = {{area.x, area.y}, {any(0, WIDTH), any(0, HEIGHT)}, {area.width, area.height}};
    float choice = any(0, 6);
    if (choice < 2)
        draw_rect(to, area, 0, any_color());
    else if (choice < 3)
        draw_shape(to, (RectShape){area, any_color(), any_color(), any(0, 99), any(-5, 5)});
    else if (choice < 4)
        draw_polygon(to, points, 3, any_color());
    else if (choice < 5)
        draw_line(to, points, 3, any(0, 9), any_color());
    else
        draw_text(to, "Pipit 12", 8, points[1], (TextStyle){20, .color = any_color()});
}

// Plays every blit in order, with nothing left out.
static void draw_plainly(Offscreen *own) {
    BlitList *blits = painter_paint(&own->painter, &list, WHOLE, WIDTH, HEIGHT);
    BlitList one = *blits;
    one.all.count = 1;
    for (size_t i = 0; i < blits->all.count; i++, one.all.items++) {
        damage_all(&own->canvas.damage);
        canvas_draw(&own->canvas, &one, own->surface);
    }
}

static void skipping_what_is_hidden_or_unchanged_changes_no_pixel(void **state) {
    (void)state;
    Offscreen plain = {.surface = canvas_surface(WIDTH, HEIGHT)};
    for (int i = 0; i < 10; i++)
        add_anything(&list);
    for (int frame = 0; frame < 40; frame++) {
        add_anything(&list);
        list.commands.items[random_below(&stream, 10)] = list.commands.items[--list.commands.count];
        draw_on(&offscreen, &list);
        draw_plainly(&plain);
        assert_same_picture(&offscreen, &plain);
    }
    draw_on(&offscreen, &list);
    assert_int_equal(offscreen.canvas.changes.count, 0);
    offscreen_free(&plain);
}

// Hills: clear above a ragged line, opaque below it, and with a few pixels of any kind.
static pixman_image_t *any_hills(void) {
    int width = (int)any(1, 260), height = (int)any(1, 150);
    pixman_image_t *image = pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, NULL, 0);
    float line = any(0, height);
    for (int x = 0; x < width; x++) {
        line += any(-3, 3);
        for (int y = 0; y < height; y++) {
            Pixel pixel = (Pixel)random_bits(&stream),
                  hill = (float)y < line ? 0 : pixel | 0xFF000000U;
            ((Pixel *)bitmap_row(image, y))[x] = any(0, 1) < 0.002 || y == (int)line ? pixel : hill;
        }
    }
    return image;
}

static void bitmaps_that_move_over_one_another_show_as_pixman_lays_them(void **state) {
    (void)state;
    enum { COUNT = 6, FRAMES = 10 };
    Offscreen own = {.surface = canvas_surface(WIDTH, HEIGHT)};
    Offscreen expected = {.surface = canvas_surface(WIDTH, HEIGHT)};
    pixman_image_t *plain = pixman_image_create_bits(
        PIXMAN_x8r8g8b8, WIDTH, HEIGHT, expected.surface->pixels, expected.surface->pitch);
    BlitList blits = {0};
    PixelPoint places[COUNT] = {0};
    for (int frame = 0; frame < 20 * FRAMES; frame++) {
        blit_list_begin(&blits, NULL, WIDTH, HEIGHT);
        SDL_FillRect(expected.surface, NULL, 0);
        for (int i = 0; i < COUNT; i++) {
            Hash key = hash_integer((Hash)i, (uint64_t)(frame / FRAMES));
            BitmapId id = bitmap_cache_find(&blits.cache, key);
            if (!id || any(0, 1) < 0.2)
                places[i] = (PixelPoint){(int)any(-50, 200), (int)any(-50, 150)};
            id = id ? id : bitmap_cache_add(&blits.cache, key, any_hills());
            blit_bitmap(&blits, id, places[i].x, places[i].y, UINT32_MAX);
            pixman_image_composite32(PIXMAN_OP_OVER, bitmap_cache_get(&blits.cache, id)->image,
                                     NULL, plain, 0, 0, 0, 0, places[i].x, places[i].y, 260, 150);
        }
        canvas_draw(&own.canvas, &blits, own.surface);
        assert_same_picture(&own, &expected);
    }
    pixman_image_unref(plain);
    bitmap_cache_free(&blits.cache);
    ARRAY_FREE(&blits.all);
    offscreen_free(&own);
    offscreen_free(&expected);
}

static void wild_numbers_do_no_harm(void **state) {
    (void)state;
    static const float WILD[] = {0, -1, 7, 0.001F, 40000, 1e12F, -1e12F, 3e38F, INFINITY, NAN};
    for (int i = 0; i < 1500; i++) {
        float n[8];
        for (size_t k = 0; k < COUNT_OF(n); k++)
            n[k] = any(0, 1) < 0.5 ? any(0, 200) : WILD[random_below(&stream, COUNT_OF(WILD))];
        Point points[] = {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
        draw_view(&list, (View){{10, 10, 20, 20}, .scale = i % 4 ? 1 : n[7], 1});
        draw_outline(&list, (Rect){n[0], n[1], n[2], n[3]}, n[4], n[5], COLOR_WHITE);
        draw_polygon(&list, points, 3, COLOR_WHITE);
        draw_line(&list, points, 3, n[6], COLOR_WHITE);
        draw_text(&list, "a", 1, points[0], (TextStyle){i % 9 ? 9 : n[2], .color = COLOR_WHITE});
        assert_true(white_area() <= 20 * 20);
    }
}

static float width_of(const char *text, float size) {
    Metrics metrics = painter_metrics(&offscreen.painter);
    return metrics.text_width(metrics.context, text, strlen(text), (TextStyle){.size = size});
}

static PixelBox ink_of(const char *text, Align align) {
    draw_text(&list, text, strlen(text), (Point){150, 100},
              (TextStyle){40, .align = align, .color = COLOR_WHITE});
    assert_true(white_area() > 0);
    PixelBox ink = {WIDTH, HEIGHT, 0, 0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        if (pixel_at(&offscreen, x, y) > 0x800000)
            ink = (PixelBox){int_min(ink.left, x), int_min(ink.top, y), int_max(ink.right, x + 1),
                             y + 1};
    }
    return ink;
}

static void text_is_placed_by_its_capitals_and_as_wide_as_measured(void **state) {
    (void)state;
    PixelBox ink = ink_of("H 1 H", ALIGN_CENTRE);
    assert_close((ink.left + ink.right) / 2.0, 150, 1);
    assert_close((ink.top + ink.bottom) / 2.0, 100, 1);
    assert_close(pixel_box_width(ink), width_of("H 1 H", 40) - 6, 3);
    assert_close(ink_of("H", ALIGN_RIGHT).right, 147, 2);
    assert_close(width_of("gravity 0.42", 30), 3 * width_of("gravity 0.42", 10), 0.001);
}

// With no font for them, both would be the same empty box.
static void other_scripts_find_a_font(void **state) {
    (void)state;
    assert_true(pixel_box_height(ink_of("一", ALIGN_LEFT)) < 10);
    assert_true(pixel_box_height(ink_of("鳥", ALIGN_LEFT)) > 30);
}

static void hebrew_runs_leftward_and_its_numbers_do_not(void **state) {
    (void)state;
    const char *text = "a א 1.5 ב b";
    draw_text(&list, text, strlen(text), (Point){0, 50}, (TextStyle){.size = 20});
    draw_on(&offscreen, &list);
    Text order = {0};
    for (size_t i = 0; i < offscreen.painter.text_layout.words.count; i++) {
        Piece piece = offscreen.painter.text_layout.words.items[i].piece;
        text_add(&order, piece.text, piece.length);
    }
    assert_string_equal(order.bytes, "a ב 1.5 א b");
    text_free(&order);
}

static void draw_moving_scene(int frame, FrameHistory *history) {
    char score[16];
    string_format(score, sizeof score, "Score %04d", frame);
    draw_list_clear(&list);
    draw_circle(&list, (Point){(float)(frame % WIDTH), 50}, 12, COLOR_WHITE);
    draw_line(&list, (Point[]){{0, 0}, {(float)(frame % WIDTH), 190}}, 2, 3, COLOR_WHITE);
    draw_text(&list, score, strlen(score), (Point){9, 99}, (TextStyle){20, .color = COLOR_WHITE});
    draw_on(&offscreen, &list);
    frame_history_add(history, &list, WHOLE, 1 / 60.0);
}

static void a_steady_frame_makes_nothing_new_and_the_frame_history_keeps_the_last(void **state) {
    (void)state;
    FrameHistory history = {0};
    for (int frame = 0; frame < 10; frame++)
        draw_moving_scene(frame, &history);
    uint64_t allocations = memory_allocation_count();
    size_t cache = offscreen.painter.blits.cache.all.count;
    for (int frame = 10; frame <= 1000; frame++)
        draw_moving_scene(frame, &history);
    assert_int_equal(memory_allocation_count(), allocations);
    assert_int_equal(offscreen.painter.blits.cache.all.count, cache);

    FrameHistory copy = frame_history_copy(&history);
    frame_history_free(&history);
    PastFrames frames = frame_history_frames(&copy);
    assert_close(frames.items[frames.count - 1]->time - frames.items[0]->time, 6.7, 0.6);
    Offscreen again = {0};
    draw_on(&again, &frames.items[frames.count - 1]->list);
    assert_same_picture(&again, &offscreen);
    offscreen_free(&again);
    ARRAY_FREE(&frames);
    frame_history_free(&copy);
}

static void bitmaps_that_are_no_longer_used_are_let_go(void **state) {
    (void)state;
    BitmapCache cache = {0};
    for (Hash frame = 1; frame <= 3000; frame++) {
        assert_true(frame == 1 || bitmap_cache_find(&cache, 1));
        bitmap_cache_add(&cache, frame, pixman_image_create_bits(PIXMAN_a8, 100, 100, NULL, 0));
        bitmap_cache_end_frame(&cache);
        assert_true(cache.bytes < 4 * MEBIBYTE);
    }
    bitmap_cache_free(&cache);
}

static int start(void **state) {
    (void)state;
    stream = random_seeded(7, 0);
    offscreen = (Offscreen){0};
    return 0;
}

static int finish(void **state) {
    (void)state;
    offscreen_free(&offscreen);
    draw_list_free(&list);
    return 0;
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_triangle_covers_its_area),
        TEST(a_polygon_is_cut_at_the_edges),
        TEST(a_line_has_round_ends_and_no_darker_joins),
        TEST(rounded_shapes_cover_their_area_once),
        TEST(a_view_scales_fades_and_clips),
        TEST(skipping_what_is_hidden_or_unchanged_changes_no_pixel),
        TEST(bitmaps_that_move_over_one_another_show_as_pixman_lays_them),
        TEST(wild_numbers_do_no_harm),
        TEST(text_is_placed_by_its_capitals_and_as_wide_as_measured),
        TEST(other_scripts_find_a_font),
        TEST(hebrew_runs_leftward_and_its_numbers_do_not),
        TEST(a_steady_frame_makes_nothing_new_and_the_frame_history_keeps_the_last),
        TEST(bitmaps_that_are_no_longer_used_are_let_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
