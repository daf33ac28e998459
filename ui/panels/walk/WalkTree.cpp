#include "ui/panels/walk/WalkTree.h"

#include "core/client/commands/Bookmarks.h"
#include "core/client/commands/Branches.h"
#include "core/client/commands/checking/Checks.h"
#include "core/client/commands/summary/Summary.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <cassert>

namespace passwalk::ui {

using Kind = WalkTree::Line::Kind;

/// Lists the rows depth first: each branch's passes in order, with each child branch after the step
/// that it forked from.
class WalkTree::Builder {
public:
  Builder(const SessionState& state, const Options& options)
      : state_(state), history_(*state.walk.history), options_(options),
        words_(absl::StrSplit(absl::AsciiStrToLower(options.filter.words), ' ', absl::SkipEmpty())),
        around_(keysAround(state)), children_(history_.branches.size()) {
    for (uint32_t index = 1; index < history_.branches.size(); ++index) {
      const uint32_t fork = history_.branches[index].forkStep();
      children_[ownerOf(history_, index, fork)].emplace_back(fork, index);
    }
    for (auto& forks : children_)
      std::ranges::sort(forks, std::greater());
  }

  std::vector<Run> build() {
    if (!options_.filter.narrows() || matches(0, 0, "input"))
      runs_.push_back({});
    addForksUpTo(0, 0, 0);
    addSegments(0, 0);
    return std::move(runs_);
  }

private:
  bool isOpen(Key key) const {
    const auto choice = options_.isOpen.find(key);
    return choice != options_.isOpen.end()
               ? choice->second
               : options_.filter.narrows() || std::ranges::count(around_, key) > 0;
  }

  bool matches(uint32_t branchIndex, uint32_t step, std::string text) const {
    const Bookmark* mark = bookmarkAt(state_, branchIndex, step);
    if (options_.filter.showsOnlyBookmarks && !mark)
      return false;
    if (mark)
      text += cat(' ', mark->name);
    absl::AsciiStrToLower(&text);
    return std::ranges::all_of(
        words_, [&](const std::string& word) { return text.find(word) != std::string::npos; });
  }

  bool matches(uint32_t branchIndex, const PassSegment& segment, uint32_t number) const {
    const Step& step = segment.step(number);
    return matches(branchIndex, number,
                   words_.empty() ? "" : cat(segment.pass->title(), ' ', step.rule, ' ', step.why));
  }

  void addSegments(uint32_t branchIndex, uint32_t depth) {
    const Branch& branch = history_.branches[branchIndex];
    for (const PassSegment& segment : ownSegments(branch)) {
      const auto segmentIndex = static_cast<uint32_t>(&segment - branch.segments().data());
      const bool hasStepRows = segment.pass->listsSteps && segment.stepCount > 0;
      const Line line{Kind::Pass,   branchIndex,
                      segmentIndex, segment.end(),
                      depth,        hasStepRows && isOpen({branchIndex, segmentIndex})};
      if (!isListed(line, segment))
        continue;
      runs_.push_back({line});
      if (const RewriteGroups* groups = line.isOpen ? groupsToList(segment) : nullptr)
        addGroups(line, segment, *groups);
      else if (line.isOpen)
        addSteps(line, segment);
      addForksUpTo(branchIndex, segment.end(), depth);
    }
    addForksUpTo(branchIndex, UINT32_MAX, depth);
  }

  bool isListed(const Line& line, const PassSegment& segment) const {
    if (segment.stepCount == 0)
      return (!options_.filter.hidesUnchanged || segment.pass->failed) &&
             !options_.filter.showsOnlyBookmarks &&
             matches(line.branchIndex, UINT32_MAX, segment.pass->title());
    for (uint32_t number = segment.start + 1; number <= segment.end(); ++number)
      if (!options_.filter.narrows() || matches(line.branchIndex, segment, number))
        return true;
    return false;
  }

