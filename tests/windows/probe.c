// Exercises base/ and sim/ with no other library, so that it builds for Windows and for this
// system alike. It prints what happens, and wine.lua judges that.
#include "base/file.h"
#include "base/guard.h"
#include "base/maths.h"
#include "base/os/system.h"
#include "sim/world.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TICKS = 20000, BIRDS = 30, INCREMENTS = 100 };

static Error error;

static void require(bool done) {
    if (!done) {
        report("%s", error.text);
        exit(1);
    }
}

// Makes the folder, saves twice over one file in it, and reads that back by its listed name.
static void files(const char *path) {
    Path folder = path_folder(path), real;
    require(folder_create(folder.text, &error) && file_write(path, "old", 3, &error));
    uint64_t stamp = file_info(path).stamp;
    require(file_write(path, "new\n", 4, &error) && file_info(path).stamp != stamp);
    NameList names = folder_list(folder.text);
    Text text = {0};
    require(names.count == 1 && file_real_path(path_join(folder.text, *names.items).text, &real));
    require(path_is_absolute(real.text) && file_read(real.text, MEBIBYTE, &text, &error));
    printf("%s %s", path_name(real.text), text_string(&text));
}

// Dies with half of the new text written.
static void die_saving(const char *path) {
    FileWriter writer;
    require(file_begin(&writer, path, &error));
    fputs("half", writer.stream);
    fflush(writer.stream);
    _Exit(0);
}

// Adds to the number in a file, as several copies of the program may at once.
static void count(const char *path) {
    for (int i = 0; i < INCREMENTS; i++) {
        FolderLock lock = folder_lock(path_folder(path).text);
        Text text = {0};
        double number;
        require(file_read(path, MEBIBYTE, &text, &error) && number_parse(text.bytes, &number));
        NumberText next = number_text(number + 1);
        require(file_write(path, next.text, strlen(next.text), &error));
        folder_unlock(lock);
        text_free(&text);
    }
}

static void loop_for_ever(void *unused) {
    (void)unused;
    for (;;)
        guard_spend(1);
}

static void sleep_past_the_limit(void *unused) {
    (void)unused;
    for (double end = system_seconds() + 2 * GUARD_SECONDS; system_seconds() < end; guard_check())
        system_sleep(0.1);
}

static void look_away(void *context, GuardResult reason) {
    (void)context;
    (void)reason;
}

static void fill_arena(void *arena) {
    for (;;)
        arena_zeroed(arena, 1000);
}

static void print_outcome(GuardFunction *work, void *context) {
    static const char *const OUTCOMES[] = {[GUARD_FINISHED] = "finished",
                                           [GUARD_FAILED] = "failed",
                                           [GUARD_OUT_OF_TIME] = "out of time",
                                           [GUARD_OUT_OF_MEMORY] = "out of memory"};
    puts(OUTCOMES[guard_run(work, look_away, context)]);
}

static void run_away(void *unused) {
    (void)unused;
    print_outcome(loop_for_ever, NULL);
}

static void runaways(const char *unused) {
    (void)unused;
    run_away(NULL);
    print_outcome(sleep_past_the_limit, NULL);
    print_outcome(fill_arena, arena_create(MEBIBYTE));
    thread_join(thread_start(run_away, NULL));
}

static void play_tick(World *world) {
    world->now = world->tick + 1;
    for (size_t i = 0; i < world->bodies.all.count; i++)
        if (random_below(&world->random, 30) == 0)
            world->bodies.all.items[i].vy = -7.6 + portable_sin((double)world->now);
    world_move(world);
    world->score += (double)world->contacts.count * portable_log(portable_exp(0.3) + 1);
    world->contacts.count = 0;
    pipes_retire(world);
    for (Pipe *pipe = pipes_add(world, false); pipe; pipe = pipes_add(world, false))
        pipe->gap_y = random_between(&world->course, 150, 550);
    world->tick = world->now;
}

// Birds flap at random among pipes, and every hit and pass goes into the score.
static void simulate(const char *unused) {
    (void)unused;
    Rules rules = {.width = 480, .height = 720, .has_pipes = true, .pipes = PIPE_DEFAULTS};
    BodyKind *bird = ARRAY_PUSH(&rules.kinds);
    *bird = (BodyKind){.name = name_of("bird"), .declared = BODY_DEFAULTS};
    bird->declared.gravity = 0.42;
    bird->declared.floor = 700;
    bird->declared.bounce = 0.7;
    bird->declared.player = true;
    *ARRAY_PUSH(&rules.states) = (State){.handles = 1U << EVENT_HIT | 1U << EVENT_PASS};
    World world = {.arena = arena_create(MEBIBYTE)};
    world_begin(&world, &rules, 1, 0);
    world.pipes.difficulty = (Difficulty){.gap = 190, .speed = 2.2, .spacing = 250};
    for (int i = 0; i < BIRDS; i++)
        bodies_add(&world, 0, &bird->declared)->x = 13.7 * i;
    while (world.tick < TICKS)
        play_tick(&world);
    printf("%s %016" PRIx64 "\n", number_text(world.score).text, world_hash(&world));
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(const char *argument);
    } PROBES[] = {{"files", files},
                  {"die-saving", die_saving},
                  {"count", count},
                  {"runaways", runaways},
                  {"simulate", simulate}};
    for (size_t i = 0; i < COUNT_OF(PROBES); i++) {
        if (argc > 1 && string_equal(argv[1], PROBES[i].name)) {
            PROBES[i].run(argv[2]);
            return 0;
        }
    }
    return 2;
}
