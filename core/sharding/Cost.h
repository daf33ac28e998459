#pragma once

#include "core/graph/Op.h"
#include "core/sharding/Sharding.h"

namespace passwalk::sharding {

/// Communication that XLA is predicted to insert, or that the program asks for itself.
struct Collective {
  enum class Kind : uint8_t { AllGather, AllReduce, AllToAll, ReduceScatter, Permute, Broadcast };

  Kind kind = Kind::AllGather;
  /// Of the result on one device: "f32[8,10]".
  std::string shape;
  /// Their names, in the mesh of `from`.
  std::vector<std::string> axes;
  int64_t groupSize = 1;
  /// What one device sends each time.
  int64_t bytes = 0;
  bool isInLoop = false;
  /// How often the loops around it run; 1 where that is unknown.
  int64_t repeats = 1;

  /// The op that needs it, in the IR that the report is about.
  OpId op = kNoOp;
  /// The operand that it brings to `op`, or -1 if it follows the op.
  int32_t operand = -1;
  /// The two shardings that disagree, as `Sharding::str` gives them.
  std::string from;
  std::string to;
  std::string cause;
  SourcePosition location;

  static auto fields(auto& self) {
    return std::tie(self.kind, self.shape, self.axes, self.groupSize, self.bytes, self.isInLoop,
                    self.repeats, self.op, self.operand, self.from, self.to, self.cause,
                    self.location);
  }
};

/// "all-gather"
constexpr std::string_view nameOf(Collective::Kind kind) {
  constexpr std::string_view kNames[] = {"all-gather",         "all-reduce",
                                         "all-to-all",         "reduce-scatter",
                                         "collective-permute", "collective-broadcast"};
  return kNames[static_cast<size_t>(kind)];
}

/// One of the usual causes of cost.
struct Finding {
  /// A note is a cost that may be meant, and a warning is probably a mistake.
  bool isWarning = false;
  /// "gathered-weights"
  std::string rule;
  std::string message;
  OpId op = kNoOp;
  SourcePosition location;

  static auto fields(auto& self) {
    return std::tie(self.isWarning, self.rule, self.message, self.op, self.location);
  }
};

/// What a module is predicted to cost once its shardings are propagated.
struct CostReport {
  /// Largest first.
  std::vector<Collective> collectives;
  /// Warnings first.
  std::vector<Finding> findings;
  /// What one device sends in one run, with the repeats of loops.
  int64_t bytesSent = 0;
  /// The most that one device holds at once.
  int64_t peakMemory = 0;

  static auto fields(auto& self) {
    return std::tie(self.collectives, self.findings, self.bytesSent, self.peakMemory);
  }
};

} // namespace passwalk::sharding
