#include "ui/panels/walk/HunkList.h"

#include "core/client/commands/Comparison.h"
#include "core/client/view/scene/HunkFocus.h"
#include "core/common/diff/OpDiff.h"
#include "ui/base/state/Background.h"
#include "ui/base/widgets/Widgets.h"

namespace passwalk::ui {
namespace {

constexpr size_t kKindsAtOnce = 40;
constexpr size_t kMostOpsOfHunk = 30;

size_t changeCountOf(const SessionState& state) {
  const Walk& walk = state.walk;
  return state.comparison ? state.comparison->subject.changes.size()
         : walk.step == 0 ? 0
                          : walk.branch().step(walk.step).changes.size();
}

class HunkList {
public:
  HunkList();

  bool draw(const Frame& frame);

private:
  struct Request {
    Walk walk;
    std::shared_ptr<const Comparison> comparison;

    friend bool operator==(const Request&, const Request&) = default;
  };

  void drawKind(const Frame& frame, uint32_t kind);
  void drawChosen(const Frame& frame);

  Background<Request, std::shared_ptr<const Hunks>> finder_;
  std::shared_ptr<const Hunks> hunks_;
  size_t mostKinds_ = 0;
  /// The chosen hunk as it was last drawn, and the lines of its first ops.
  HunkRef chosen_;
  std::vector<std::string> lines_;
};

HunkList::HunkList()
    : finder_(
          [](const Request& request, const Task&) {
            return hunksToList(subjectOf({.walk = request.walk, .comparison = request.comparison}));
          },
          OnNewRequest::Finish) {}

void HunkList::drawChosen(const Frame& frame) {
  if (const size_t count = chosen_.alike().hunks.size(); count > 1) {
    actionButton(frame, ActionId::PreviousAlikeHunk, icon::kBack, nullptr, chosen_.member > 0);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text(frame.theme.mutedText, cat(withCommas(chosen_.member + 1), " of ", withCommas(count)));
    ImGui::SameLine();
    actionButton(frame, ActionId::NextAlikeHunk, icon::kStep, nullptr, chosen_.member + 1 < count);
  }
  const WithFont font(frame.fonts.small);
  for (size_t index = 0; index < lines_.size(); ++index) {
    const Change& change = chosen_->changes[index];
    Row row(frame, static_cast<int>(index), change.op == frame.state.selected,
            ImGui::GetTextLineHeight() + frame.px(4));
    tooltip(frame, lines_[index]);
    row.left(frame.theme.of(statusOf(change), {}), signOf(statusOf(change)))
        .left(frame.theme.text, lines_[index]);
    if (row.isClicked())
      frame.reveal(change.op);
  }
  countOmitted(frame, chosen_->changes.size(), lines_.size());
  ImGui::Dummy({0, frame.px(2)});
}

void HunkList::drawKind(const Frame& frame, uint32_t kind) {
  const AlikeHunks& alike = hunks_->kinds[kind];
  const bool isChosen = chosen_ && chosen_.kind == kind;
  size_t most = 1;
  for (const AlikeHunks& other : firstOf(hunks_->kinds, kKindsAtOnce))
    most = std::max(most, other.hunks.size());
  const float column = widthOf(cat("×", withCommas(most))) + frame.px(8);
  text(alike.hunks.size() > 1 ? frame.theme.accent : frame.theme.mutedText,
       cat("×", withCommas(alike.hunks.size())));
  ImGui::SameLine(column);
  if (link(frame, isChosen ? frame.theme.accent : frame.theme.text,
           isChosen ? chosen_->title : alike.title))
    frame.commands.submit("hunk", isChosen ? "off" : cat(kind + 1));
  if (!isChosen)
    return;
  ImGui::Indent(column);
  drawChosen(frame);
  ImGui::Unindent(column);
}

bool HunkList::draw(const Frame& frame) {
  const SessionState& state = frame.state;
  finder_.ask({state.walk, state.comparison});
  if (std::optional<std::shared_ptr<const Hunks>> found = finder_.take()) {
    hunks_ = std::move(*found);
    mostKinds_ = kKindsAtOnce;
  }
  frame.needs.isWaiting |= finder_.isPending();
  if (finder_.isPending() || !hunks_)
    return finder_.isPending();

  const bool isNewChoice = chosen_ != state.view.hunk;
  if (isNewChoice) {
    chosen_ = state.view.hunk;
    lines_.clear();
    if (chosen_)
      for (const Change& change : firstOf(chosen_->changes, kMostOpsOfHunk))
        lines_.push_back(describe(change, chosen_.all->before, chosen_.all->after));
  }
  sectionHeading(frame,
                 withKeys(frame, cat(withCommas(hunks_->count()), " HUNKS"), ActionId::NextHunk));
  // A list that would be too long to draw in each frame starts near the chosen hunk.
  const size_t first = chosen_ && chosen_.kind >= mostKinds_ ? chosen_.kind - kKindsAtOnce / 2 : 0;
  const size_t end = std::min(hunks_->kinds.size(), first + mostKinds_);
  for (size_t kind = first; kind < end; ++kind) {
    const float top = ImGui::GetCursorPosY();
    drawKind(frame, kind);
    if (isNewChoice && chosen_ && chosen_.kind == kind)
      scrollIntoView(top, std::min(ImGui::GetCursorPosY(), top + ImGui::GetWindowHeight()));
  }
  if (end < hunks_->kinds.size() &&
      link(frame, frame.theme.accent,
           cat("and ", counted(hunks_->kinds.size() - end, "more kind"))))
    mostKinds_ += kKindsAtOnce;
  return true;
}

} // namespace

bool drawHunks(const Frame& frame) {
  if (changeCountOf(frame.state) <= kMostChangesUncut)
    return false;
  std::shared_ptr<HunkList>& list = frame.view.part<std::shared_ptr<HunkList>>();
  if (!list)
    list = std::make_shared<HunkList>();
  return list->draw(frame);
}

} // namespace passwalk::ui
