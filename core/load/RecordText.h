#pragma once

#include "core/engine/Protocol.h"

namespace passwalk::load {

/// A snapshot in MLIR's generic form, below a comment, for when the real IR cannot be had. Long
/// attributes are cut short in a snapshot, so the text is for reading only.
Listing listingOfRecord(const Snapshot& snapshot, std::string_view comment);

} // namespace passwalk::load
