#include "base/format/base64.h"
#include "runtime/export/export_parts.h"

#include <string.h>

static void add_escaped(Text *page, const char *title) {
    Text printable = {0};
    text_add_printable(&printable, title);
    for (const char *at = text_string(&printable); *at; at++) {
        if (strchr("<>&\"'", *at))
            text_add_format(page, "&#%d;", *at);
        else
            text_add(page, at, 1);
    }
    text_free(&printable);
}

// In the alphabet that a browser reads, which is not the one for URLs.
static void add_base64(Text *page, const Text *bytes) {
    size_t start = page->length;
    base64_encode(page, bytes->bytes, bytes->length);
    string_replace(page->bytes + start, "-", '+');
    string_replace(page->bytes + start, "_", '/');
    text_add(page, "==", (3 - bytes->length % 3) % 3);
}

static bool take_marker(const char **rest, const char *marker) {
    bool found = string_starts_with(*rest, marker);
    *rest += found ? strlen(marker) : 0;
    return found;
}

// It takes one pass, so a title that contains a marker is not expanded.
bool export_page(const char *html, const Branding *branding, const Text *attachment, Text *page,
                 Error *error) {
    if (!strstr(html, "{{PIPIT_GAME}}"))
        return FAIL(error, "the template has no place for a game");
    for (const char *marker; (marker = strstr(html, "{{PIPIT_"));) {
        text_add(page, html, (size_t)(marker - html));
        html = marker;
        if (take_marker(&html, "{{PIPIT_TITLE}}")) {
            add_escaped(page, branding->title.text);
        } else if (take_marker(&html, "{{PIPIT_ICON}}")) {
            text_add_string(page, "data:image/png;base64,");
            add_base64(page, &branding->icons[ICON_SIZE_COUNT - 1]);
        } else if (take_marker(&html, "{{PIPIT_GAME}}")) {
            add_base64(page, attachment);
        } else {
            text_add(page, html++, 1);
        }
    }
    text_add_string(page, html);
    return true;
}
