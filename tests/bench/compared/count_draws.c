// Preloaded into Pipit, it counts the batches that are handed to SDL, each of which is one OpenGL
// draw call at most, and the pixels that are uploaded. It prints the most calls in any frame, and
// the most kilobytes in any frame after the first few.
#define _GNU_SOURCE
#include <SDL_render.h>
#include <dlfcn.h>
#include <stdio.h>

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

enum { FIRST_FRAMES = 10 };

static int frames, calls, most_calls;
static double bytes, most_bytes;

// NOLINTNEXTLINE(readability-function-size): the parameters are SDL's
int SDL_RenderGeometryRaw(SDL_Renderer *renderer, SDL_Texture *texture, const float *xy,
                          int xy_stride, const SDL_Color *color, int color_stride, const float *uv,
                          int uv_stride, int num_vertices, const void *indices, int num_indices,
                          int size_indices) {
    calls++;
    return REAL(SDL_RenderGeometryRaw)(renderer, texture, xy, xy_stride, color, color_stride, uv,
                                       uv_stride, num_vertices, indices, num_indices, size_indices);
}

int SDL_UpdateTexture(SDL_Texture *texture, const SDL_Rect *rect, const void *pixels, int pitch) {
    bytes += 4.0 * rect->w * rect->h;
    return REAL(SDL_UpdateTexture)(texture, rect, pixels, pitch);
}

void SDL_RenderPresent(SDL_Renderer *renderer) {
    most_calls = SDL_max(calls, most_calls);
    most_bytes = ++frames > FIRST_FRAMES ? SDL_max(bytes, most_bytes) : 0;
    bytes = calls = 0;
    REAL(SDL_RenderPresent)(renderer);
}

__attribute__((destructor)) static void report(void) {
    printf("calls=%d kb=%g\n", most_calls, most_bytes / 1000);
}
