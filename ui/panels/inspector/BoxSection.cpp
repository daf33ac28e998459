#include "ui/panels/inspector/BoxSection.h"

#include "core/client/commands/Printing.h"
#include "ui/base/state/SharedTree.h"
#include "ui/base/widgets/Widgets.h"

namespace passwalk::ui {
namespace {

void drawBoxTitle(const Frame& frame, const ModelTree& tree, uint32_t index) {
  const ModelTree::Entry& entry = tree[index];
  wrappedText(frame.theme.text, tree.titleOf(index), frame.fonts.strong);
  if (entry.parent != ModelTree::kNone &&
      link(frame, frame.theme.mutedText, cat("in ", tree.titleOf(entry.parent))))
    goToEntry(frame, tree[entry.parent]);
  text(frame.theme.text, counted(entry.ops, "op"));
  for (const auto& [status, count] : signedCounts(entry.changes))
    drawBeside(frame, frame.theme.of(status, {}), count);
}

} // namespace

void BoxSection::draw(const Frame& frame) {
  const auto& shared = frame.view.part<SharedTree>();
  const uint32_t selected = shared.selectedEntry(frame.state);
  if (selected == ModelTree::kNone)
    return wrappedText(frame.theme.mutedText, shared.tree ? "This step has no such box." : "");
  const Request request(shared.tree, selected);
  counter_.ask(request);
  if (std::optional<Answer> answer = counter_.take()) {
    shown_ = std::move(*answer);
    lists_.reset();
  }
  frame.needs.isWaiting |= counter_.isPending();
  drawBoxTitle(frame, *shared.tree, selected);
  if (shown_.first != request)
    return;

  const Theme& theme = frame.theme;
  const BoxContents& contents = shown_.second;
  const Snapshot& snapshot = shared.tree->subject().snapshots[contents.side];
  const auto& [weights, parameters] = contents.weights;
  if (!weights.empty())
    text(theme.text,
         parameters ? counted(*parameters, "parameter") : counted(weights.size(), "weight"));
  const auto drawList = [&](std::string_view title, std::span<const ValueRef> values) {
    lists_.draw(frame, title, values.size(), [&](size_t index) {
      const Value& value = snapshot.value(values[index]);
      if (link(frame, theme.accent, (value.label.empty() ? value.name : value.label).view()))
        frame.reveal(values[index].owner, value.name);
      drawBeside(frame, theme.mutedText, infoOf(value.type).caption.view());
    });
  };
  const WithFont font(frame.fonts.code);
  lists_.draw(frame, "OPS", contents.kinds.size(), [&](size_t index) {
    const auto& [name, count] = contents.kinds[index];
    const std::string number = withCommas(count);
    const size_t widest = withCommas(contents.kinds.front().second).size();
    text(theme.mutedText, cat(std::string(widest - number.size(), ' '), number));
    drawBeside(frame, theme.text, name.view());
  });
  drawList("WEIGHTS", weights);
  drawList("INPUTS", contents.inputs);
  drawList("OUTPUTS", contents.outputs);
}

} // namespace passwalk::ui
