// Particles are not stored. Each frame works out afresh where they are, from when their burst began
// and from random numbers that are the same every time.
#include "base/maths.h"
#include "draw/scene/scene.h"

#include <math.h>

typedef struct {
    Point at;
    float size, angle;
    Color color; // 0 once it has gone
} Particle;

// `age` and `life` are in ticks.
static Particle next_particle(const Burst *burst, Random *random, double age, double life) {
    const BurstStyle *style = &burst->style;
    double heading = style->direction + style->spread * random_between(random, -0.5, 0.5);
    double speed = style->speed * random_between(random, 0.35, 1);
    double spent = lesser(age / (life * random_between(random, 0.6, 1)), 1);
    double size = style->size * random_between(random, 0.6, 1);
    double spin = style->spin * random_between(random, -1, 1);
    double distance = speed * age * (1 - spent + spent * spent / 3);
    return (Particle){
        .at = {(float)(burst->from.x + cos(heading) * distance),
               (float)(burst->from.y + sin(heading) * distance + style->gravity * age * age / 2)},
        .size = (float)(size * (1 - spent * spent / 2)),
        .angle = spin == 0 ? 0 : (float)fmod(heading + spin * age, 2 * PI),
        .color = spent < 1 ? color_faded(style->color, (float)(3 * (1 - spent))) : 0,
    };
}

static void draw_particle(DrawList *list, Particle particle, const Sprite *sprite, int frame,
                          Rect source) {
    if (!sprite->image) {
        draw_circle(list, particle.at, particle.size / 2, particle.color);
        return;
    }
    Vector whole = sprite->packed.count ? sprite->packed.items[frame].whole
                                        : (Vector){source.width, source.height};
    float width = particle.size, height = width * (float)whole.y / fmaxf((float)whole.x, 1);
    Rect area = {particle.at.x - width / 2, particle.at.y - height / 2, width, height};
    ImageShape shape = {sprite->image, source, area, particle.angle, .tint = particle.color};
    draw_image(list, scene_sprite_trim(sprite, frame, shape));
}

static void draw_burst(DrawList *list, const World *world, const Shot *shot, size_t index) {
    const Burst *burst = &world->scenery.bursts[index];
    const BurstStyle *style = &burst->style;
    double age = scene_time(world, shot) + 1 - (double)burst->born;
    double life = style->life_ms * world->rules->tick_rate / 1000;
    if (age < 0 || age >= life)
        return;
    Sprite sprite = scene_sprite(world->rules, style->sprite);
    int frame = sprite_frame_at(&sprite, 0, age / world->rules->tick_rate);
    Rect source = scene_sprite_source(&sprite, shot->metrics, frame);
    size_t first = list->commands.count;
    double drift = style->scrolls * (scene_scroll(world, shot) - burst->scroll_at_birth);
    Random random = random_seeded((uint64_t)burst->born, index);
    for (int i = 0; i < (int)style->count; i++) {
        Particle particle = next_particle(burst, &random, age, life);
        particle.at.x -= (float)drift;
        if (particle.color)
            draw_particle(list, particle, &sprite, frame, source);
    }
    draw_list_blend(list, first, 1, style->additive);
}

void scene_draw_bursts(DrawList *list, const World *world, const Shot *shot) {
    for (size_t i = 0; i < world->scenery.burst_count && i < MAX_BURSTS; i++)
        draw_burst(list, world, shot, i);
}
