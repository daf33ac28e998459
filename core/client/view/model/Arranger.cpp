#include "core/client/view/model/Arranger.h"

#include "core/client/view/model/Regions.h"
#include "core/client/view/model/Repetitions.h"
#include "core/common/support/Strings.h"

#include <absl/hash/hash.h>
#include <absl/strings/ascii.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>
#include <queue>

namespace passwalk::model {
namespace {

constexpr uint32_t kNoUnit = UINT32_MAX;
constexpr uint32_t kLongestLayer = 24;
/// A unit with more ops than this is a block of its own, and does not just follow another.
constexpr double kLargestFollower = 16;
/// A unit with more users than this, such as a mask or a learning rate, does not join them.
constexpr size_t kMostUsers = 8;
constexpr uint32_t kShortestLooseRun = 3;
constexpr size_t kMostParts = 16;
/// Below this depth a sequence is only cut into parts, which bounds the recursion.
constexpr uint32_t kDeepestSearch = 6;

bool isSeparator(char letter) { return !absl::ascii_isalnum(letter) && letter >= 0; }

/// Returns the whole words with which all labels start, if most units have a label or just the
/// main one has.
std::string_view commonLabel(const Units& units) {
  std::string_view common;
  size_t count = 0;
  for (const Unit& unit : units) {
    if (unit.label.empty())
      continue;
    if (count++ == 0)
      common = unit.label;
    size_t length = std::ranges::mismatch(common, unit.label).in1 - common.begin();
    const auto endsWord = [&](std::string_view text) {
      return length == text.size() || isSeparator(text[length]);
    };
    while (length > 0 && !(endsWord(common) && endsWord(unit.label)))
      --length;
    common = common.substr(0, length);
  }
  const auto main =
      std::ranges::max_element(units, {}, [](const Unit& unit) { return unit.profile.rank; });
  const bool speaksForAll = count * 2 > units.size() ||
                            (count == 1 && !main->label.empty() && units.size() <= kLongestLayer);
  return speaksForAll && common.size() > 2 ? common : "";
}

/// Returns a hash of the label without its digits, in which alike layers differ.
uint64_t hashOfStem(std::string_view label) {
  uint64_t hash = 0;
  for (const char letter : label)
    if (absl::ascii_isalpha(letter) || letter < 0)
      hash = absl::HashOf(hash, letter);
  return hash;
}

/// Returns "Add" for `tf.AddV2`, since the version of an op says nothing of a model.
std::string_view plainName(const Op& op) {
  std::string_view name = shortName(op);
  for (const std::string_view suffix : {"V2", "V3", "Native"})
    if (name.size() > suffix.size() && name.ends_with(suffix))
      name.remove_suffix(suffix.size());
  return name;
}

std::string nameAfterLoops(const Units& units) {
  size_t loops = 0;
  size_t blocks = 0;
  for (const Unit& unit : units) {
    loops += unit.loops;
    blocks += unit.atoms.size();
  }
  return loops > 0 ? counted(loops, "loop nest") : counted(blocks, "block");
}

} // namespace

/// How the units of one sequence depend on each other.
struct Arranger::Links {
  std::vector<absl::InlinedVector<uint32_t, 2>> inputs;
  /// This has for each unit the last one that is linked to it, or else itself.
  std::vector<uint32_t> reach;
  /// This has for each position how many units before it are linked to one at or after it.
  std::vector<int32_t> width;
};

Arranger::Arranger(const Snapshot& snapshot, OpId owner,
                   std::vector<absl::InlinedVector<uint32_t, 2>> inputs, std::deque<Group>& groups)
    : snapshot_(snapshot), owner_(owner), inputs_(std::move(inputs)), groups_(groups),
      unitOfAtom_(inputs_.size(), kNoUnit) {}

Arranger::Links Arranger::linksOf(const Units& units) {
  const uint32_t size = units.size();
  for (uint32_t unit = 0; unit < size; ++unit)
    for (const uint32_t atom : units[unit].atoms)
      unitOfAtom_[atom] = unit;
  Links links{.inputs{size}, .reach = std::vector<uint32_t>(size), .width = {}};
  std::vector<uint32_t> lastUser(size, kNoUnit);
  std::vector<uint32_t> userCount(size);
  for (uint32_t unit = 0; unit < size; ++unit)
    for (const uint32_t atom : units[unit].atoms)
      for (const uint32_t input : inputs_[atom])
        if (const uint32_t from = unitOfAtom_[input];
            from != kNoUnit && from != unit && std::exchange(lastUser[from], unit) != unit) {
          links.inputs[unit].push_back(from);
          ++userCount[from];
        }
  for (const Unit& unit : units)
    for (const uint32_t atom : unit.atoms)
      unitOfAtom_[atom] = kNoUnit;

  std::iota(links.reach.begin(), links.reach.end(), 0);
  for (uint32_t unit = 0; unit < size; ++unit) {
    auto& inputs = links.inputs[unit];
    inputs.erase(
        std::ranges::remove_if(inputs, [&](uint32_t from) { return userCount[from] > kMostUsers; })
            .begin(),
        inputs.end());
    for (const uint32_t from : inputs) {
      uint32_t& reach = links.reach[std::min(from, unit)];
      reach = std::max({reach, from, unit});
    }
  }
  links.width.resize(size + 1);
  for (uint32_t unit = 0; unit < size; ++unit) {
    ++links.width[unit + 1];
    --links.width[links.reach[unit] + 1];
  }
  std::partial_sum(links.width.begin(), links.width.end(), links.width.begin());
  return links;
}

/// A layer is a unit and the light ones after it that need nothing new, such as a convolution with
/// its normalization and activation. Only its last unit has users outside.
std::vector<Arranger::Stretch> Arranger::layersIn(const Units& units) {
  const Links links = linksOf(units);
  std::vector<Stretch> layers;
  for (uint32_t start = 0, end = 0; start < units.size(); start = end) {
    end = start + 1;
    uint32_t reach = start;
    for (uint32_t next = end; next < units.size() && next < start + kLongestLayer; ++next) {
      const Profile& profile = units[next].profile;
      const auto isInside = [&](uint32_t input) { return input >= start && input < next; };
      const bool startsLayer =
          profile.role() >= Role::Collective ||
          (profile.role() == Role::Reduction && units[start].profile.role() != Role::Reduction &&
           units[next].label.find("norm") == std::string_view::npos);
      if (startsLayer || profile.ops > kLargestFollower ||
          units[start].profile.ops > 2 * kLargestFollower ||
          !std::ranges::all_of(links.inputs[next], [&](uint32_t input) {
            return isInside(input) || std::ranges::count(links.inputs[start], input) > 0;
          }))
        break;
      // A unit that the entry also feeds joins two paths, and so ends a block around the layer.
      if (units[start].profile.role() == Role::Contraction &&
          !std::ranges::all_of(links.inputs[next], isInside))
        break;
      reach = std::max(reach, links.reach[next - 1]);
      if (reach == next && links.reach[start] > start)
        end = next + 1;
    }
    if (end - start > 1)
      layers.push_back({.start = start, .end = end, .isLayer = true});
  }
  return layers;
}

/// Beside named scopes, a run of plain ops would take more room than all of them.
std::vector<Arranger::Stretch> Arranger::looseRunsIn(const Units& units) {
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

/// Flat names such as "block2_expand" and "block2_project" tell a block by their first word.
std::vector<Arranger::Stretch> Arranger::namedRunsIn(const Units& units) {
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

/// Finds the stretches between the units through which all data passes.
std::vector<Arranger::Stretch> Arranger::branchingsIn(const Units& units) {
  const Links links = linksOf(units);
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
                              std::string(shortName(snapshot_.op(unwrapped(snapshot_, first.op)))))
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

/// Takes the longest repetitions first. Where one could start at several units, it starts where
/// the fewest values cross.
std::vector<Arranger::Stretch> Arranger::repeatsIn(const Units& units, Likeness likeness) {
  const bool ignoresShapes = likeness == Likeness::Shapeless;
  std::vector<uint64_t> tokens;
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
  if (waiting.empty())
    return repeats;
  const Links links = linksOf(units);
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
            : (likeness == Likeness::Groups && !hasGroup) || ops * count < 8)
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

/// Cuts the sequence into parts of about one length, where few values cross.
std::vector<Arranger::Stretch> Arranger::partsOf(const Units& units) {
  const Links links = linksOf(units);
  const size_t size = units.size();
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

void Arranger::groupStretches(Units& units, std::span<const Stretch> stretches) {
  if (stretches.empty())
    return;
  const auto take = [&](uint32_t start, uint32_t end, Units& into) {
    assert(start <= end && "stretches must be in order, and must not overlap");
    std::move(units.begin() + start, units.begin() + end, std::back_inserter(into));
  };
  Units result;
  uint32_t done = 0;
  for (const Stretch& stretch : stretches) {
    take(std::exchange(done, stretch.end), stretch.start, result);
    Units inside;
    take(stretch.start, stretch.end, inside);
    if (stretch.period > 0) {
      result.push_back(repeatOf(std::move(inside), stretch.period));
      result.back().group->variesInShape = stretch.variesInShape;
    } else {
      std::string name = commonLabel(inside).empty() ? stretch.name : "";
      result.push_back(group(thinned(std::move(inside)), Group::Kind::Found, std::move(name)));
      result.back().isLayer = stretch.isLayer;
    }
  }
  take(done, units.size(), result);
  units = std::move(result);
}

Unit Arranger::repeatOf(Units units, uint32_t period) {
  Units instances;
  for (auto from = std::move_iterator(units.begin()); from.base() != units.end(); from += period)
    instances.push_back(period == 1 && from.base()->group
                            ? *from
                            : group(thinned(Units(from, from + period)), Group::Kind::Found));
  const std::string first = instances.front().group->name;
  const std::string last = instances.back().group->name;
  std::string name(first.begin(), std::ranges::mismatch(first, last).in1);
  while (first != last && !name.empty() &&
         (isSeparator(name.back()) || absl::ascii_isdigit(name.back())))
    name.pop_back();
  if (name.empty() || !llvm::json::isUTF8(name))
    name = first;
  // Each instance needs a name of its own, by which it can be opened.
  if (first == last)
    for (size_t index = 0; index < instances.size(); ++index)
      instances[index].group->name += cat(" #", index + 1);
  return group(std::move(instances), Group::Kind::Repeat, std::move(name));
}

Units Arranger::thinned(Units units) {
  if (units.size() <= kMostUnits)
    return units;
  if (++depth_ <= kDeepestSearch) {
    if (!hasControlFlowGraph(snapshot_.op(owner_)) && std::ranges::none_of(units, &Unit::isLayer))
      groupStretches(units, layersIn(units));
    groupStretches(units, branchingsIn(units));
    groupStretches(units, repeatsIn(units, Likeness::Exact));
    if (units.size() > kMostUnits)
      groupStretches(units, namedRunsIn(units));
    if (units.size() > kMostUnits)
      groupStretches(units, repeatsIn(units, Likeness::Shapeless));
  }
  if (units.size() > kMostUnits)
    groupStretches(units, partsOf(units));
  --depth_;
  return units;
}

Units Arranger::arrange(Units units) {
  groupStretches(units, looseRunsIn(units));
  groupStretches(units, repeatsIn(units, Likeness::Scope));
  if (units.size() <= kMostUnits)
    groupStretches(units, repeatsIn(units, Likeness::Groups));
  return thinned(std::move(units));
}

/// Returns the names of up to three ops that say most, in their order.
std::string Arranger::nameAfterOps(const Units& units) const {
  constexpr size_t kLongest = 30;
  struct Candidate {
    uint8_t rank;
    size_t position;
    std::string_view name;
  };
  std::vector<Candidate> candidates;
  for (const Unit& unit : units)
    if (unit.profile.mainOp != kNoOp)
      candidates.push_back(
          {unit.profile.rank, candidates.size(), plainName(snapshot_.op(unit.profile.mainOp))});
  std::ranges::sort(candidates, {},
                    [](const Candidate& each) { return std::pair(-each.rank, each.position); });
  std::vector<Candidate> chosen;
  size_t length = 0;
  for (const Candidate& candidate : candidates) {
    const bool adds =
        candidate.rank / 2 > static_cast<int>(Role::Arithmetic) ||
        candidate.rank == candidates.front().rank ||
        (candidate.position == 0 && candidate.rank / 2 == static_cast<int>(Role::Arithmetic));
    if (chosen.empty() ||
        (chosen.size() < 3 && adds && length + candidate.name.size() <= kLongest &&
         std::ranges::count(chosen, candidate.name, &Candidate::name) == 0)) {
      chosen.push_back(candidate);
      length += candidate.name.size() + 3;
    }
  }
  std::ranges::sort(chosen, {}, &Candidate::position);
  std::string name;
  for (const Candidate& candidate : chosen)
    name += cat(name.empty() ? "" : " + ", candidate.name);
  return name.empty() ? "ops" : name;
}

Unit Arranger::group(Units units, Group::Kind kind, std::string name) {
  assert(!units.empty() && "a group needs a member");
  // A repeat that is all of a found block needs no second box.
  if (kind == Group::Kind::Found && units.size() == 1 && units.front().group)
    return std::move(units.front());
  std::string_view label = kind == Group::Kind::Loop ? "" : commonLabel(units);
  Group& made = groups_.emplace_back(Group{.kind = kind, .owner = owner_, .name = std::move(name)});
  made.mainOps = nameAfterOps(units);
  if (made.name.empty())
    made.name = !label.empty()                              ? label
                : hasControlFlowGraph(snapshot_.op(owner_)) ? nameAfterLoops(units)
                                                            : made.mainOps;
  Unit unit{.member = {.group = &made}, .atoms = {}, .profile = {}, .label = label, .group = &made};
  for (const Unit& each : units) {
    if (each.group) {
      if (each.group->kind == Group::Kind::Found && each.group->name == made.name)
        each.group->name = each.group->mainOps;
      each.group->parent = &made;
      each.group->ordinal = made.members.size();
    }
    made.members.push_back(each.member);
    made.profile.add(each.profile);
    unit.loops += each.loops;
    unit.atoms.insert(unit.atoms.end(), each.atoms.begin(), each.atoms.end());
  }
  unit.profile = made.profile;
  if (kind == Group::Kind::Loop)
    unit.loops = 1;
  return unit;
}

} // namespace passwalk::model
