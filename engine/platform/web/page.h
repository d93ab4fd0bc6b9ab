// What the page does for the engine. page/imports.ts has the other side of each function. Positions
// are the pixels of the canvas.
#pragma once

#include "draw/list.h"

// Drawing goes to the screen, or else to a canvas that nobody sees.
void page_begin(bool on_screen, int width, int height);
// With a `zoom` above 1, this and all later positions are those of a grid of squares of that side.
void page_clip(int x, int y, int width, int height, int grid_x, int grid_y, int zoom);
void page_additive(bool on);
void page_rect(int x, int y, int width, int height, Color color, Color bottom_color, float radius,
               int thickness);
// `pose` is the same for any two images whose pixels are the same before they are turned and faded.
void page_image(double pose, AssetId image, const Rect *source, int x, int y, int width, int height,
                float angle, Color tint, bool flip_x, bool flip_y, bool pixelated);
void page_text(const char *text, float x, float y, float size, Face face, AssetId font, bool crisp,
               Align align, Color color, Color outline);
// A thickness of 0 fills it.
void page_path(const Point *points, size_t count, Color color, float thickness);
void page_end(void);
// The unseen canvas, as a download or as pixels of the form 0xAARRGGBB.
void page_save_picture(void);
void page_read_pixels(uint32_t *pixels);

// In ems.
float page_text_width(const char *text, size_t length, Face face, AssetId font);
// Zero until the image has been decoded.
void page_image_size(AssetId image, Point *size);

// `kind` is an AssetKind. The page copies the bytes, and decodes them in its own time.
void page_take_asset(AssetId id, int kind, const char *name, const char *bytes, size_t length);
void page_forget_assets(void);
void page_play_sound(AssetId sound, double volume, double pitch, double pan);
void page_rumble(double strength, double ms);
// What should be heard now; 0 is nothing.
void page_follow_music(AssetId music, double volume, bool paused);
void page_set_volume(double volume);

void page_set_full_screen(bool on);
void page_set_text_input(bool on);
void page_copy(const char *text);
