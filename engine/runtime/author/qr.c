#include "runtime/author/qr.h"

#include <qrcodegen.h>

enum { BORDER = 4, MAX_QR_LENGTH = 2953 };
#define COLOR_BLACK ((Color)0x000000FF)

bool qr_make(Qr *qr, const char *text, Error *error) {
    *qr = (Qr){0};
    uint8_t code[qrcodegen_BUFFER_LEN_MAX], scratch[qrcodegen_BUFFER_LEN_MAX];
    if (!qrcodegen_encodeText(text, scratch, code, qrcodegen_Ecc_LOW, qrcodegen_VERSION_MIN,
                              qrcodegen_VERSION_MAX, qrcodegen_Mask_AUTO, false))
        return FAIL(error, "the share code is longer than a QR code's limit of %d characters",
                    MAX_QR_LENGTH);
    int width = qrcodegen_getSize(code);
    qr->side = width + 2 * BORDER;
    for (int y = -BORDER; y < width + BORDER; y++)
        for (int x = -BORDER; x < width + BORDER; x++)
            text_add(&qr->squares, &(char){(char)qrcodegen_getModule(code, x, y)}, 1);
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
