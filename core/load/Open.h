#pragma once

#include "core/engine/Engine.h"

namespace passwalk::load {

/// Reads a file, a log, a dump folder, or standard input for "-". Text in the custom syntax of a
/// dialect that we lack opens view-only. Only a log's branch has passes; see `readSteps`.
absl::StatusOr<Branch> open(Engine& engine, const std::string& path, const Task& task);

} // namespace passwalk::load
