// What can be told of an image or a sound without decoding it.
#pragma once

#include "files/assets.h"

// By its extension. False if it is neither.
bool asset_kind_of_name(const char *name, AssetKind *kind);
// Refuses an unknown format, a file that is cut off and an image that is too large.
bool asset_check_bytes(const char *name, AssetKind kind, const Text *bytes, Error *error);
// Of an image that has passed that check.
Vector asset_image_size(const Text *bytes);
