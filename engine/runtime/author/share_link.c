#include "runtime/author/share_link.h"

#include "files/user/stored.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_ADDRESS = 300 };

static bool is_whole(const json_t *root) {
    return json_is_string(json_object_get(root, "address"));
}

static const StoredFormat FORMAT = {1, is_whole};

static Path stored_path(void) {
    return path_join(folder_for_user().text, "site.json");
}

static bool has_scheme(const char *address, const char *scheme) {
    return string_equal_any_case(path_format("%.*s", (int)strlen(scheme), address).text, scheme);
}

// "" for what is no address. A link to any game on the site will do, and "https://" may be left
// out.
static Path tidy_address(const char *typed) {
    Path bare = path_format("%.*s", (int)strcspn(typed, "#"), typed);
    const char *address = string_trim(bare.text);
    for (const char *at = address; *at; at++)
        if ((unsigned char)*at <= ' ' || strchr("\"<>\\\x7F", *at))
            return (Path){""};
    if (strlen(address) > LONGEST_ADDRESS || !utf8_is_text(address, strlen(address)))
        return (Path){""};
    if (has_scheme(address, "http://") || has_scheme(address, "https://") ||
        has_scheme(address, "file://"))
        return strstr(address, "://")[3] ? path_format("%s", address) : (Path){""};
    bool starts_with_host = address[strcspn(address, ".:/")] == '.' && *address != '.';
    return starts_with_host ? path_format("https://%s", address) : (Path){""};
}

bool site_is_fixed(void) {
    return getenv("PIPIT_SITE");
}

Path site_address(void) {
    const char *given = getenv("PIPIT_SITE");
    if (given)
        return tidy_address(given);
    json_t *root;
    stored_read(stored_path().text, FORMAT, &root, IGNORE_ERROR("a code does without a site"));
    Path address = tidy_address(root ? json_string_value(json_object_get(root, "address")) : "");
    json_decref(root);
    return address;
}

bool site_remember(const char *typed, Error *error) {
    Path address = tidy_address(typed);
    if (!*address.text && typed[strspn(typed, " ")])
        return FAIL_VALUE(
            error, "'%.80s' is not a site's address, such as https://example.org/pipit/", typed);
    json_t *root;
    if (!stored_read(stored_path().text, FORMAT, &root, error))
        return false;
    json_decref(root);
    root = json_pack("{ss}", "address", address.text);
    bool written = stored_write(stored_path().text, FORMAT, root, error);
    json_decref(root);
    return written;
}

void site_add_link(Text *link, const char *code) {
    Path site = site_address();
    text_add_format(link, "%s%s%s", site.text, *site.text ? "#" : "", code);
}
