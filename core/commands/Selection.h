#pragma once

#include "core/commands/Lookup.h"

/// A selection is an op, and may be as exact as one of its values.
namespace passwalk {

struct Named {
  FoundOp found;
  Text value;
};

/// What `findOp` takes, or `#id:value`.
absl::StatusOr<Named> findNamed(Session& session, std::string_view reference);

/// The value of the op `id` that is called `name`, or else its first one with a sharding, or else
/// its first. The results that a function declares count as values of it and of its `return`.
const Value* valueOf(const Snapshot& snapshot, OpId id, Text name);

/// The results that a function declares, if `id` is that function or its `return`.
std::span<const Value> returnedBy(const Snapshot& snapshot, OpId id);

/// Selects what `reference` names: what `findOp` takes, or `#id:value`; nothing if it is empty.
absl::Status select(Session& session, std::string_view reference);

/// The REPL's `tiles`.
absl::Status tellTiles(Session& session, std::string_view reference);

/// `state.view`, with the collectives if they are those of the current step.
ViewOptions viewOf(const SessionState& state);

} // namespace passwalk
