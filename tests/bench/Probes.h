#pragma once

#include <absl/status/statusor.h>

#include <map>
#include <string>
#include <vector>

/// The measurements of scripts/bench that must be taken inside the program.
namespace passwalk::bench {

using Samples = std::map<std::string, std::vector<double>>;

/// Drives the window's panels with no display. In milliseconds: from a step's command to the frame
/// that shows its graphs, and the processor time that a frame takes to build while panning.
absl::StatusOr<Samples> measureFrames(const std::string& path);

/// For each step: how far the ops that it leaves alone move from the picture before, in median box
/// heights, and the share of pairs of them in one row that change sides.
absl::StatusOr<Samples> measureMovement(const std::string& path);

/// How many ops survive a pipeline, and how many of those the matcher pairs as the record does,
/// given neither ids nor locations. A first line `// pipeline: P` names the pipeline.
absl::StatusOr<Samples> measurePairing(const std::string& path);

} // namespace passwalk::bench
