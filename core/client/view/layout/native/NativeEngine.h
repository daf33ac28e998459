#pragma once

#include "core/client/view/layout/Flat.h"

namespace passwalk::layout {

/// Lays each connected component out in layers, and packs the components into a page.
absl::StatusOr<Drawing> layOutInLayers(const FlatGraph& flat, const Options& options,
                                       const Task& task);

} // namespace passwalk::layout
