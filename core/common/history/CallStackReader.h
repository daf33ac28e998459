// Turns a location, in whatever form a reader holds it, into the call stacks of a record.
#pragma once

#include "core/common/history/Op.h"

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <algorithm>

namespace passwalk {

/// One level of a location. It is a position, a call site, or else a name or a fusion of `parts`.
template <typename Location>
struct LocationLevel {
  SourcePosition position{};
  Text name{};
  /// If set, `parts` are the callee and the caller.
  bool isCallSite = false;
  absl::InlinedVector<Location, 2> parts{};
};

/// Reads each location once and makes each distinct frame once, so an op costs only the frames that
/// no earlier op had.
template <typename Location>
class CallStackReader {
public:
  using Open = absl::FunctionRef<LocationLevel<Location>(Location)>;

  /// Returns `Op::stacks` for an op with this location and this `sourceName`.
  CallStacks read(Location location, Text opName, Open open) {
    CallStacks found = stacksOf(location, open, 0).stacks;
    if (found.size() == 1 && !found[0]->next &&
        (found[0]->name.empty() || found[0]->name == opName))
      found.clear();
    return found;
  }

private:
  struct Known {
    CallStacks stacks;
    bool isPosition = false;
  };

  Known stacksOf(Location location, Open open, uint32_t nesting) {
    // Aliases can nest without bound, or form a cycle, which the empty entry cuts.
    if (nesting > 2 * CallFrame::kDeepest)
      return {};
    if (const auto [known, isNew] = known_.try_emplace(location); !isNew)
      return known->second;
    const LocationLevel<Location> level = open(location);
    Known made;
    if (level.position) {
      made = {{frame(level.position, {}, nullptr)}, true};
    } else if (level.isCallSite) {
      made.stacks = joined(stacksOf(level.parts[0], open, nesting + 1).stacks,
                           stacksOf(level.parts[1], open, nesting + 1).stacks);
    } else {
      for (const Location part : level.parts) {
        const Known inner = stacksOf(part, open, nesting + 1);
        made.isPosition = inner.isPosition && level.parts.size() == 1 && level.name.empty();
        for (const CallStack& stack : inner.stacks)
          add(inner.isPosition ? frame(stack->position, level.name, nullptr) : stack, made.stacks);
      }
    }
    return known_[location] = made;
  }

  static void add(const CallStack& stack, CallStacks& stacks) {
    constexpr size_t kMostStacks = 8;
    if (stacks.size() < kMostStacks && std::ranges::find(stacks, stack) == stacks.end())
      stacks.push_back(stack);
  }

  CallStacks joined(const CallStacks& callees, const CallStacks& callers) {
    if (callees.empty() || callers.empty())
      return callees.empty() ? callers : callees;
    CallStacks stacks;
    for (const CallStack& callee : callees) {
      // A stack that would be too deep ends early, which leaves what it does say true.
      CallStack stack =
          callee->depth + callers[0]->depth <= CallFrame::kDeepest ? callers[0] : nullptr;
      absl::InlinedVector<const CallFrame*, 4> frames;
      for (const CallFrame* each = callee.get(); each; each = each->next.get())
        frames.push_back(each);
      for (; !frames.empty(); frames.pop_back())
        stack = frame(frames.back()->position, frames.back()->name, stack);
      add(stack, stacks);
    }
    return stacks;
  }

  CallStack frame(const SourcePosition& at, Text name, const CallStack& next) {
    CallStack& known = frames_[{at.file, at.line, at.column, name, next.get()}];
    if (!known)
      known = CallFrame::make(at, name, next);
    return known;
  }

  absl::flat_hash_map<Location, Known> known_;
  absl::flat_hash_map<std::tuple<Text, uint32_t, uint32_t, Text, const CallFrame*>, CallStack>
      frames_;
};

} // namespace passwalk
