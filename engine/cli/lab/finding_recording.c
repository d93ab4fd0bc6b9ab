#include "cli/lab/finding_recording.h"

#include "files/overwrite.h"

Route *route_make(const Explorer *explorer, const Finding *finding, bool measures_slack,
                  Error *error) {
    Route *route = route_open(explorer, finding, measures_slack, error);
    while (route && !route_work(route, crew_deadline()) && !system_interrupted())
        continue;
    return route;
}

static bool play(Session *session, const Trajectory *trajectory, Tick end, Error *error) {
    const World *world = game_world(session_game(session));
    game_listen(session_game(session), (Listener){0}); // its prints have been seen or are noise
    while (world->tick < end)
        if (!trajectory_make_move(trajectory, world, session_sink(session), error) ||
            !session_step(session, error))
            return false;
    return true;
}

static bool enter_recording(void *context, const Input *input, Error *error) {
    (void)error;
    Recording *recording = context;
    input_log_add(&recording->log, (Tick)recording->checks.count + 1, input);
    return true;
}

// A session keeps no tick that fails, so that one is added afterwards for the replay to run into.
static bool add_failing_tick(const World *world, const Trajectory *trajectory, const char *path,
                             Error *error) {
    Recording recording;
    bool added =
        recording_read(path, &recording, error) &&
        trajectory_make_move(trajectory, world, (InputSink){&recording, enter_recording}, error);
    if (added)
        *ARRAY_PUSH(&recording.checks) = 0;
    added = added && recording_write(&recording, path, error);
    recording_free(&recording);
    return added;
}

bool finding_record(const Lab *lab, const Trajectory *trajectory, const Finding *finding,
                    const char *path, Error *error) {
    Launch launch = lab->options.launch;
    launch.record_to = path;
    Session *session = session_open(&launch, error);
    if (!session)
        return false;
    bool fails = finding->kind == OBSERVED_ERROR;
    bool saved = play(session, trajectory, trajectory->end - fails, error) &&
                 session_finish(session, error) &&
                 (!fails || file_info(path).kind != FILE_REGULAR ||
                  add_failing_tick(game_world(session_game(session)), trajectory, path, error));
    session_close(session);
    return saved;
}

// Names from the script may hold anything, so only their letters and digits reach the disk.
static Path path_for(const char *folder, const Reach *reach, size_t index) {
    const Finding *finding = &reach->findings.items[index];
    char name[40];
    string_format(name, sizeof name, "%s", finding->name.text);
    for (char *letter = name; *letter; letter++)
        if (!strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", *letter))
            *letter = '-';
    return path_join(folder, path_format("%02zu-%s.rec", index + 1, name).text);
}

typedef struct {
    const Lab *lab;
    const Explorer *explorer;
    const Reach *reach;
    const Path *paths;
    atomic_size_t *next;
    bool failed;
    Error error;
} RecordingJob;

static void record_some(void *context) {
    RecordingJob *job = context;
    for (size_t i; !job->failed && (i = (*job->next)++) < job->reach->findings.count;) {
        const Finding *finding = &job->reach->findings.items[i];
        if (!finding->reached)
            continue;
        Route *route = route_make(job->explorer, finding, false, &job->error);
        job->failed = !route || !finding_record(job->lab, route_trajectory(route), finding,
                                                job->paths[i].text, &job->error);
        route_close(route);
    }
}

static bool name_files(const Lab *lab, const Reach *reach, const char *folder, Path *paths,
                       Error *error) {
    const Game *game = session_game(lab->session);
    for (size_t i = 0; i < reach->findings.count; i++) {
        if (!reach->findings.items[i].reached)
            continue;
        paths[i] = path_for(folder, reach, i);
        if (!overwrite_check(game_setup(game), game_assets(game), paths[i].text, error))
            return false;
    }
    return true;
}

bool findings_record(const Lab *lab, const Explorer *explorer, const Reach *reach,
                     const char *folder, Path *paths, Error *error) {
    if (!name_files(lab, reach, folder, paths, error))
        return false;
    atomic_size_t next = 0;
    size_t jobs = lab->crew.jobs < reach->findings.count ? lab->crew.jobs : reach->findings.count;
    RecordingJob *workers = memory_zeroed(jobs * sizeof *workers);
    for (size_t i = 0; i < jobs; i++)
        workers[i] = (RecordingJob){lab, explorer, reach, paths, .next = &next};
    run_in_parallel(record_some, workers, jobs, sizeof *workers);
    bool saved = true;
    for (size_t i = 0; i < jobs && saved; i++) {
        saved = !workers[i].failed;
        *error = workers[i].error;
    }
    memory_free(workers);
    return saved;
}
