#pragma once

#include "core/graph/Problem.h"
#include "core/graph/Snapshot.h"
#include "core/graph/Step.h"

#include <memory>

namespace passwalk {

/// The whole IR at a pass boundary, in a form that only the worker reads.
struct Checkpoint {
  /// Names the IR, so that a worker that still holds it need not read it again.
  uint64_t token = 0;
  /// The input file while no pass has changed it, and a packed module after that. Null where the
  /// caller said that it would not come back to this point.
  std::shared_ptr<const Source> input;
  std::shared_ptr<const std::string> packed;

  static auto fields(auto& self) { return std::tie(self.token, self.input, self.packed); }
};

/// How to get the real IR of any step: replay `steps` steps of `pipeline` from `start`.
struct Recipe {
  Checkpoint start;
  std::string pipeline;
  uint32_t steps = 0;

  static auto fields(auto& self) { return std::tie(self.start, self.pipeline, self.steps); }
};

/// What the worker reports of one pass.
struct PassReport {
  std::string name;
  /// This pass alone, with its options and nesting, as `--pass-pipeline` takes it.
  std::string pipeline;
  std::vector<Step> steps;
  std::vector<Note> notes;
  std::vector<Problem> problems;
  bool failed = false;
  Checkpoint end;

  static auto fields(auto& self) {
    return std::tie(self.name, self.pipeline, self.steps, self.notes, self.problems, self.failed,
                    self.end);
  }
};

/// One pass that was run.
struct PassRun : PassReport {
  Checkpoint start;
  /// The IR that it started from; `input.atStep(k)` is the IR after k of its steps.
  Snapshot input;
  ChangeCounts totals;

  Snapshot after(uint32_t stepCount) const {
    return stepCount == 0 ? input : input.atStep(stepCount);
  }
};

/// A pass as one branch of the walk takes it: whole, or up to the step where the branch leaves it.
struct Leg {
  std::shared_ptr<const PassRun> pass;
  /// The number of the step before its first.
  uint32_t start = 0;
  uint32_t stepCount = 0;

  uint32_t end() const { return start + stepCount; }
  bool isWhole() const { return stepCount == pass->steps.size(); }
  const Step& step(uint32_t number) const { return pass->steps[number - start - 1]; }
};

struct Input {
  std::shared_ptr<const Source> source;
  Snapshot snapshot;
  Checkpoint checkpoint;
  std::vector<Problem> warnings;
};

/// One line of passes from the input. Its steps are numbered from 1; step 0 is the input.
class Branch {
public:
  explicit Branch(std::shared_ptr<const Input> input) : input_(std::move(input)) {}

  const Input& input() const { return *input_; }
  const std::vector<Leg>& legs() const { return legs_; }
  uint32_t lastStep() const { return legs_.empty() ? 0 : legs_.back().end(); }
  /// The step from which this branch was started; 0 for the first branch.
  uint32_t forkStep() const { return forkStep_; }

  /// These need a step from 1 to `lastStep()`.
  const Leg& legOf(uint32_t step) const;
  const Step& step(uint32_t number) const { return legOf(number).step(number); }
  Snapshot before(uint32_t step) const;

  /// The IR after `step`, which may be 0.
  Snapshot after(uint32_t step) const;
  Recipe recipe(uint32_t step) const;

  /// A branch that shares this one's steps up to `step`.
  Branch forkAt(uint32_t step) const;
  /// Adds a pass that ran on the IR after `lastStep()`, which `start` holds.
  void append(PassReport report, Revisions revisions, Checkpoint start);

private:
  std::shared_ptr<const Input> input_;
  std::vector<Leg> legs_;
  uint32_t forkStep_ = 0;
};

/// Everything recorded about one input. Recorded steps never change: running a pass from the
/// middle of a branch starts another.
struct History {
  std::vector<Branch> branches;
};

/// A history and the step that the user is looking at.
struct Walk {
  /// Null until something is loaded.
  std::shared_ptr<const History> history;
  size_t branchIndex = 0;
  uint32_t step = 0;

  explicit operator bool() const { return history != nullptr; }
  const Branch& branch() const { return history->branches[branchIndex]; }
  Snapshot snapshot() const { return branch().after(step); }
  friend bool operator==(const Walk&, const Walk&) = default;
};

} // namespace passwalk
