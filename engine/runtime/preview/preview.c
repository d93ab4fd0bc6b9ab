#include "runtime/preview/preview.h"

#include "base/os/system.h"

typedef struct {
    Preview *preview;
    double seconds;
    PreviewStep *step;
    void *context;
} Slice;

// Reading the CPU time is slow, so the wall clock is checked first.
static void run_slice(void *context, Game *game) {
    const Slice *slice = context;
    Preview *preview = slice->preview;
    if (preview->under_way)
        game_restore(game, &preview->reached);
    else
        preview->spent = 0;
    double wall = system_seconds(), began = system_thread_seconds();
    do
        preview->under_way = slice->step(slice->context, game);
    while (preview->under_way && (system_seconds() - wall < slice->seconds ||
                                  system_thread_seconds() - began < slice->seconds));
    preview->spent += system_thread_seconds() - began;
    if (preview->under_way)
        game_save(game, &preview->reached);
}

bool preview_run(Preview *preview, Session *session, double seconds, PreviewStep *step,
                 void *context) {
    session_preview(session, run_slice, &(Slice){preview, seconds, step, context});
    return !preview->under_way;
}

void preview_stop(Preview *preview) {
    snapshot_free(&preview->reached);
    *preview = (Preview){.under_way = false};
}
