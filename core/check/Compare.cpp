#include "core/check/Compare.h"

namespace passwalk::check {
namespace {

using interpret::NamedTensor;
using interpret::RunResult;

/// No further sample is begun once the runs of a function have computed this many elements.
constexpr int64_t kWorkPerFunction = int64_t{1} << 26;

/// Beside that of the text.
constexpr uint32_t kOrders = 8;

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
    for (uint32_t number = 0; number < count && !hasEnded(); ++number) {
      const bool hasAny = finding.compared > comparedBefore;
      if (work_ > (hasAny ? 1 : 8) * kWorkPerFunction)
        break;
      attempt({function.getName().str(), {number, seed}});
      // Ops that have lost what ordered them are still in the right order if the text is followed.
      const bool triesOrders = !hasAny && finding.compared > comparedBefore && isOrderOpen_;
      for (uint32_t order = 1;
           triesOrders && order <= kOrders && !hasEnded() && work_ < 2 * kWorkPerFunction; ++order)
        attempt({function.getName().str(), {number, seed}, order});
    }
    if (finding.compared == comparedBefore)
      blameEarlier();
  }

  void attempt(const Attempt& attempt) {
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
      if (attempt.order == 0)
        skip(*earlier.fault);
      return;
    }
    const RunResult& later = after_.run(attempt, signature);
    isOrderOpen_ = later.hasOpenOrder && !later.variables.empty();
    if (const NamedTensor* unlike = startsUnlike(earlier, later)) {
      finding.obstacle = {successor, "the type of " + unlike->name + " has changed", true};
      return;
    }
    if (later.fault && later.fault->isOurs) {
      finding.obstacle = later.fault;
      return;
    }
    std::optional<Difference> difference =
        later.fault ? Difference() : differenceBetween(earlier, later);
    if (difference && attempt.order > 0 && hadRace(attempt))
      return;
    if (difference && !later.fault && isRoundingMagnified(attempt, earlier, later)) {
      skip({signature, "it magnifies rounding errors", true});
    } else if (difference) {
      finding.obstacle = later.fault;
      difference->attempt = attempt;
      finding.difference = std::move(difference);
    } else if (saysNothing(earlier)) {
      const bool givesAny = !earlier.results.empty() || !earlier.variables.empty();
      skip({signature,
            givesAny ? "it gives nothing but NaN" : "it has no results and writes no variable",
            true});
    } else if (attempt.order == 0) {
      ++finding.compared;
    }
  }

  void blameEarlier() {
    if (hasEnded())
      return;
    finding.obstacle = finding.excuse;
    finding.isObstacleInEarlier = true;
  }

  bool hasEnded() const { return finding.difference || finding.obstacle; }

  Finding finding;

private:
  void skip(const interpret::Fault& cause) {
    if (finding.skipped++ == 0)
      finding.excuse = cause;
  }

  /// A race that was there before is not the pass's doing.
  bool hadRace(Attempt attempt) {
    const mlir::func::FuncOp signature = before_.find(attempt.function);
    attempt.order = 0;
    const RunResult& first = before_.run(attempt, signature);
    while (++attempt.order <= 2 * kOrders)
      if (const RunResult& other = before_.run(attempt, signature);
          other.fault || differenceBetween(first, other))
        return true;
    return false;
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
    all.excuse = all.excuse ? all.excuse : own.excuse;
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
