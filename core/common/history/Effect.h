#pragma once

#include "core/common/support/Text.h"

#include <cstdint>
#include <tuple>

namespace passwalk {

/// One thing that an op does to memory or other state, or one fact about what a value refers to. It
/// is true of the op alone: aliases, regions and callees are followed on a snapshot, so a record
/// stays valid while other ops change. The default is the effect of an op that may do anything.
struct Effect {
  static constexpr uint32_t kNone = UINT32_MAX;

  /// Saved walks hold these numbers.
  enum class Kind : uint8_t {
    /// The op writes or reads what `operand` refers to, or else `resource`, or else anything.
    /// Freeing counts as writing.
    Write,
    Read,
    /// These three say that `value` refers to something new, to what `operand` refers to, or to
    /// `resource`.
    Allocate,
    View,
    Name,
    /// The op's results are the operands of the terminator in it.
    Yield,
    /// The op calls the symbol `resource`.
    Call,
    /// The op defines the symbol `resource`, so its regions do not run where it stands.
    Define,
  };

  Kind kind = Kind::Write;
  uint32_t operand = kNone;
  /// This is a position in the op's `values`.
  uint32_t value = kNone;
  /// Two resources never overlap, nor do two parts of one. An empty part means the whole resource.
  Text resource{};
  Text part{};
  /// This is set for a write that ends the life of a buffer.
  bool frees = false;

  /// These are the resources of buffers that an op did not allocate, and of TensorFlow's variables.
  static constexpr std::string_view kMemory = "memory";
  static constexpr std::string_view kVariables = "Variable";
  /// This is the resource of what a function allocates, which its callers cannot see until it
  /// returns.
  static constexpr std::string_view kAllocations = "allocations";

  /// Returns whether the effect happens when the op runs, and is not just a fact about the op or a
  /// value.
  bool acts() const { return kind == Kind::Write || kind == Kind::Read || kind == Kind::Call; }

  friend bool operator==(const Effect&, const Effect&) = default;
  static auto fields(auto& self) {
    return std::tie(self.kind, self.operand, self.value, self.resource, self.part, self.frees);
  }
};

} // namespace passwalk
