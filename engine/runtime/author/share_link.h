// A link is the address of a site that has Pipit on it, a '#', and a share code. What follows the
// '#' never leaves the browser, so any static host will do.
#pragma once

#include "base/file.h"

// From PIPIT_SITE, or else as it was last remembered. "" if there is none.
Path site_address(void);
// Whether PIPIT_SITE settles it.
bool site_is_fixed(void);
// Takes an address as a person types or pastes it. "" forgets it.
bool site_remember(const char *typed, Error *error);
// Appends the link, or with no site the code alone.
void site_add_link(Text *link, const char *code);