  const RewriteGroups* groupsToList(const PassSegment& segment) const {
    if (options_.filter.narrows() || !state_.get<GroupListing>().isOn ||
        segment.stepCount <= kFewSteps || !segment.isWhole())
      return nullptr;
    return state_.get<KnownGroups>().find(*segment.pass).get();
  }

  /// Returns the steps that a closed group must not hide, in order: the current one, those with a
  /// bookmark or a note, and the one that `check` found wrong.
  std::vector<uint32_t> stepsThatStandOut(uint32_t branchIndex, const PassSegment& segment) const {
    std::vector<uint32_t> steps;
    const auto add = [&](size_t branch, uint32_t step) {
      if (segment.start < step && step <= segment.end() &&
          ownerOf(history_, branch, step) == branchIndex)
        steps.push_back(step);
    };
    if (!summaryOf(state_))
      add(state_.walk.branchIndex, state_.walk.step);
    const auto& marks = state_.get<StepMarks>();
    for (const auto* list : {&marks.bookmarks, &marks.notes})
      for (const Bookmark& mark : *list)
        add(mark.branchIndex, mark.step);
    if (const PassCheck* check = checkOf(state_, segment);
        check && check->verdict.kind == CheckResult::Kind::Differs)
      add(branchIndex, check->wrongStep);
    std::ranges::sort(steps);
    steps.erase(std::ranges::unique(steps).begin(), steps.end());
    return steps;
  }

  void addGroups(Line line, const PassSegment& segment, const RewriteGroups& groups) {
    const std::vector<uint32_t> standingOut = stepsThatStandOut(line.branchIndex, segment);
    const auto add = [&](Kind kind, uint32_t step) -> Run& {
      line.kind = kind;
      line.step = step;
      return runs_.emplace_back(Run{line});
    };
    Text previousRule;
    for (const RewriteGroup& group : groups) {
      const uint32_t first = segment.start + 1 + group.members.front();
      line.group = &group;
      line.isOpen = options_.openGroups.contains({line.branchIndex, first});
      if (std::exchange(previousRule, group.rule) != group.rule && !group.gist.empty())
        add(Kind::Rule, first);
      if (group.members.size() > 1)
        add(Kind::Group, first);
      if (line.isOpen || group.members.size() == 1) {
        Run& run = add(Kind::Step, first);
        run.count = group.members.size();
        run.listsGroup = true;
        continue;
      }
      for (const uint32_t step : standingOut)
        if (std::ranges::binary_search(group.members, step - segment.start - 1))
          add(Kind::Step, step);
    }
  }

  void addSteps(Line line, const PassSegment& segment) {
    line.kind = Kind::Step;
    const auto& forks = children_[line.branchIndex];
    for (line.step = segment.start + 1; line.step <= segment.end(); ++line.step) {
      addForksUpTo(line.branchIndex, line.step - 1, line.depth);
      if (options_.filter.narrows()) {
        if (matches(line.branchIndex, segment, line.step))
          runs_.push_back({line});
        continue;
      }
      const uint32_t last =
          forks.empty() ? segment.end() : std::min(segment.end(), forks.back().first);
      runs_.push_back({line, last - line.step + 1});
      line.step = last;
    }
  }

  void addForksUpTo(uint32_t branchIndex, uint32_t step, uint32_t depth) {
    for (auto& forks = children_[branchIndex]; !forks.empty() && forks.back().first <= step;) {
      const auto [fork, child] = forks.back();
      forks.pop_back();
      const bool opens = isOpen({child, kWholeBranch});
      runs_.push_back({{Kind::Branch, child, kWholeBranch, fork, depth + 1, opens}});
      const size_t rowsBefore = runs_.size();
      if (opens)
        addSegments(child, depth + 1);
      if (opens && options_.filter.narrows() && runs_.size() == rowsBefore)
        runs_.pop_back();
    }
  }

