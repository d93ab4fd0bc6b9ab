// Draws a share code or a link as a QR code.
#pragma once

#include "base/error.h"
#include "draw/list.h"

typedef struct {
    int side;     // in squares, with the blank border that a reader needs
    Text squares; // row by row; 1 is dark
} Qr;

bool qr_make(Qr *qr, const char *text, Error *error);
void qr_draw(const Qr *qr, DrawList *list, Point corner, float square);
void qr_free(Qr *qr);
