#include "studio/lab/trajectory_viewer.h"

#include "base/os/system.h"
#include "lab/start.h"

#define LINGER_SECONDS 1.2
#define FRAME_SECONDS 0.006 // the most that its ticks take from one frame
enum { BAR_WIDTH = 230, BAR_HEIGHT = 30 };

void trajectory_viewer_open(TrajectoryViewer *viewer, Studio *studio) {
    InputLog data = {0};
    Error error;
    GameStart start = start_like(session_game(studio->session), &data);
    start.assets = game_assets(session_game(studio->session));
    viewer->resumes |= !session_status(studio->session)->paused;
    game_close(viewer->game);
    viewer->game = game_open(&start, &error);
    viewer->owed = viewer->lingered = 0;
    input_log_free(&data);
    if (viewer->game)
        session_pause(studio->session);
    else
        studio_show_error(studio, &error);
}

void trajectory_viewer_close(TrajectoryViewer *viewer, Studio *studio) {
    if (viewer->game && viewer->resumes)
        session_resume(studio->session);
    game_close(viewer->game);
    trajectory_free(&viewer->trajectory);
    *viewer = (TrajectoryViewer){0};
    studio_redraw(studio);
}

void trajectory_viewer_advance(TrajectoryViewer *viewer, Studio *studio, double seconds) {
    Game *game = viewer->game;
    const World *world = game_world(game);
    double deadline = system_seconds() + FRAME_SECONDS;
    Error error;
    viewer->owed += lesser(seconds, 0.1) * world->rules->tick_rate;
    studio_redraw(studio);
    while (world->tick < viewer->trajectory.end && system_seconds() < deadline) {
        viewer->map = world->map == viewer->map ? NOT_FOUND : viewer->map;
        if (viewer->map == NOT_FOUND && viewer->owed < 1)
            break;
        viewer->owed = greater(viewer->owed - 1, 0);
        if (!trajectory_make_move(&viewer->trajectory, world, game_sink(game), &error) ||
            !game_step(game, &error)) {
            studio_show_error(studio, &error);
            trajectory_viewer_close(viewer, studio);
            return;
        }
    }
    viewer->lingered += world->tick >= viewer->trajectory.end ? seconds : 0;
    if (viewer->lingered > LINGER_SECONDS)
        trajectory_viewer_close(viewer, studio);
}

void trajectory_viewer_draw(TrajectoryViewer *viewer, Studio *studio, Rect area) {
    Ui *ui = &studio->ui;
    const World *world = game_world(viewer->game);
    if (ui->drawing) {
        Shot shot = studio_shot(studio, world->rules, area);
        shot.between = world->tick < viewer->trajectory.end ? lesser(viewer->owed, 1) : 1;
        game_draw(viewer->game, ui->list, &shot, IGNORE_ERROR("the person's own game reports it"));
        ui_restore_view(ui);
    }
    Rect bar =
        rect_centred(cut_bottom(&(Rect){area.x, area.y, area.width, area.height}, 2 * BAR_HEIGHT),
                     BAR_WIDTH, BAR_HEIGHT);
    ui_card(ui, bar);
    ui_label(ui, bar, "Watching. Click to go back", ui_aligned(ui, TEXT_BODY, ALIGN_CENTRE));
    if (ui_clicked(ui, area))
        viewer->lingered = INFINITY;
}
