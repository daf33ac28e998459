#include "core/client/view/model/Stretches.h"

#include "core/client/view/model/GroupNames.h"
#include "core/client/view/model/Regions.h"
#include "core/client/view/model/Repetitions.h"
#include "core/common/support/Strings.h"

#include <absl/hash/hash.h>
#include <absl/strings/ascii.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>

namespace passwalk::model {
namespace {

constexpr uint32_t kLongestLayer = 24;
/// A unit with more ops than this is a block of its own, and does not just follow another.
constexpr double kLargestFollower = 16;
constexpr uint32_t kMostUsers = 8;
constexpr uint32_t kShortestLooseRun = 3;
constexpr size_t kMostParts = 16;
/// Where there is room for all ops, only a repeat of this many is worth hiding them.
constexpr uint32_t kShortestPlainRepeat = 20;

/// Returns a hash of the label without its digits, in which alike layers differ.
uint64_t hashOfStem(std::string_view label) {
  uint64_t hash = 0;
  for (const char letter : label)
    if (!isSeparator(letter) && !absl::ascii_isdigit(letter))
      hash = absl::HashOf(hash, letter);
  return hash;
}

/// Returns whether `next` may be in the layer that `head` leads.
bool follows(const Units& units, const Links& links, uint32_t head, uint32_t next) {
  const Role headRole = units[head].profile.role();
  const Profile& profile = units[next].profile;
  const bool leads = profile.role() >= Role::Collective ||
                     (profile.role() == Role::Reduction && headRole != Role::Reduction &&
                      units[next].label.find("norm") == std::string_view::npos);
  // A unit that shares an input with a contraction joins two paths, and so ends a block around it.
  const auto isAtHand = [&](uint32_t input) {
    return (input >= head && input < next) ||
           (headRole != Role::Contraction && std::ranges::count(links.inputs[head], input) > 0);
  };
  return !leads && profile.ops <= kLargestFollower &&
         units[head].profile.ops <= 2 * kLargestFollower &&
         std::ranges::all_of(links.inputs[next], isAtHand);
}

} // namespace

Links::Links(Inputs all) : inputs(std::move(all)), reach(inputs.size()), width(inputs.size() + 1) {
  std::vector<uint32_t> userCount(inputs.size());
  for (const auto& each : inputs)
    for (const uint32_t from : each)
      ++userCount[from];
  std::iota(reach.begin(), reach.end(), 0);
  for (uint32_t unit = 0; unit < inputs.size(); ++unit) {
    const auto dropped = std::ranges::remove_if(
        inputs[unit], [&](uint32_t from) { return userCount[from] > kMostUsers; });
    inputs[unit].erase(dropped.begin(), dropped.end());
    for (const uint32_t from : inputs[unit])
      reach[std::min(from, unit)] = std::max({reach[std::min(from, unit)], from, unit});
  }
  for (uint32_t unit = 0; unit < inputs.size(); ++unit) {
    ++width[unit + 1];
    --width[reach[unit] + 1];
  }
  std::partial_sum(width.begin(), width.end(), width.begin());
}

std::vector<Stretch> layersIn(const Units& units, const Links& links) {
  const auto padsNext = [&](uint32_t unit) {
    return units[unit].profile.role() == Role::Layout && links.reach[unit] == unit + 1 &&
           units[unit + 1].profile.role() == Role::Contraction &&
           units[unit + 1].profile.ops <= 2 * kLargestFollower &&
           links.inputs[unit + 1].size() == 1;
  };
  std::vector<Stretch> layers;
  for (uint32_t start = 0, end = 0; start < units.size(); start = end) {
    const uint32_t head = start + padsNext(start);
    end = head + 1;
    uint32_t reach = head;
    for (uint32_t next = end; next < units.size() && next < head + kLongestLayer &&
                              !padsNext(next) && follows(units, links, head, next);
         ++next) {
      reach = std::max(reach, links.reach[next - 1]);
      if (reach == next && links.reach[head] > head)
        end = next + 1;
    }
    if (end - start > 1)
      layers.push_back({.start = start, .end = end, .isLayer = true});
  }
  return layers;
}

std::vector<Stretch> looseRunsIn(const Units& units) {
  std::vector<Stretch> runs;
  const auto isLarge = [](const Unit& unit) {
    return unit.profile.ops > 2 * kLargestFollower && (!unit.group || !unit.label.empty());
  };
  if (std::ranges::none_of(units, isLarge))
    return runs;
  const auto isLoose = [](const Unit& unit) {
    return unit.profile.role() < Role::Collective && unit.profile.ops <= 2 * kLargestFollower &&
           unit.label.empty() && unit.member.block == Member::kNoBlock;
  };
  for (uint32_t start = 0, end = 0; start < units.size(); start = end + 1) {
    end = std::find_if_not(units.begin() + start, units.end(), isLoose) - units.begin();
    if (end - start >= kShortestLooseRun)
      runs.push_back({start, end});
  }
  return runs;
}

std::vector<Stretch> namedRunsIn(const Units& units) {
  const auto firstWord = [](const Unit& unit) {
    return unit.label.substr(0, std::ranges::find_if(unit.label, isSeparator) - unit.label.begin());
  };
  std::vector<Stretch> runs;
  for (uint32_t start = 0, end = 0; start < units.size(); start = end) {
    while (end < units.size() && firstWord(units[end]) == firstWord(units[start]))
      ++end;
    if (end - start > 1 && end - start <= kMostUnits && !firstWord(units[start]).empty())
      runs.push_back({start, end});
  }
  return runs;
}

std::vector<Stretch> branchingsIn(const Snapshot& snapshot, const Units& units,
                                  const Links& links) {
  std::vector<Stretch> blocks;
  uint32_t start = 0;
  uint32_t reach = 0;
  for (uint32_t unit = 0; unit < units.size(); ++unit) {
    if (reach <= unit) {
      // A block around nearly all units would only add a level.
      if (unit > start && size_t{unit + 1 - start} * 3 < units.size() * 2) {
        const size_t paths = links.inputs[unit].size();
        const Unit& join = units[unit];
        const Member& first = join.group ? join.group->members.front() : join.member;
        const bool adds = first.op != kNoOp &&
                          absl::AsciiStrToLower(
                              std::string(shortName(snapshot.op(unwrapped(snapshot, first.op)))))
                              .starts_with("add");
        blocks.push_back({start, unit + 1, 0,
                          paths > 2            ? cat(paths, " branches")
                          : paths == 2 && adds ? "residual block"
                                               : ""});
      }
      start = unit + 1;
    }
    reach = std::max(reach, links.reach[unit]);
  }
  return blocks;
}

std::vector<Stretch> repeatsIn(const Units& units, const Links& links, Likeness likeness) {
  const bool ignoresShapes = likeness == Likeness::Shapeless;
  std::vector<uint64_t> tokens;
  tokens.reserve(units.size());
  for (const Unit& unit : units)
    tokens.push_back((ignoresShapes ? unit.profile.shapelessHash : unit.profile.exactHash) +
                     hashOfStem(unit.label));
  // Without shapes, long stretches match by chance, so there the number of instances counts.
  const auto isWorse = [ignoresShapes](const Repetition& one, const Repetition& other) {
    const auto merit = [&](const Repetition& each) {
      return std::tuple(each.length / each.period * (ignoresShapes ? 1 : each.period), ~each.period,
                        ~each.start);
    };
    return merit(one) < merit(other);
  };
  std::priority_queue waiting(isWorse, repetitionsIn(tokens));
  std::vector<Stretch> repeats;
  std::vector<bool> isTaken(units.size());
  while (!waiting.empty()) {
    const Repetition found = waiting.top();
    waiting.pop();
    const auto first = isTaken.begin() + found.start;
    if (const auto last = first + found.length; std::find(first, last, true) != last) {
      for (auto from = first, to = first; (from = std::find(to, last, false)) != last;)
        if (to = std::find(from, last, true); to - from >= 2 * found.period)
          waiting.push({static_cast<uint32_t>(from - isTaken.begin()),
                        static_cast<uint32_t>(to - from), found.period});
      continue;
    }
    const uint32_t count = found.length / found.period;
    const std::span instance = std::span(units).subspan(found.start, found.period);
    double ops = 0;
    for (const Unit& unit : instance)
      ops += unit.profile.ops;
    const bool hasGroup =
        std::ranges::any_of(instance, [](const Unit& unit) { return unit.group != nullptr; });
    const bool isScope = found.period == 1 && hasGroup && !instance.front().label.empty();
    if (likeness == Likeness::Scope
            ? !isScope
            : (likeness == Likeness::Groups && !hasGroup && found.length < kShortestPlainRepeat) ||
                  ops * count < 8)
      continue;
    const auto cost = [&](uint32_t start) {
      return std::pair(links.width[start + found.period], -units[start].profile.rank);
    };
    uint32_t start = found.start;
    for (uint32_t other = start; other + count * found.period <= found.end(); ++other)
      if (cost(other) < cost(start))
        start = other;
    repeats.push_back({.start = start,
                       .end = start + count * found.period,
                       .period = found.period,
                       .variesInShape = ignoresShapes});
    std::fill_n(isTaken.begin() + start, count * found.period, true);
  }
  std::ranges::sort(repeats, {}, &Stretch::start);
  return repeats;
}

std::vector<Stretch> partsOf(const Links& links) {
  const size_t size = links.inputs.size();
  const size_t count = std::min(kMostParts, static_cast<size_t>(std::sqrt(size)));
  const size_t slack = size / count / 3;
  std::vector<Stretch> parts;
  uint32_t start = 0;
  for (size_t part = 1; part <= count; ++part) {
    const size_t even = size * part / count;
    const auto cost = [&](size_t cut) {
      return std::pair(links.width[cut], std::max(cut, even) - std::min(cut, even));
    };
    uint32_t end = even;
    for (size_t cut = even - slack; part < count && cut <= even + slack; ++cut)
      if (cost(cut) < cost(end))
        end = cut;
    parts.push_back({std::exchange(start, end), end});
  }
  return parts;
}

} // namespace passwalk::model
