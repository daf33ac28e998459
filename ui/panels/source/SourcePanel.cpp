#include "ui/panels/source/SourcePanel.h"

#include "ui/base/desktop/Probe.h"
#include "ui/base/widgets/Widgets.h"

namespace passwalk::ui {

SourcePanel::Shown SourcePanel::Loader::load(const SourceRequest& request, const Task&) {
  SourceView view = viewer.view(request);
  if (view.text && view.text != last.view.text)
    last.syntax = std::make_shared<const SourceSyntax>(*view.text);
  last.view = std::move(view);
  return last;
}

void SourcePanel::adopt(Shown next) {
  const bool isOtherText = next.view.text != shown_.view.text;
  if (isOtherText) {
    code_ = {};
    selection_ = {};
  }
  showsLibraries_ &= next.view.op == shown_.view.op;
  shown_ = std::move(next);
  scrollsToFrame_ = true;
  if (!shown_.view.text)
    return;
  SourcePosition line = shown_.view.frames[shown_.view.current].position;
  line.column = 0;
  scrollsToLine_ |= std::exchange(scrolledTo_, line) != line || isOtherText;
}

void SourcePanel::drawProblem(const Frame& frame) const {
  const SourceView& view = shown_.view;
  wrappedText(frame.theme.text, cat(messageOf(view.problem), '.'));
  if (view.frames.empty())
    return;
  if (rowButton(frame, 0, frame.theme.accent, "Name its folder…", "Say where your sources are"))
    frame.prompt("sources");
  if (view.frames.back().kind == SourceFrame::Kind::Input &&
      view.current + 1 < view.frames.size() &&
      rowButton(frame, 1, frame.theme.accent, "Show the op in the input", "Its line of MLIR"))
    frame.commands.submit("frame", cat(view.frames.size()));
}

void SourcePanel::drawLines(const Frame& frame) {
  const SourceView& view = shown_.view;
  const SourcePosition& position = view.frames[view.current].position;
  std::string text;
  std::string remark;
  const auto lineAt = [&](size_t row) {
    text = view.text->line(row + 1);
    CodeLine line{.text = text, .number = row + 1, .isCurrent = row + 1 == position.line};
    if (const auto ops = view.lines.find(row + 1); ops != view.lines.end()) {
      line.status = ops->second.status();
      line.remark = remark = ops->second.str();
    }
    if (shown_.syntax->hasLanguage())
      line.firstToken = [&, row](std::string_view rest, const Theme& theme) {
        return shown_.syntax->firstToken(row + 1, rest, rest.size() == text.size(), theme);
      };
    return line;
  };
  if (std::exchange(scrollsToLine_, false)) {
    const size_t above = ImGui::GetContentRegionAvail().y / frame.px(19) * 0.4F;
    code_.scrollTo(position.line - std::min<size_t>(position.line, std::max<size_t>(above, 1)));
  }
  const size_t count = view.text->lineCount();
  const std::optional<size_t> clicked =
      code_.draw(frame, {.rowCount = count, .highestNumber = count, .lineAt = lineAt}, selection_);
  if (clicked && view.lines.contains(*clicked + 1)) {
    scrolledTo_.line = *clicked + 1;
    frame.commands.submit("line", cat(position.file, ':', *clicked + 1));
  }
}

void SourcePanel::drawFrames(const Frame& frame) {
  const Theme& theme = frame.theme;
  const SourceView& view = shown_.view;
  const float height = frame.wholePx(21);
  const bool hasOwn = view.isAtHand[view.current];
  // Where paths are cut to their last part, a library's frames are those that are not at hand.
  const auto isForeign = [&](size_t index) {
    return index != view.current && view.frames[index].kind != SourceFrame::Kind::Input &&
           (isLibraryFile(view.frames[index].position.file.view()) ||
            (hasOwn && !view.isAtHand[index]));
  };
  for (size_t index = 0; index < view.frames.size(); ++index) {
    const SourceFrame& each = view.frames[index];
    size_t end = index;
    while (!showsLibraries_ && end < view.frames.size() && isForeign(end))
      ++end;
    if (index == view.current && std::exchange(scrollsToFrame_, false))
      scrollIntoView(ImGui::GetCursorPosY() - height, ImGui::GetCursorPosY() + height);
    Row row(frame, static_cast<int>(index), index == view.current, height);
    if (end > index + 2) {
      row.left(theme.mutedText, cat(counted(end - index, "other frame"), " …"), frame.fonts.small);
      showsLibraries_ = row.isClicked();
      index = end - 1;
      continue;
    }
    tooltip(frame,
            cat(each.position.str(), view.isAtHand[index] ? "" : "\nThe file was not found."));
    if (row.isClicked())
      frame.commands.submit("frame", cat(index + 1));
    if (index > 0 && each.kind != SourceFrame::Kind::Caller)
      row.right(theme.mutedText, each.kind == SourceFrame::Kind::Input ? "input" : "fused",
                frame.fonts.small);
    row.left(isForeign(index) ? theme.mutedText : theme.text, each.place())
        .left(theme.mutedText, each.function.view(), frame.fonts.small);
  }
}

void SourcePanel::draw(const Frame& frame) {
  if (!frame.state.walk)
    return;
  loader_.ask(SourceRequest::of(frame.state));
  if (std::optional<Shown> answer = loader_.take())
    adopt(std::move(*answer));
  frame.needs.isWaiting |= loader_.isPending();
  const SourceView& view = shown_.view;

  const float side = view.frames.empty() ? 0 : std::min(frame.px(260), availableWidth() * 0.3F);
  ImGui::BeginChild("file", {availableWidth() - side, 0});
  if (!view.problem.ok())
    drawProblem(frame);
  if (view.text)
    drawLines(frame);
  ImGui::EndChild();
  if (view.frames.empty())
    return;
  probe::fact("source", view.frames[view.current].place());
  ImGui::SameLine();
  ImGui::BeginChild("frames");
  text(frame.theme.mutedText, fitted(view.title, availableWidth(), frame.fonts.small),
       frame.fonts.small);
  if (view.text)
    tooltip(frame, cat("Shown from ", printable(view.text->path())));
  drawFrames(frame);
  ImGui::EndChild();
}

} // namespace passwalk::ui
