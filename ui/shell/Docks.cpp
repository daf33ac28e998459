#include "ui/shell/Docks.h"

#include <cmath>

namespace passwalk::ui {
namespace {

constexpr double kToolbarHeight = 42;
constexpr double kScrubberHeight = 32;
constexpr double kStatusHeight = 28;
constexpr double kNarrowestColumn = 190;
constexpr double kLowestPanel = 110;
/// Enough for the inspector to say how to select an op.
constexpr double kEmptyInspectorHeight = 92;

/// Cuts `height` off the bottom of `area`.
Rect cutBottom(Rect& area, double height) {
  area.h -= height;
  return {area.x, area.bottom(), height > 0 ? area.w : 0, height};
}

} // namespace

Docks::Docks(const ViewState& view, Point window, float scale, const Demands& demands) {
  const Arrangement& chosen = view.arrangement;
  const auto px = [&](double standard) { return std::round(standard * scale); };
  const auto sized = [&](float wanted, double otherwise, double least, double most) {
    return std::round(std::min(std::max(wanted > 0 ? px(wanted) : otherwise, px(least)), most));
  };
  const auto shows = [&](Panel panel) { return !demands.isWelcoming && chosen.shows(panel); };

  graph = {0, px(kToolbarHeight), window.x, window.y - px(kToolbarHeight)};
  toolbar = {0, 0, window.x, graph.y};
  status = cutBottom(graph, px(kStatusHeight));
  const double height = graph.h;

  if (demands.hasLesson) {
    lesson = graph;
    lesson.w = std::round(std::min(std::clamp(window.x * 0.22, px(330), px(420)), window.x * 0.35));
    graph.x += lesson.w;
    graph.w -= lesson.w;
  } else if (shows(Panel::Walk) || shows(Panel::Passes)) {
    walk = graph;
    walk.w = sized(chosen.leftWidth, std::clamp(window.x * 0.18, px(240), px(330)),
                   kNarrowestColumn, window.x * (chosen.leftWidth > 0 ? 0.4 : 0.27));
    graph.x += walk.w;
    graph.w -= walk.w;
    borders.push_back(
        {"left border", {walk.w, walk.y, 0, height}, &Arrangement::leftWidth, walk.w, 1});
    if (!shows(Panel::Walk)) {
      passes = std::exchange(walk, {});
    } else if (shows(Panel::Passes)) {
      passes =
          cutBottom(walk, sized(chosen.passesHeight, height * 0.38, kLowestPanel, height * 0.75));
      borders.push_back({"border above passes",
                         {0, passes.y, passes.w, 0},
                         &Arrangement::passesHeight,
                         passes.h,
                         -1});
    }
  }

  if (shows(Panel::Step) || shows(Panel::Inspector)) {
    step = graph;
    step.w = sized(chosen.rightWidth, std::clamp(window.x * 0.21, px(290), px(400)),
                   kNarrowestColumn, window.x * (chosen.rightWidth > 0 ? 0.4 : 0.3));
    graph.w -= step.w;
    step.x = graph.right();
    borders.push_back(
        {"right border", {step.x, step.y, 0, height}, &Arrangement::rightWidth, step.w, -1});
    if (!shows(Panel::Step)) {
      inspector = std::exchange(step, {});
    } else if (shows(Panel::Inspector) && !demands.hasSelection) {
      inspector = cutBottom(step, std::min(px(kEmptyInspectorHeight), std::round(height / 2)));
    } else if (shows(Panel::Inspector)) {
      inspector = cutBottom(step, height - sized(chosen.stepHeight, height * demands.stepShare,
                                                 kLowestPanel, height * 0.75));
      borders.push_back({"border above inspector",
                         {step.x, inspector.y, step.w, 0},
                         &Arrangement::stepHeight,
                         step.h,
                         1});
    }
  }

  if (!demands.isWelcoming) {
    scrubber = {graph.x, graph.y, graph.w, px(kScrubberHeight)};
    graph.y += scrubber.h;
    graph.h -= scrubber.h;
  }
  const bool needsNoWalk = view.tab == Tab::Console || view.tab == Tab::Problems;
  if (!chosen.shows(Panel::Lower) || (demands.isWelcoming && !needsNoWalk))
    return;
  if (view.isLowerMaximized && !demands.isWelcoming) {
    lower = std::exchange(graph, {});
    return;
  }
  lower = cutBottom(graph, sized(chosen.lowerHeight, std::clamp(height * 0.28, px(170), px(300)),
                                 kLowestPanel, graph.h * (chosen.lowerHeight > 0 ? 0.8 : 0.45)));
  borders.push_back({"border above lower",
                     {lower.x, lower.y, lower.w, 0},
                     &Arrangement::lowerHeight,
                     lower.h,
                     -1});
}

} // namespace passwalk::ui
