// Whatever their patterns are, MLIR's drivers tidy the IR: they fold ops, gather constants and
// erase dead ops. A pass that has done no more than that has found nothing of its own to do.
#pragma once

#include <mlir/IR/Operation.h>

#include <optional>

namespace passwalk {

/// Tidies `module`, and returns a hash of the result that ignores where its constants stand. The
/// hash is the same in every process.
uint64_t tidyAndHash(mlir::Operation* module);

/// Returns what `tidyAndHash` would, but leaves the module as it is. Returns nothing if that takes
/// more than `seconds` of processor time or crashes.
std::optional<uint64_t> hashIfTidied(mlir::Operation* module, double seconds);

} // namespace passwalk
