#include "runtime/author/qr.h"

#include <qrencode.h>

enum { BORDER = 4, MAX_QR_LENGTH = 2953 };
#define COLOR_BLACK ((Color)0x000000FF)

bool qr_make(Qr *qr, const char *text, Error *error) {
    *qr = (Qr){0};
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    if (!code)
        return FAIL(error, "the code is longer than a QR picture's limit of %d characters",
                    MAX_QR_LENGTH);
    qr->side = code->width + 2 * BORDER;
    for (int y = -BORDER; y < code->width + BORDER; y++) {
        for (int x = -BORDER; x < code->width + BORDER; x++) {
            bool inside = x >= 0 && y >= 0 && x < code->width && y < code->width;
            bool dark = inside && code->data[y * code->width + x] & 1U;
            text_add(&qr->squares, &(char){(char)dark}, 1);
        }
    }
    QRcode_free(code);
    return true;
}

void qr_draw(const Qr *qr, DrawList *list, Point corner, float square) {
    float side = (float)qr->side * square;
    draw_rect(list, (Rect){corner.x, corner.y, side, side}, 0, COLOR_WHITE);
    for (int y = 0; y < qr->side; y++)
        for (int x = 0; x < qr->side; x++)
            if (qr->squares.bytes[y * qr->side + x])
                draw_rect(list,
                          (Rect){corner.x + (float)x * square, corner.y + (float)y * square, square,
                                 square},
                          0, COLOR_BLACK);
}

void qr_free(Qr *qr) {
    text_free(&qr->squares);
    *qr = (Qr){0};
}
