// Preloaded into Pipit, it counts the batches that are handed to SDL, each of which is one OpenGL
// draw call at most, and prints the most in any frame.
#define _GNU_SOURCE
#include <SDL_render.h>
#include <dlfcn.h>
#include <stdio.h>

static int in_this_frame, most;

int SDL_RenderGeometry(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Vertex *vertices,
                       int num_vertices, const int *indices, int num_indices) {
    __typeof__(SDL_RenderGeometry) *real = dlsym(RTLD_NEXT, "SDL_RenderGeometry");
    in_this_frame++;
    return real(renderer, texture, vertices, num_vertices, indices, num_indices);
}

void SDL_RenderPresent(SDL_Renderer *renderer) {
    __typeof__(SDL_RenderPresent) *real = dlsym(RTLD_NEXT, "SDL_RenderPresent");
    most = in_this_frame > most ? in_this_frame : most;
    in_this_frame = 0;
    real(renderer);
}

__attribute__((destructor)) static void report(void) {
    printf("calls=%d\n", most);
}
