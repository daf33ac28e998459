#include "core/check/Compare.h"

namespace passwalk::check {
namespace {

using interpret::NamedTensor;
using interpret::RunResult;

/// No further sample is begun once the runs of a function have computed this many elements.
constexpr int64_t kWorkPerFunction = int64_t{1} << 26;

const NamedTensor* named(const std::vector<NamedTensor>& all, llvm::StringRef name) {
  const auto found = llvm::find_if(all, [&](const NamedTensor& own) { return own.name == name; });
  return found == all.end() ? nullptr : &*found;
}

std::optional<Difference> differenceIn(const std::string& name, const eval::Tensor& before,
                                       const eval::Tensor& after, double leniency) {
  const std::optional<Mismatch> mismatch = findMismatch(before, after, leniency);
  if (!mismatch)
    return std::nullopt;
  return Difference{.text = name + mismatch->text,
                    .shape = eval::Shape(before.shape()),
                    .position = mismatch->position};
}

/// A variable that only one side writes is compared with what it held at the start.
std::optional<Difference> differenceInVariables(const RunResult& before, const RunResult& after,
                                                double leniency) {
  for (const RunResult* side : {&before, &after})
    for (const NamedTensor& written : side->variables) {
      const RunResult& other = side == &before ? after : before;
      const llvm::StringRef variable = llvm::StringRef(written.name).split(", copy").first;
      const NamedTensor* counterpart = named(other.variables, written.name);
      counterpart = counterpart ? counterpart : named(other.variables, variable);
      for (const RunResult* holder : {&other, side})
        counterpart = counterpart ? counterpart : named(holder->startingValues, variable);
      if (!counterpart)
        return Difference{.text = written.name + (side == &before ? " is no longer written"
                                                                  : " is written, and was not")};
      if (auto found =
              side == &before
                  ? differenceIn(written.name, written.tensor, counterpart->tensor, leniency)
                  : differenceIn(written.name, counterpart->tensor, written.tensor, leniency))
        return found;
    }
  return std::nullopt;
}

std::optional<Difference> differenceBetween(const RunResult& before, const RunResult& after,
                                            double leniency = 1) {
  if (before.results.size() != after.results.size())
    return Difference{.text = "there were " + std::to_string(before.results.size()) +
                              " results and are " + std::to_string(after.results.size())};
  for (auto [earlier, later] : llvm::zip(before.results, after.results))
    if (auto found = differenceIn(earlier.name, earlier.tensor, later.tensor, leniency))
      return found;
  return differenceInVariables(before, after, leniency);
}

/// A variable whose handle does not tell its shape gets the shape in which it is first read.
const NamedTensor* startsUnlike(const RunResult& before, const RunResult& after) {
  for (const NamedTensor& start : before.startingValues)
    if (const NamedTensor* other = named(after.startingValues, start.name);
        other && other->tensor.shape() != start.tensor.shape())
      return other;
  return nullptr;
}

bool saysNothing(const RunResult& run) {
  return llvm::all_of(llvm::concat<const NamedTensor>(run.results, run.variables),
                      [](const NamedTensor& given) { return isAllNan(given.tensor); });
}

class Comparer {
public:
  Comparer(Program& before, Program& after) : before_(before), after_(after) {}

  void compareFunction(mlir::func::FuncOp function, uint64_t seed) {
    const uint32_t comparedBefore = finding.compared;
    const uint32_t count = interpret::inputsOf(function).empty() ? 2 : kSampleCount;
    work_ = 0;
    excuse_.reset();
    for (uint32_t number = 0; number < count && !hasEnded(); ++number) {
      const bool hasAny = finding.compared > comparedBefore;
      if (work_ > (hasAny ? 1 : 8) * kWorkPerFunction)
        break;
      attempt({function.getName().str(), {number, seed}});
      // Ops that wrongly may run in any order are in the right one if the text is followed.
      if (number < 2 && isOrderOpen_ && !hasEnded())
        attempt({function.getName().str(), {number, seed}, true});
    }
    if (finding.compared == comparedBefore)
      blameEarlier();
  }

