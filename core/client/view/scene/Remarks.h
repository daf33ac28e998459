#pragma once

#include "core/common/history/Snapshot.h"

/// The parts of a caption that depend on the op's dialect. They are put together from the typed
/// fields of its record.
namespace passwalk {

/// Returns what best distinguishes this op from others of its name: what it calls, along which
/// dimensions it works, how it quantizes, or where it runs.
std::string remarkOn(const Op& op);

/// Returns "cond" for the first region of a `stablehlo.while`, and "region 0" where nothing more is
/// known.
std::string regionName(const Op& op, uint32_t region);

/// Returns all that an op's region does, if a few words can say it: "add" for a StableHLO op that
/// combines two scalars with that op, and "mulf, addf" for a small body in linalg. For a plain
/// `tensor.pad` or a named op of linalg it returns the name, which implies the body. Otherwise it
/// returns an empty string.
std::string combinerOf(const Snapshot& snapshot, OpId id);

/// Returns whether the op is a call of one function that it names.
bool isCall(const Op& op);
/// Returns the symbol that a call names, without its `@`, and an empty string for any other op.
std::string calleeNameOf(const Op& op);

/// Returns a string or symbol attribute as its author wrote it: without quotes, `@` and escapes.
std::string readableAttribute(const Op& op, std::string_view name);

/// Returns the abbreviated value of a constant, or an empty string.
std::string_view literalOf(const Op& op);

} // namespace passwalk
