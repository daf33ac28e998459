#include "core/client/commands/saving/WalkPage.h"

#include "core/client/commands/Bookmarks.h"
#include "core/client/commands/StepDiff.h"
#include "core/client/commands/saving/Saving.h"
#include "core/client/view/export/Openings.h"
#include "core/client/view/export/Page.h"
#include "core/client/view/export/WebPage.h"
#include "core/client/view/layout/Cache.h"
#include "core/common/support/Files.h"
#include "core/common/support/Status.h"

#include <absl/strings/match.h>

namespace passwalk {
namespace {

constexpr uint32_t kMostPageSteps = 2000;
constexpr size_t kMostPageBytes = size_t{256} << 20;
/// The text of a step takes a replay of its pass, so steps times ops is what texts cost. Past this,
/// a page lists the ops and edges that changed, without their lines.
constexpr size_t kMostPrintedOps = 400'000;
constexpr size_t kMostLinesShown = 400;
constexpr size_t kLongestLineShown = 1000;
/// A browser fits the whole picture into its window, and each step has a copy of it.
constexpr size_t kMostOpsDrawnWhole = 120;

class PageOutput : public Output {
public:
  void write(Style style, std::string_view text) override {
    static constexpr std::array kTones{"",        "muted",   "",      "accent", "added",
                                       "removed", "changed", "moved", "removed"};
    for (size_t length = 0; !text.empty() && lines_ < kMostLinesShown; text.remove_prefix(length)) {
      const std::string_view line = text.substr(0, text.find('\n'));
      const bool ends = line.size() < text.size();
      length = line.size() + ends;
      lines_ += ends;
      runs.push_back({kTones[static_cast<size_t>(style)],
                      cat(ellipsized(printable(line), kLongestLineShown), ends ? "\n" : "",
                          lines_ == kMostLinesShown ? "…\n" : "")});
    }
  }
  void printError(std::string_view) override {}

  std::vector<WebPage::Run> runs;

private:
  size_t lines_ = 0;
};

absl::StatusOr<std::pair<uint32_t, uint32_t>> parseRange(std::string_view range, uint32_t end) {
  if (range.empty())
    return std::pair(0U, end);
  const size_t dash = range.find('-');
  if (dash == range.npos)
    return invalidArgument("'", printable(range), "' is no range of steps, such as 20-80");
  ASSIGN_OR_RETURN(auto first, parseNumber(range.substr(0, dash), "step", 0, end));
  ASSIGN_OR_RETURN(auto last, parseNumber(range.substr(dash + 1), "step", first, end));
  return std::pair(first, last);
}

WebPage::Entry wordsOf(const SessionState& state, uint32_t step) {
  const Branch& branch = state.walk.branch();
  WebPage::Entry entry{.number = step};
  if (step == 0) {
    entry.rule = "input";
    entry.reason = counted(branch.after(0).opCount(), "op");
  } else {
    entry.pass = branch.passOf(step).title();
    entry.rule = branch.step(step).rule.str();
    entry.reason = branch.step(step).why;
  }
  if (const Bookmark* mark = bookmarkAt(state, state.walk.branchIndex, step);
      mark && !mark->name.empty())
    entry.notes.push_back(mark->name);
  for (const std::string_view note : notesAt(state, step))
    entry.notes.emplace_back(note);
  return entry;
}

} // namespace

bool namesWebPage(const std::string& path) { return absl::EndsWithIgnoreCase(path, ".html"); }

absl::Status writeWalkPage(Session& session, const std::string& path, std::string_view range,
                           const Theme& theme) {
  const SessionState& state = session.state;
  ASSIGN_OR_RETURN(auto span, parseRange(range, state.walk.branch().lastStep()));
  const auto [first, last] = span;
  const auto tooMuch = [](const auto&... limit) {
    return invalidArgument(
        "a web page holds at most ", limit...,
        "; choose fewer steps, as in 'render --steps 0-500' or 'export 0-500 walk.html'");
  };
  if (last - first > kMostPageSteps)
    return tooMuch(withCommas(kMostPageSteps), " steps");
  RETURN_IF_ERROR(session.readFromStart(last));
  const Branch& branch = state.walk.branch();
  const bool hasText =
      (last - first + 1) * std::max(branch.after(first).opCount(), branch.after(last).opCount()) <=
      kMostPrintedOps;
  const ViewOptions options{.expandAll = state.view.expandAll,
                            .mostOpsDrawnWhole = kMostOpsDrawnWhole,
                            .layout = state.view.layout,
                            .overlay = state.view.overlay,
                            .colouring = state.view.colouring};
  WebPage page(printable(baseName(branch.input().source->name)), theme);
  layout::Cache memory;
  std::string text;
  if (hasText && first > 0) {
    ASSIGN_OR_RETURN(auto listing, session.listing(first - 1, ValueNaming::Stable));
    text = std::move(listing.text);
  }
  for (uint32_t step = first; step <= last; ++step) {
    RETURN_IF_ERROR(session.task.checkDuring(cat("drawing step ", step, " of ", last)));
    WebPage::Entry entry = wordsOf(state, step);
    ASSIGN_OR_RETURN(auto scene,
                     buildScene(Subject::of(branch, step), options, session.task, &memory));
    const std::string share = scene.focusedOps
                                  ? cat("Showing ", withCommas(*scene.focusedOps), " of ",
                                        counted(branch.after(step).opCount(), "op"), '.')
                                  : "";
    if (step == first) {
      ASSIGN_OR_RETURN(entry.graphSvgs,
                       svgsWithOpenings(scene, options, theme, share, session.task));
    } else {
      ASSIGN_OR_RETURN(entry.graphSvgs.emplace_back(),
                       svgOf(Page(scene, options, theme, "", share)));
    }
    PageOutput diff;
    if (step > 0)
      printChanges(diff, branch, step);
    if (hasText) {
      ASSIGN_OR_RETURN(auto listing, session.listing(step, ValueNaming::Stable));
      if (step == 0)
        diff.write(Style::Plain, listing.text);
      else
        printTextDiff(diff, {linesOf(text), linesOf(listing.text)});
      text = std::move(listing.text);
    }
    entry.diff = std::move(diff.runs);
    page.add(entry);
    if (page.size() > kMostPageBytes)
      return tooMuch(withCommas(kMostPageBytes), " bytes, which step ", step, " passes");
  }
  return writeFile(path, page.html(std::clamp(state.walk.step, first, last)));
}

} // namespace passwalk
