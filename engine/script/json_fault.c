#include "script/json_fault.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

#define KEY_EXPECTED "string or '}' expected near '"

const char *json_fault_cause(const char *message) {
    if (strstr(message, "“") || strstr(message, "”"))
        return "a curly quote; JSON needs straight ones (\")";
    if (strstr(message, "\xC2\xA0"))
        return "a non-breaking space; type an ordinary one instead";
    if (string_starts_with(message, KEY_EXPECTED) &&
        isdigit((unsigned char)message[strlen(KEY_EXPECTED)]))
        return "a number where a name should be; write decimals with a point, not a comma";
    if (string_equal(message, KEY_EXPECTED "}'") ||
        string_equal(message, "unexpected token near ']'"))
        return "JSON allows no comma before a closing bracket";
    return message;
}
