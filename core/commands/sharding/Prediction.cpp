#include "core/commands/sharding/Prediction.h"

#include "core/load/StepText.h"
#include "core/support/Status.h"

#include <ranges>

namespace passwalk {
namespace {

/// An axis may be called anything, so what a pipeline's syntax would act on is escaped.
std::string asOption(std::string_view text) {
  std::string option = "'";
  bool isInName = false;
  for (const char letter : text) {
    isInName ^= letter == '"';
    if (isInName && std::string_view("'{}").find(letter) != std::string_view::npos)
      option += letter == '\'' ? "\\27" : (letter == '{' ? "\\7B" : "\\7D");
    else
      option += letter;
  }
  return option + '\'';
}

/// The current step, unless propagation has left it in a state from which it would end elsewhere:
/// halfway, with priorities parked, or with dimensions closed around chlo ops, which XLA crosses.
uint32_t stepToPredict(const Walk& walk) {
  if (walk.step == 0)
    return 0;
  const Leg& leg = walk.branch().legOf(walk.step);
  if (leg.pass->name != sharding::kPropagationPass || leg.pass->dumped)
    return walk.step;
  const Snapshot snapshot = walk.snapshot();
  const auto isChlo = [&](OpId id) { return snapshot.op(id).dialect() == "chlo"; };
  const bool isHalfway = walk.step - leg.start < leg.pass->steps.size();
  return isHalfway || std::ranges::any_of(snapshot.preorder(), isChlo) ? leg.start : walk.step;
}

} // namespace

absl::StatusOr<sharding::CostReport> predictAt(Session& session, uint32_t step,
                                               const sharding::CostQuestion& question,
                                               const std::string& activity) {
  const Branch& branch = session.state.walk.branch();
  if (const std::string& reason = branch.whyViewOnly(step); !reason.empty())
    return refusal("no cost can be predicted for this ", branch.input().log ? "dump" : "file", '\n',
                   reason);
  return session.engine.predict(load::recipeOf(branch, step), question, activity, session.task);
}

absl::Status updateCost(Session& session) {
  SessionState& state = session.state;
  if (state.cost && state.costWalk == state.walk)
    return absl::OkStatus();
  PASSWALK_LET(report, predictAt(session, stepToPredict(state.walk), {}));
  const Snapshot snapshot = state.walk.snapshot();
  const auto forgetIfGone = [&](auto& items) {
    for (auto& item : items)
      if (!snapshot.find(item.op))
        item.op = kNoOp;
  };
  forgetIfGone(report.collectives);
  forgetIfGone(report.findings);
  forgetIfGone(report.values);
  state.cost = std::make_shared<const sharding::CostReport>(std::move(report));
  state.costWalk = state.walk;
  return absl::OkStatus();
}

uint32_t stepBeforePropagation(const Walk& walk) {
  for (const Leg& leg : std::views::reverse(walk.branch().legs()))
    if (leg.start < walk.step && leg.pass->name == sharding::kPropagationPass)
      return leg.start;
  return walk.step;
}

std::string shardingEdit(std::string_view keys, const sharding::Sharding& sharding) {
  return cat("sdy-set-sharding{targets=", keys, " sharding=", asOption(sharding.str()), '}');
}

std::string meshEdit(const sharding::Mesh& mesh) {
  return cat("sdy-set-mesh{mesh=", asOption(mesh.str()), '}');
}

} // namespace passwalk
