#include "runtime/preview/course.h"

typedef struct {
    Course *course;
    const World *world;
    size_t ahead;
} Survey;

static void note_pipes(Course *course, const Pipes *pipes, int64_t after) {
    for (size_t i = 0; i < pipes->all.count; i++) {
        const Pipe *pipe = &pipes->all.items[i];
        if (pipe->id > after) {
            course->pipes[pipe->id % COURSE_PIPES].id = pipe->id;
            course->pipes[pipe->id % COURSE_PIPES].gap_y = pipe->gap_y;
        }
    }
}

static void look_ahead(void *context, Script *script) {
    const Survey *survey = context;
    const Pipes *pipes = &survey->world->pipes;
    note_pipes(survey->course, pipes, 0);
    for (size_t i = 0; i < survey->ahead; i++) {
        int64_t known = pipes->last_id;
        script_skip_pipe(script);
        note_pipes(survey->course, pipes, known);
    }
}

void course_survey(Course *course, Game *game, size_t ahead) {
    if (!game_world(game)->rules->has_pipes)
        return;
    Listener listener = game_listen(game, (Listener){0});
    game_inspect(game, look_ahead, &(Survey){course, game_world(game), ahead},
                 IGNORE_ERROR("play reports it on reaching that pipe"));
    game_listen(game, listener);
}

static void impose(void *context, Pipe *pipe) {
    const Course *course = context;
    if (course->pipes[pipe->id % COURSE_PIPES].id == pipe->id)
        pipe->gap_y = course->pipes[pipe->id % COURSE_PIPES].gap_y;
}

Listener course_listener(Course *course) {
    return (Listener){.context = course, .placed = impose};
}
