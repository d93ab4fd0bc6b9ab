// Draw lists into the GPU's quads, with no GPU: what is uploaded, and what the triangles cover.
#include "base/random.h"
#include "platform/render/canvas.h"
#include "platform/render/painter.h"

#include <SDL_image.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const PixelPoint SCREEN = {3840, 2160};
static Random stream;
static Assets assets;
static Painter painter;
static Mesh *mesh;
static DrawList list;

static float any(double low, double high) {
    return (float)random_between(&stream, low, high);
}

static ImageShape picture(const char *name, int width, int height) {
    SDL_Surface *surface = canvas_surface(width, height);
    SDL_FillRect(surface, NULL, 0x336699);
    assert_int_equal(IMG_SavePNG(surface, name), 0);
    SDL_FreeSurface(surface);
    AssetId id = assets_add(&assets, name, ASSET_IMAGE, &(Error){0});
    assert_true(id);
    Rect whole = {0, 0, (float)width, (float)height};
    return (ImageShape){id, whole, whole, .tint = COLOR_WHITE};
}

// Paints the list and clears it. Gives the pixels that must be uploaded.
static int64_t paint(void) {
    painter_paint_mesh(&painter, &list, mesh, SCREEN);
    draw_list_clear(&list);
    int64_t pixels = 0;
    for (size_t i = 0; i < mesh->atlas.arrivals.count; i++) {
        Bitmap *bitmap =
            bitmap_cache_get(&painter.blits.cache, mesh->atlas.arrivals.items[i].bitmap);
        assert_non_null(bitmap->image);
        pixels += pixel_box_width(bitmap->inked) * pixel_box_height(bitmap->inked);
        if (bitmap->for_upload)
            bitmap_cache_drop_pixels(&painter.blits.cache, bitmap);
    }
    return pixels;
}

static void assert_close(double got, double expected, double tolerance) {
    if (!(fabs(got - expected) <= tolerance))
        fail_msg("got %g, expected %g", got, expected);
}

static double ink_of(const SDL_Vertex corners[3]) {
    SDL_FPoint a = corners[0].position, b = corners[1].position, c = corners[2].position;
    double area = fabs(((double)b.x - a.x) * (c.y - a.y) - ((double)c.x - a.x) * (b.y - a.y)) / 2;
    return area * (corners[0].color.a + corners[1].color.a + corners[2].color.a) / (3 * 255);
}

// The triangles' area times their opacity. Where they overlap, it is counted twice.
static double ink(void) {
    double sum = 0;
    for (size_t i = 0; i < mesh->frame.quads.count; i++) {
        const SDL_Vertex *corners = mesh->frame.quads.items[i].corners;
        sum += ink_of(corners) + ink_of(corners + 1);
    }
    return sum;
}

static void scrolling_layers_are_uploaded_once_at_their_own_size(void **state) {
    (void)state;
    ImageShape layers[] = {picture("a.png", 1280, 720), picture("b.png", 1280, 720),
                           picture("c.png", 1280, 720)};
    for (int frame = 0; frame < 300; frame++) {
        draw_view(&list, (View){{0, 0, 3840, 2160}, .scale = 3, 1});
        for (int i = 0; i < 6; i++) {
            ImageShape layer = layers[i / 2];
            layer.area.x = (float)(i % 2 * 1280 - frame * (i / 2 + 1) * 7 % 1280);
            draw_image(&list, layer);
        }
        assert_close((double)paint(), frame == 0 ? 3 * 1280 * 720 : 0, frame == 0 ? 40000 : 0);
        assert_true(ink() >= 3.0 * SCREEN.x * SCREEN.y);
    }
}

static void draw_busy_scene(ImageShape sprite, int frame) {
    char score[16];
    for (int i = 0; i < 20; i++) {
        float side = any(40, 400);
        sprite.area = (Rect){any(0, 3000), any(0, 2000), side, side};
        sprite.angle = i ? any(-7, 7) : 0;
        sprite.tint = (Color)random_bits(&stream) | 1;
        sprite.flip_x = i % 2;
        draw_image(&list, sprite);
        Point points[6];
        for (size_t k = 0; k < COUNT_OF(points); k++)
            points[k] = (Point){any(0, 200), any(0, 200)};
        draw_line(&list, points, 2 + (size_t)i % 5, any(0, 9), sprite.tint | (i % 2 ? 0xFF : 0));
        draw_polygon(&list, points, 3 + (size_t)i % 4, sprite.tint);
        draw_circle(&list, points[0], i % 2 ? 12 : any(90, 900), sprite.tint);
    }
    string_format(score, sizeof score, "Score %d", frame);
    draw_text(&list, score, strlen(score), (Point){9, 99}, (TextStyle){20, .color = sprite.tint});
}

static void turning_tinting_and_paths_upload_nothing_in_a_steady_frame(void **state) {
    (void)state;
    ImageShape sprite = picture("sprite.png", 64, 64);
    for (int frame = 0; frame < 60; frame++) {
        draw_busy_scene(sprite, frame);
        assert_int_equal(paint() > 0, frame < 10); // until every digit has been seen
        assert_true(mesh->frame.batches.count <= 2);
    }
}

