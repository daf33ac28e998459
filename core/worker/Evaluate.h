#pragma once

#include "core/engine/Protocol.h"

#include <absl/status/statusor.h>

namespace passwalk {

class Workspace;

/// Runs a function of a valid module on `.npy` files. An error says that they do not fit it.
absl::StatusOr<Evaluated> evaluate(Workspace& workspace, const protocol::Evaluate& request);

/// Runs a valid module on seeded inputs, the request's first, until one reaches the op.
absl::StatusOr<EdgeValues> observeFlow(Workspace& workspace, const protocol::Observe& request);

} // namespace passwalk
