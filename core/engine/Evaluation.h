// What the worker says of running the IR.
#pragma once

#include "core/graph/Problem.h"

#include <vector>

namespace passwalk {

/// One of the seeded inputs of a check, for one function.
struct Trigger {
  std::string function;
  uint32_t sample = 0;
  uint64_t seed = 0;
  /// Of the ops whose order the IR leaves open; 0 is that of the text.
  uint32_t order = 0;

  friend bool operator==(const Trigger&, const Trigger&) = default;
  static auto fields(auto& self) {
    return std::tie(self.function, self.sample, self.seed, self.order);
  }
};

/// Whether the IR of two steps gives the same results.
struct Judgement {
  enum class Kind : uint8_t { NotChecked, Same, Differs };

  Kind kind = Kind::NotChecked;
  /// What differs, why nothing could be said, or why the first skipped input was skipped.
  std::string detail;
  uint32_t inputsCompared = 0;
  /// Those on which the earlier IR fails, gives nothing but NaN, or magnifies rounding errors.
  uint32_t inputsSkipped = 0;
  /// If it is `Same`: the ops of either side that ran, in order of their ids.
  std::vector<OpId> opsThatRan;

  /// The rest is for `Differs`.
  Trigger trigger;
  /// "edge values"
  std::string kindOfInput;
  /// "%a[2] = 7"
  std::vector<std::string> inputs;
  /// Empty if it was not asked for, or no op of both sides gets another value.
  std::string firstValue;
  /// The op that gave that value before, the one that gives it now, and the one that uses it; or
  /// the op that fails.
  std::vector<OpId> ops;

  static auto fields(auto& self) {
    return std::tie(self.kind, self.detail, self.inputsCompared, self.inputsSkipped,
                    self.opsThatRan, self.trigger, self.kindOfInput, self.inputs, self.firstValue,
                    self.ops);
  }
};

/// The values on the edges of an op, when the IR runs on a seeded input.
struct EdgeValues {
  struct Edge {
    bool isOperand = false;
    std::string name;
    /// "2x3xf32"; empty for what is no tensor.
    std::string type;
    std::string elements;
    /// "from -1 to 2, mean 0.4", if not all elements are shown.
    std::string range;

    static auto fields(auto& self) {
      return std::tie(self.isOperand, self.name, self.type, self.elements, self.range);
    }
  };

  std::string kindOfInput;
  std::vector<Edge> edges;
  /// How often the op ran. The values are those of the first time.
  uint64_t runs = 0;

  static auto fields(auto& self) { return std::tie(self.kindOfInput, self.edges, self.runs); }
};

struct Evaluated {
  /// `.npy` files, by their names.
  std::vector<Source> outputs;
  std::string printed;
  /// Why there are no outputs, if there is one.
  std::vector<Problem> faults;

  static auto fields(auto& self) { return std::tie(self.outputs, self.printed, self.faults); }
};

struct Reduced {
  /// A reproducer: the module, with its pipeline.
  std::string text;
  /// "fails: ...", "crashes", "changes results: ..."
  std::string symptom;
  uint64_t opsBefore = 0;
  uint64_t opsAfter = 0;
  uint64_t tries = 0;
  /// False if the time ran out first.
  bool isMinimal = true;

  static auto fields(auto& self) {
    return std::tie(self.text, self.symptom, self.opsBefore, self.opsAfter, self.tries,
                    self.isMinimal);
  }
};

} // namespace passwalk
