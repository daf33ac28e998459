#include "Walks.h"
#include "core/client/commands/Bookmarks.h"
#include "core/client/commands/DialectCounts.h"
#include "core/client/commands/interpreter/LessonRunner.h"
#include "ui/panels/walk/Timeline.h"
#include "ui/panels/walk/WalkTree.h"
#include "ui/shell/Docks.h"
#include "ui/shell/PaletteEntries.h"
#include "ui/shell/WindowCommands.h"

#include <random>

namespace passwalk::ui {
namespace {

using Kind = WalkTree::Line::Kind;

/// fold and wrap-islands; and a second branch that leaves after step 1.
SessionState twoBranches() {
  const Branch first = walkOf("tour.mlir", "fold,cse,wrap-islands");
  Branch second = first.forkAt(1);
  REQUIRE(sharedEngine().run(second, "tf-functional-to-executor-conversion", Task()).ok());
  return {.walk = {std::make_shared<const History>(History{{first, second}}), 1, 2}};
}

std::string outlineOf(const WalkTree& tree) {
  std::string outline;
  for (size_t row = 0; row < tree.size(); ++row) {
    const WalkTree::Line line = tree[row];
    outline += line.kind == Kind::Step ? cat(line.step) : cat("IPSB"[static_cast<int>(line.kind)]);
  }
  return outline;
}

TEST_CASE("the tree hangs a branch under the step that it left from") {
  SessionState state = twoBranches();
  const WalkTree tree(state, {});
  CHECK(outlineOf(tree) == "IPBP2PPP");
  CHECK(tree.rowOf(state.walk) == 4);
  CHECK(outlineOf(WalkTree(state, {.isOpen = {{{0, 0}, true}}})) == "IP1BP22PPP");
  CHECK(outlineOf(WalkTree(state, {.filter = {.hidesUnchanged = true}})) == "IPBP2PP");
  CHECK(outlineOf(WalkTree(state, {.filter = {.words = "SQRT constant"}})) == "P1");

  state.get<StepMarks>().bookmarks = {{1, 2, "here"}};
  CHECK(outlineOf(WalkTree(state, {.filter = {.showsOnlyBookmarks = true}})) == "BP2");
}

TEST_CASE("the timeline has a place for every step, and finds the step there") {
  const Branch branch = walkOf("tour.mlir", "fold,cse,wrap-islands,clone-replicas");
  const Timeline timeline(branch);
  CHECK(timeline.positionOf(0) == 0);
  CHECK(timeline.stepAt(7) == branch.lastStep());
  for (uint32_t step = 0; step <= branch.lastStep(); ++step)
    CHECK(timeline.stepAt(timeline.positionOf(step)) == step);
}

TEST_CASE("the census of a step is a count of its ops") {
  const Branch branch =
      walkOf("upstream-lowering.mlir", "canonicalize,tosa-to-linalg,tosa-to-arith,cse");
  const std::array steps{0U, 3U, branch.lastStep() / 2, branch.lastStep()};
  const DialectCounts census = countOpsByDialect(branch, steps, Task());
  REQUIRE(census.counts.size() == steps.size());
  for (const DialectCounts::Count& count : census.counts) {
    const Snapshot snapshot = branch.after(count.step);
    for (size_t index = 0; index < census.dialects.size(); ++index)
      CHECK(count.ops[index] == std::ranges::count_if(snapshot.preorder(), [&](OpId id) {
              return snapshot.op(id).dialect() == census.dialects[index];
            }));
  }
}

TEST_CASE("the panels tile any window, whatever was dragged or hidden") {
  std::mt19937 random(6); // NOLINT(bugprone-random-generator-seed): the test must repeat.
  const auto upTo = [&](unsigned most) { return static_cast<float>(random() % most); };
  const Walk walk = twoBranches().walk;
  for (int trial = 0; trial < 500; ++trial) {
    ViewState view;
    view.tab = tabNames()[random() % tabNames().size()];
    view.isLowerMaximized = upTo(4) == 0;
    view.sheet = upTo(8) == 0 ? Sheet::Welcome : Sheet::None;
    for (const std::string_view name : resizableNames())
      view.arrangement[name].size = upTo(2) * upTo(3000);
    for (const std::string_view name : hideableNames())
      view.show(name, upTo(4) != 0);
    SessionState state{.walk = walk};
    state.selected = upTo(2) == 0 ? kRootOp : kNoOp;
    state.get<OpenLesson>().progress =
        upTo(4) == 0 ? std::make_shared<const LessonProgress>() : nullptr;
    const Point window{800 + upTo(2000), 500 + upTo(1200)};
    const float scale = 0.75F + upTo(6) / 4;
    markIdlePanels(state, view, window, scale);
    const Docks docks(state, view, window, scale);
    std::vector<Rect> parts{docks.toolbar, docks.welcome, docks.status};
    for (const auto& [name, part] : docks.areas)
      parts.push_back(part);
    double area = 0;
    for (const Rect& part : parts) {
      CHECK((part.w == 0 ||
             (part.w > 0 && part.h > 0 && part.right() <= window.x && part.bottom() <= window.y)));
      area += part.w * part.h;
    }
    CHECK(area == window.x * window.y);
  }
}

TEST_CASE("the palette puts what was meant first") {
  const Interpreter interpreter({windowCommands([](const ViewChange&) {})});
  SessionState state = twoBranches();
  state.passes = std::make_shared<const std::vector<PassDescription>>(
      sharedEngine().listPasses(Task()).value());
  const std::vector<std::string> recentFiles{"/models/bért large.mlir"};
  const auto first = [&](std::string_view query) {
    return paletteEntries(interpreter, state, recentFiles, query).at(0).title;
  };
  CHECK(first("fold const") == "Fold constants");
  CHECK(first("fold %root") == "fold %root");
  CHECK(first("cse") == "cse");
  CHECK(first("bért") == "bért large.mlir");
  CHECK(first("zoom f") == "zoom fit");
  CHECK(first("zoom to the") == "Zoom to the changes");
  CHECK(first("goto 7") == "goto 7");
  CHECK(first("start fold,cse") == "start fold,cse");
  CHECK(first("step; diff") == "step; diff");
  CHECK(paletteEntries(interpreter, state, recentFiles, "qqqq").empty());

  for (const std::string& name : interpreter.names())
    CHECK(std::ranges::any_of(paletteEntries(interpreter, state, recentFiles, name),
                              [&](const PaletteEntry& entry) {
                                return entry.kind == "command" && trimmed(entry.draft) == name;
                              }));
}

} // namespace
} // namespace passwalk::ui
