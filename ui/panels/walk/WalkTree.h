#pragma once

#include "core/client/commands/summary/RewriteGroups.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

namespace passwalk::ui {

/// Which rows the walk panel lists. It is a part of the `ViewState`.
struct WalkFilter {
  std::string words;
  bool hidesUnchanged = false;
  bool showsOnlyBookmarks = false;

  /// Returns whether the filter picks among steps, and not only among passes.
  bool narrows() const { return showsOnlyBookmarks || words.find_first_not_of(' ') != words.npos; }
  friend bool operator==(const WalkFilter&, const WalkFilter&) = default;
};

/// The rows of the walk: the input, passes and their steps, and each branch under the step that it
/// left from. A long pass lists its groups of rewrites. Runs of steps are kept as ranges, so
/// building it costs nothing for each step unless a filter is set.
class WalkTree {
public:
  struct Line {
    /// A `Rule` heads the groups of a rule that has several.
    enum class Kind : uint8_t { Input, Pass, Step, Branch, Rule, Group };

    Kind kind = Kind::Input;
    uint32_t branchIndex = 0;
    uint32_t segmentIndex = 0;
    /// For a pass this is its last step, for a group its first, and for a branch the step that it
    /// forked from.
    uint32_t step = 0;
    /// The number of branches that enclose the row.
    uint32_t depth = 0;
    bool isOpen = false;
    /// The row's group, or the group that its step is listed for. The pass's groups own it.
    const RewriteGroup* group = nullptr;
  };

  /// A key names a pass by the index of its branch and its index in that branch. With
  /// `kWholeBranch` as the second, it names the branch.
  using Key = std::pair<uint32_t, uint32_t>;
  static constexpr uint32_t kWholeBranch = UINT32_MAX;

  struct Options {
    WalkFilter filter;
    /// The rows that the user opened or closed. Any other row is open while it holds the current
    /// step.
    absl::flat_hash_map<Key, bool> isOpen;
    /// The open groups, each by its branch and first step. A closed one lists only those of its
    /// steps that stand out, such as the current one.
    absl::flat_hash_set<Key> openGroups;

    friend bool operator==(const Options&, const Options&) = default;
  };

  WalkTree() = default;
  WalkTree(const SessionState& state, const Options& options);

  size_t size() const { return size_; }
  Line operator[](size_t index) const;
  /// Returns the row of the walk's step, or of the closed pass or branch that holds it.
  std::optional<size_t> rowOf(const Walk& walk) const;
  /// Returns the first row that `isSummarized`, if there is one.
  std::optional<size_t> rowOfSummary(const SessionState& state) const;
  /// Returns whether the row is that of a pass whose summary is shown, alone or with others.
  static bool isSummarized(const SessionState& state, const Line& line);

  /// Returns the passes and branches around the walk's step, which are open unless the user closed
  /// them.
  static std::vector<Key> keysAround(const SessionState& state);

private:
  class Builder;
  /// `count` consecutive rows from `row` on, which differ only in their step.
  struct Run {
    Line first;
    uint32_t count = 1;
    size_t row = 0;
    /// Whether the steps are all members of `first.group`, and not consecutive ones.
    bool listsGroup = false;
  };

  std::vector<Run> runs_;
  size_t size_ = 0;
  /// This keeps the groups that the rows point to.
  KnownGroups groups_;
};

} // namespace passwalk::ui