  void attempt(const Attempt& attempt) {
    isOrderOpen_ = false;
    mlir::func::FuncOp signature = before_.find(attempt.function);
    mlir::func::FuncOp successor = after_.find(attempt.function);
    if (!signature || !successor || successor.getNumResults() != signature.getNumResults()) {
      finding.obstacle = {
          successor, successor ? "its results have changed" : "@" + attempt.function + " is gone",
          true};
      return;
    }
    const RunResult& earlier = before_.run(attempt, signature);
    work_ += earlier.work;
    if (earlier.fault) {
      finding.skipped += !attempt.goesBackwards;
      excuse_ = excuse_ ? excuse_ : earlier.fault;
      return;
    }
    // A race that was there before is not the pass's doing.
    if (attempt.goesBackwards &&
        differenceBetween(before_.run({attempt.function, attempt.sample}, signature), earlier))
      return;

    const RunResult& later = after_.run(attempt, signature);
    isOrderOpen_ = later.hasOpenOrder && !later.variables.empty();
    finding.obstacle = later.fault;
    if (const NamedTensor* unlike = startsUnlike(earlier, later)) {
      finding.obstacle = {successor, "the type of " + unlike->name + " has changed", true};
      return;
    }
    if (later.fault && later.fault->isOurs)
      return;
    std::optional<Difference> difference =
        later.fault ? Difference() : differenceBetween(earlier, later);
    if (difference && !later.fault && isRoundingMagnified(attempt, earlier, later)) {
      skip(signature, "it magnifies rounding errors");
    } else if (difference) {
      difference->attempt = attempt;
      finding.difference = std::move(difference);
    } else if (saysNothing(earlier)) {
      const bool givesAny = !earlier.results.empty() || !earlier.variables.empty();
      skip(signature,
           givesAny ? "it gives nothing but NaN" : "it has no results and writes no variable");
    } else if (!attempt.goesBackwards) {
      ++finding.compared;
    }
  }

  void blameEarlier() {
    if (hasEnded())
      return;
    finding.obstacle = excuse_;
    finding.isObstacleInEarlier = true;
  }

  bool hasEnded() const { return finding.difference || finding.obstacle; }

  Finding finding;

private:
  void skip(mlir::Operation* function, std::string cause) {
    ++finding.skipped;
    excuse_ = {function, std::move(cause), true};
  }

  /// A small difference means nothing on an input whose last digits move the results as much.
  bool isRoundingMagnified(Attempt attempt, const RunResult& earlier, const RunResult& later) {
    constexpr double kSmall = 50;
    attempt.sample.isNudged = true;
    if (differenceBetween(earlier, later, kSmall))
      return false;
    const RunResult& nudged = before_.run(attempt, before_.find(attempt.function));
    return !nudged.fault && differenceBetween(earlier, nudged);
  }

  Program& before_;
  Program& after_;
  int64_t work_ = 0;
  bool isOrderOpen_ = false;
  /// Why an input was skipped.
  std::optional<interpret::Fault> excuse_;
};

} // namespace

Finding compare(Program& before, Program& after, uint64_t seed) {
  Finding all;
  if (before.entries().empty())
    all.obstacle = {nullptr, "the module has no function to run", true};
  for (mlir::func::FuncOp function : before.entries()) {
    Comparer comparer(before, after);
    comparer.compareFunction(function, seed);
    const Finding& own = comparer.finding;
    if (own.difference)
      return own;
    all.compared += own.compared;
    all.skipped += own.skipped;
    if (!all.obstacle)
      std::tie(all.obstacle, all.isObstacleInEarlier) =
          std::tie(own.obstacle, own.isObstacleInEarlier);
  }
  return all;
}

Finding compareOn(const Attempt& attempt, Program& before, Program& after) {
  Comparer comparer(before, after);
  comparer.attempt(attempt);
  if (comparer.finding.compared == 0)
    comparer.blameEarlier();
  return comparer.finding;
}

} // namespace passwalk::check
