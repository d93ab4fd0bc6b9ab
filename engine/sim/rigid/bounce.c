#include "sim/rigid/bounce.h"

#include <chipmunk/chipmunk_structs.h>

static bool rebounds(const cpArbiter *arbiter, const Rigid *rigid) {
    for (int i = 0; i < arbiter->count; i++)
        if (fabs(arbiter->contacts[i].bounce) > rigid->bounce.least)
            return true;
    return false;
}

static void review_contacts(cpBody *body, cpArbiter *arbiter, void *unused) {
    (void)unused;
    Rigid *rigid = cpBodyGetUserData(body);
    for (int i = 0; i < arbiter->count; i++)
        if (fabs(arbiter->contacts[i].bounce) > arbiter->contacts[i].bias)
            arbiter->contacts[i].bias = 0;
    rigid->bounce.resting |= !rebounds(arbiter, rigid);
}

void bounce_before_solving(Rigid *rigid, double time) {
    rigid->bounce.speed = cpvadd(rigid->body->v, rigid->kick);
    rigid->bounce.turn = rigid->body->w + rigid->twist;
    rigid->bounce.least = cpvlength(rigid->pull) * time;
    rigid->bounce.resting = false;
    cpBodyEachArbiter(rigid->body, review_contacts, NULL);
}

// All that an arbiter's contacts did to one of its bodies.
typedef struct {
    cpBody *body;
    cpVect push;
    double twist;
} Impulse;

static Impulse impulse_on(const cpArbiter *arbiter, bool first) {
    Impulse sum = {.body = first ? arbiter->body_a : arbiter->body_b};
    for (int i = 0; i < arbiter->count; i++) {
        const struct cpContact *contact = &arbiter->contacts[i];
        cpVect push = cpvrotate(arbiter->n, cpv(contact->jnAcc, contact->jtAcc));
        push = first ? cpvneg(push) : push;
        sum.push = cpvadd(sum.push, push);
        sum.twist += cpvcross(first ? contact->r1 : contact->r2, push);
    }
    return sum;
}

static double work_at(Impulse impulse, cpVect speed, double turn) {
    return cpvdot(impulse.push, speed) + impulse.twist * turn;
}

// The share of both impulses to take back, so that they do no work. Taking back the share s changes
// the energy by s² × own / 2 - s × after.
static double excess_share(const Impulse impulses[2]) {
    double before = 0, after = 0, own = 0;
    for (const Impulse *impulse = impulses; impulse < impulses + 2; impulse++) {
        const cpBody *body = impulse->body;
        const Rigid *rigid = cpBodyGetUserData(body);
        before += work_at(*impulse, rigid->bounce.speed, rigid->bounce.turn);
        after += work_at(*impulse, body->v, body->w);
        own += work_at(*impulse, cpvmult(impulse->push, body->m_inv), impulse->twist * body->i_inv);
    }
    if (before + after <= 0 || after <= 0 || own <= 0)
        return 0;
    return lesser((after - sqrt(greater(after * after - own * (before + after), 0))) / own, 1);
}

void bounce_after_solving(cpArbiter *arbiter, cpSpace *space, void *unused) {
    (void)space, (void)unused;
    if (arbiter->e == 0 || arbiter->e > 1 || !rebounds(arbiter, rigid_of(arbiter->a)) ||
        !rebounds(arbiter, rigid_of(arbiter->b)))
        return;
    Impulse impulses[] = {impulse_on(arbiter, true), impulse_on(arbiter, false)};
    double share = excess_share(impulses);
    for (const Impulse *impulse = impulses; impulse < impulses + 2; impulse++) {
        cpBody *body = impulse->body;
        body->v = cpvsub(body->v, cpvmult(impulse->push, share * body->m_inv));
        body->w -= impulse->twist * share * body->i_inv;
    }
}