static void only_what_is_in_view_of_a_large_image_is_uploaded(void **state) {
    (void)state;
    ImageShape wide = picture("wide.png", MAX_IMAGE_SIDE, 16);
    draw_image(&list, wide);
    assert_close((double)paint(), 4100 * 18, 200 * 18);
    wide.area = (Rect){0, 0, 256, 8};
    draw_image(&list, wide);
    assert_true(paint() < 600 * 20);
    assert_close(ink(), 256 * 8, 0.01);
}

static void a_still_frame_is_noticed_and_lost_textures_are_uploaded_again(void **state) {
    (void)state;
    ImageShape sprite = picture("sprite.png", 64, 64);
    int64_t uploads[3];
    for (int frame = 0; frame < 3; frame++) {
        if (frame == 2)
            atlas_empty(&mesh->atlas);
        stream = random_seeded(1, 0);
        draw_busy_scene(sprite, 0);
        uploads[frame] = paint();
        assert_int_equal(mesh_changed(mesh), frame == 0);
    }
    assert_true(uploads[0] > 0);
    assert_int_equal(uploads[1], 0);
    assert_int_equal(uploads[2], uploads[0]);
}

static void what_is_no_longer_drawn_leaves_the_atlas(void **state) {
    (void)state;
    ImageShape part = picture("sheet.png", 700, 700);
    for (int frame = 0; frame < 3000; frame++) {
        part.source = part.area =
            (Rect){(float)(frame % 500), floorf((float)frame / 500), 100, 100};
        draw_image(&list, part);
        assert_true(paint() > 0);
        assert_true(mesh->atlas.pages.count <= 4);
    }
}

static void triangles_cover_a_path_once(void **state) {
    (void)state;
    for (int i = 0; i < 200; i++) {
        Point points[12];
        double area = 0, length = 0;
        float thickness = any(0.3, 12), way = i % 2 ? 1 : -1;
        for (size_t k = 0; k < COUNT_OF(points); k++) {
            float angle = way * (float)k * (float)PI / 6, radius = any(300, 420);
            points[k] = (Point){500 + radius * cosf(angle), 500 + radius * sinf(angle)};
        }
        for (size_t k = 0; k < COUNT_OF(points); k++) {
            Point a = points[k], b = points[(k + 1) % COUNT_OF(points)];
            area += ((double)a.x * b.y - (double)b.x * a.y) / 2;
            length += k + 1 < COUNT_OF(points) ? hypotf(b.x - a.x, b.y - a.y) : 0;
        }
        draw_polygon(&list, points, COUNT_OF(points), COLOR_WHITE);
        paint();
        assert_close(ink(), fabs(area), 2);
        assert_true(mesh->frame.quads.count <= 2 * COUNT_OF(points));
        draw_line(&list, points, COUNT_OF(points), thickness, 0xFFFFFFCC);
        paint();
        double expected = 0.8 * (length * thickness + PI * thickness * thickness / 4);
        assert_close(ink(), expected, expected / 80);
        assert_true(mesh->frame.quads.count < 300);
    }
}

static void wild_numbers_do_no_harm(void **state) {
    (void)state;
    static const float WILD[] = {0, -1, 7, 0.001F, 30000, 1e12F, -1e12F, 3e38F, INFINITY, NAN};
    ImageShape sprite = picture("sprite.png", 600, 8);
    for (int i = 0; i < 1500; i++) {
        float n[8];
        for (size_t k = 0; k < COUNT_OF(n); k++)
            n[k] = any(0, 1) < 0.5 ? any(0, 200) : WILD[random_below(&stream, COUNT_OF(WILD))];
        Point points[] = {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
        draw_view(&list, (View){{10, 10, 20, 20}, .scale = i % 4 ? 1 : n[7], 1, i % 3 == 0});
        sprite.area = (Rect){n[0], n[1], n[2], n[3]};
        sprite.angle = n[4];
        draw_image(&list, sprite);
        draw_outline(&list, sprite.area, n[4], n[5], COLOR_WHITE);
        draw_polygon(&list, points, 3, COLOR_WHITE);
        draw_line(&list, points, 3, n[6], COLOR_WHITE);
        paint();
        assert_true(isfinite(ink()));
        assert_false(painter.overworked);
    }
}

static int start(void **state) {
    (void)state;
    StringList folders = {0};
    *ARRAY_PUSH(&folders) = memory_copy_string(".");
    assets = (Assets){0};
    assets_search_in(&assets, folders);
    stream = random_seeded(7, 0);
    painter = (Painter){.images.assets = &assets};
    mesh = NEW(Mesh);
    mesh_start(mesh);
    return 0;
}

static int finish(void **state) {
    (void)state;
    mesh_free(mesh);
    memory_free(mesh);
    painter_free(&painter);
    assets_free(&assets);
    draw_list_free(&list);
    return 0;
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(scrolling_layers_are_uploaded_once_at_their_own_size),
        TEST(turning_tinting_and_paths_upload_nothing_in_a_steady_frame),
        TEST(only_what_is_in_view_of_a_large_image_is_uploaded),
        TEST(a_still_frame_is_noticed_and_lost_textures_are_uploaded_again),
        TEST(what_is_no_longer_drawn_leaves_the_atlas),
        TEST(triangles_cover_a_path_once),
        TEST(wild_numbers_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
