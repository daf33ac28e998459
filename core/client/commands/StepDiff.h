#pragma once

#include "core/client/commands/Output.h"
#include "core/client/view/scene/Scene.h"

/// Prints what a step changed, for `diff` and for a walk's web page.
namespace passwalk {

/// The limit applies to each list of ops, edges or notes.
constexpr size_t kMostListed = 20;

template <typename Item>
void printFirstFew(Output& out, std::span<const Item> items, std::string_view noun,
                   const auto& print) {
  for (const Item& item : items.first(std::min(items.size(), kMostListed)))
    print(item);
  if (items.size() > kMostListed)
    out(Style::Muted, "  … and ", counted(items.size() - kMostListed, cat("more ", noun)), '\n');
}

/// Prints the first few of the changed ops.
void printOps(Output& out, const PerSide<Snapshot>& sides, std::span<const Change> changes);

/// Prints the ops and edges that the step changed, or the hunks of a large step.
void printChanges(Output& out, const Branch& branch, uint32_t step);

/// Says that a comparison rests on the layout of the text, if either side is view-only.
void printIfViewOnly(Output& out, const PerSide<std::string>& whyViewOnly);

void printTextDiff(Output& out, const PerSide<std::vector<std::string_view>>& lines);

} // namespace passwalk
