// The two ways in which the worker runs passes. Both obey a `PassGuard`.
#pragma once

#include "core/common/protocol/Protocol.h"
#include "core/compiler/server/pipelines/Pipeline.h"
#include "core/compiler/stepping/recorder/Recorder.h"

#include <absl/status/statusor.h>

namespace passwalk {

class Workspace;

/// Runs one pass on the workspace and records it. The report's `end` is left
/// for the caller to fill.
///
/// With the environment variable PASSWALK_VERIFY_STEPS set, the pass also fails if the IR is
/// invalid after a step of ours, or differs from what the step reported.
absl::StatusOr<protocol::PassFinished> runRecorded(Workspace& workspace, const ScheduledPass& pass,
                                                   Recorder::StepListener onStep);

/// Returns whether all passes of `pipeline` succeed. Nothing is recorded or verified. If
/// `usedDriver` is given, it is set when a pass starts the greedy driver or a dialect conversion.
bool runUnrecorded(const std::string& pipeline, mlir::Operation* module,
                   bool* usedDriver = nullptr);

} // namespace passwalk