  const SessionState& state_;
  const History& history_;
  const Options& options_;
  std::vector<std::string> words_;
  std::vector<Key> around_;
  /// For each branch, this holds the fork step and index of each child that is not listed yet. The
  /// next one to list is at the back.
  std::vector<std::vector<std::pair<uint32_t, uint32_t>>> children_;
  std::vector<Run> runs_;
};

WalkTree::WalkTree(const SessionState& state, const Options& options)
    : runs_(Builder(state, options).build()), groups_(state.get<KnownGroups>()) {
  for (Run& run : runs_)
    run.row = std::exchange(size_, size_ + run.count);
}

WalkTree::Line WalkTree::operator[](size_t index) const {
  assert(index < size_ && "the row is in the tree");
  const Run& run = *std::prev(std::ranges::upper_bound(runs_, index, {}, &Run::row));
  Line line = run.first;
  const size_t offset = index - run.row;
  line.step += run.listsGroup ? line.group->members[offset] - line.group->members.front() : offset;
  return line;
}

bool WalkTree::isSummarized(const SessionState& state, const Line& line) {
  const Summary* summary = summaryOf(state);
  const Walk& walk = state.walk;
  if (!summary || line.kind != Kind::Pass)
    return false;
  const PassSegment& segment =
      walk.history->branches[line.branchIndex].segments()[line.segmentIndex];
  return segment.stepCount > 0 && summary->start() <= segment.start &&
         segment.start < summary->end() &&
         ownerOf(*walk.history, walk.branchIndex, segment.start + 1) == line.branchIndex;
}

std::optional<size_t> WalkTree::rowOfSummary(const SessionState& state) const {
  for (const Run& run : runs_)
    if (isSummarized(state, run.first))
      return run.row;
  return std::nullopt;
}

std::optional<size_t> WalkTree::rowOf(const Walk& walk) const {
  const size_t owner = ownerOf(*walk.history, walk.branchIndex, walk.step);
  for (const auto& [line, count, row, listsGroup] : runs_) {
    if (line.branchIndex != owner || line.kind == Kind::Rule || line.kind == Kind::Group)
      continue;
    if (listsGroup) {
      const std::vector<uint32_t>& members = line.group->members;
      const int64_t position = int64_t{walk.step} - line.step + members.front();
      if (const auto found = std::ranges::lower_bound(members, position);
          found != members.end() && *found == position)
        return row + (found - members.begin());
    } else if (line.kind == Kind::Input || line.kind == Kind::Step) {
      if (line.step <= walk.step && walk.step < line.step + count)
        return row + walk.step - line.step;
    } else if (!line.isOpen &&
               (line.kind == Kind::Branch ||
                (walk.step <= line.step &&
                 walk.history->branches[owner].segments()[line.segmentIndex].start < walk.step))) {
      return row;
    }
  }
  return std::nullopt;
}

std::vector<WalkTree::Key> WalkTree::keysAround(const SessionState& state) {
  const Walk& walk = state.walk;
  std::vector<Key> keys;
  const History& history = *walk.history;
  for (size_t index = walk.branchIndex; index > 0; index = parentOf(history, index))
    keys.emplace_back(index, kWholeBranch);
  // The pass that the next step begins is open too, to show what lies ahead. A summary opens its
  // passes instead, unless they are so many that the list of them tells more.
  std::vector<uint32_t> steps{walk.step, walk.step + 1};
  if (const Summary* summary = summaryOf(state)) {
    steps.clear();
    for (const Summary::Pass& pass : summary->passes)
      if (pass.segment.stepCount > 0)
        steps.push_back(pass.segment.end());
    if (summary->isLongPipeline())
      steps.clear();
  }
  const Branch& branch = walk.branch();
  for (const uint32_t step : steps)
    if (0 < step && step <= branch.lastStep())
      keys.emplace_back(ownerOf(history, walk.branchIndex, step),
                        &branch.segmentOf(step) - branch.segments().data());
  return keys;
}

} // namespace passwalk::ui
