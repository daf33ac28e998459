#include "core/client/view/model/Arranger.h"

#include "core/client/view/model/GroupNames.h"
#include "core/client/view/model/Regions.h"
#include "core/common/support/Strings.h"

#include <algorithm>
#include <cassert>

namespace passwalk::model {
namespace {

constexpr uint32_t kNoUnit = UINT32_MAX;
/// Below this depth a sequence is only cut into parts, which bounds the recursion.
constexpr uint32_t kDeepestSearch = 6;

} // namespace

Arranger::Arranger(const Snapshot& snapshot, OpId owner, Inputs inputs, std::deque<Group>& groups)
    : snapshot_(snapshot), owner_(owner), inputs_(std::move(inputs)), groups_(groups),
      unitOfAtom_(inputs_.size(), kNoUnit) {}

Links Arranger::linksOf(const Units& units) {
  for (uint32_t unit = 0; unit < units.size(); ++unit)
    for (const uint32_t atom : units[unit].atoms)
      unitOfAtom_[atom] = unit;
  Inputs inputs(units.size());
  std::vector<uint32_t> lastUser(units.size(), kNoUnit);
  for (uint32_t unit = 0; unit < units.size(); ++unit)
    for (const uint32_t atom : units[unit].atoms)
      for (const uint32_t input : inputs_[atom])
        if (const uint32_t from = unitOfAtom_[input];
            from != kNoUnit && from != unit && std::exchange(lastUser[from], unit) != unit)
          inputs[unit].push_back(from);
  for (const Unit& unit : units)
    for (const uint32_t atom : unit.atoms)
      unitOfAtom_[atom] = kNoUnit;
  return Links(std::move(inputs));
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

void Arranger::groupRepeats(Units& units, Likeness likeness) {
  if (units.size() > 1)
    groupStretches(units, repeatsIn(units, linksOf(units), likeness));
}

Unit Arranger::repeatOf(Units units, uint32_t period) {
  Units instances;
  for (auto from = std::move_iterator(units.begin()); from.base() != units.end(); from += period)
    instances.push_back(period == 1 && from.base()->group
                            ? *from
                            : group(thinned(Units(from, from + period)), Group::Kind::Found));
  const std::string first = instances.front().group->name;
  const std::string last = instances.back().group->name;
  // Each instance needs a name of its own, by which it can be opened.
  if (first == last)
    for (size_t index = 0; index < instances.size(); ++index)
      instances[index].group->name += cat(" #", index + 1);
  return group(std::move(instances), Group::Kind::Repeat, nameOfRepeat(first, last));
}

Units Arranger::thinned(Units units) {
  if (units.size() <= kMostUnits)
    return units;
  if (++depth_ <= kDeepestSearch) {
    if (!hasControlFlowGraph(snapshot_.op(owner_)) && std::ranges::none_of(units, &Unit::isLayer))
      groupStretches(units, layersIn(units, linksOf(units)));
    groupStretches(units, branchingsIn(snapshot_, units, linksOf(units)));
    groupRepeats(units, Likeness::Exact);
    if (units.size() > kMostUnits)
      groupStretches(units, namedRunsIn(units));
    if (units.size() > kMostUnits)
      groupRepeats(units, Likeness::Shapeless);
  }
  if (units.size() > kMostUnits)
    groupStretches(units, partsOf(linksOf(units)));
  --depth_;
  return units;
}

Units Arranger::arrange(Units units) {
  groupStretches(units, looseRunsIn(units));
  groupRepeats(units, Likeness::Scope);
  if (units.size() <= kMostUnits)
    groupRepeats(units, Likeness::Groups);
  return thinned(std::move(units));
}

Unit Arranger::group(Units units, Group::Kind kind, std::string name) {
  assert(!units.empty() && "a group needs a member");
  // A repeat that is all of a found block needs no second box.
  if (kind == Group::Kind::Found && units.size() == 1 && units.front().group)
    return std::move(units.front());
  std::string_view label = kind == Group::Kind::Loop ? "" : commonLabel(units);
  Group& made = groups_.emplace_back(Group{.kind = kind, .owner = owner_, .name = std::move(name)});
  made.mainOps = nameAfterOps(snapshot_, units);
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
