// Gives the blocks in a listing the labels that they keep from step to step.
#pragma once

#include "core/common/history/Snapshot.h"
#include "core/common/protocol/Protocol.h"

namespace passwalk::formats {

/// Returns `listing` with the labels that `snapshot` has. The listing's ops must be the snapshot's.
Listing withLabelsOf(const Snapshot& snapshot, Listing listing);

} // namespace passwalk::formats
