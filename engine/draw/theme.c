// The series follow Okabe and Ito's palette, made lighter or darker to suit each background.
#include "draw/theme.h"

const Theme THEME_DARK = {
    .zoom = 1,
    .background = 0x0F1116FF,
    .surface = 0x1B1E26FF,
    .well = 0x12141AFF,
    .control = 0x2B303CFF,
    .hover = 0x3A4151FF,
    .line = 0x2F3441FF,
    .text = 0xE8EBF2FF,
    .muted = 0x959DB0FF,
    .accent = 0x5AB4F5FF,
    .on_accent = 0x08131CFF,
    .changed = 0xFFBE4DFF,
    .good = 0x4FD6A3FF,
    .danger = 0xFF7A70FF,
    .series = {0x56B4E9FF, 0xF0A81EFF, 0x2BC79AFF, 0xE08FBCFF, 0xF0E442FF, 0xF07A35FF, 0xC4CAD6FF},
};

const Theme THEME_PAPER = {
    .zoom = 1,
    .background = 0xFFFFFFFF,
    .surface = 0xFFFFFFFF,
    .well = 0xF7F8FAFF,
    .control = 0xE6E9EFFF,
    .hover = 0xD6DAE3FF,
    .line = 0xDDE1E8FF,
    .text = 0x1A1D24FF,
    .muted = 0x5B6373FF,
    .accent = 0x0072B2FF,
    .on_accent = 0xFFFFFFFF,
    .changed = 0xB26A00FF,
    .good = 0x007F5CFF,
    .danger = 0xC4351BFF,
    .series = {0x0072B2FF, 0xE69F00FF, 0x009E73FF, 0xCC79A7FF, 0x56B4E9FF, 0xD55E00FF, 0x30343CFF},
};

const Theme THEME_PROJECTOR = {
    .zoom = 1.4F,
    .background = 0x000000FF,
    .surface = 0x0A0C10FF,
    .well = 0x000000FF,
    .control = 0x343B4AFF,
    .hover = 0x4C556AFF,
    .line = 0x4C556AFF,
    .text = 0xFFFFFFFF,
    .muted = 0xD5DAE6FF,
    .accent = 0x7CCBFFFF,
    .on_accent = 0x000000FF,
    .changed = 0xFFD24DFF,
    .good = 0x5CF0B8FF,
    .danger = 0xFF9488FF,
    .series = {0x7CCBFFFF, 0xFFB52BFF, 0x3CE6B4FF, 0xF5A3D0FF, 0xFFF45CFF, 0xFF8A45FF, 0xFFFFFFFF},
};
