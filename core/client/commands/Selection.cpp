#include "core/client/commands/Selection.h"

#include "core/client/commands/Comparison.h"
#include "core/client/commands/Navigation.h"
#include "core/client/commands/outline/BoxSelection.h"
#include "core/client/view/scene/FlowGraph.h"
#include "core/common/sharding/Recorded.h"
#include "core/common/sharding/TileText.h"
#include "core/common/support/Status.h"

#include <charconv>

namespace passwalk {
namespace {

/// Returns the op `#id`, if only the before side of the comparison has it.
OpId removedSinceBase(const SessionState& state, std::string_view reference) {
  uint32_t index = 0;
  if (!state.comparison || !reference.starts_with('#'))
    return kNoOp;
  std::from_chars(reference.begin() + 1, reference.end(), index);
  const PerSide<Snapshot>& sides = state.comparison->subject.snapshots;
  return sides.before.find(OpId{index}) && !sides.after.find(OpId{index}) ? OpId{index} : kNoOp;
}

} // namespace

absl::StatusOr<Named> findNamed(Session& session, std::string_view reference) {
  const size_t colon = reference.rfind(':');
  const bool isById = reference.starts_with('#');
  // A declared result is no value to `findOp`, so its function is looked up.
  const bool isResult =
      colon != std::string_view::npos && reference.substr(colon).starts_with(":result");
  ASSIGN_OR_RETURN(auto found,
                   findOp(session, isById || isResult ? reference.substr(0, colon) : reference));
  const std::string_view name = reference.substr(colon + 1);
  const bool lacksSign = colon == std::string_view::npos && !name.starts_with('%');
  return Named{found, Text(cat(lacksSign ? "%" : "", name))};
}

std::span<const Value> returnedBy(const Snapshot& snapshot, OpId id) {
  return snapshot.op(snapshot.op(id).isTerminator && id != kRootOp ? snapshot.parent(id) : id)
      .returned;
}

const Value* valueOf(const Snapshot& snapshot, OpId id, Text name) {
  if (!snapshot.find(id))
    return nullptr;
  const std::array lists{std::span<const Value>(snapshot.op(id).values), returnedBy(snapshot, id)};
  const auto first = [&](const auto& matches) -> const Value* {
    for (const std::span<const Value> values : lists)
      if (const auto found = std::ranges::find_if(values, matches); found != values.end())
        return &*found;
    return nullptr;
  };
  const Value* value = first([&](const Value& each) { return each.name == name; });
  if (!value)
    value = first([](const Value& each) { return !each.sharding.empty(); });
  return value ? value : first([](const Value&) { return true; });
}

absl::Status select(Session& session, std::string_view reference) {
  SessionState& state = session.state;
  Named named{.found = {.op = removedSinceBase(state, reference)}};
  const std::optional<BoxKey> box = parseBoxKey(reference);
  if (!reference.empty() && !box && named.found.op == kNoOp) {
    ASSIGN_OR_RETURN(named, findNamed(session, reference));
    if (named.found.step != state.walk.step && named.found.step + 1 != state.walk.step)
      RETURN_IF_ERROR(session.goTo(named.found.step));
  }
  state.selected = named.found.op;
  state.selectedValue = named.value;
  state.get<BoxSelection>().key = box;
  state.view.lit.clear();
  return absl::OkStatus();
}

void show(SessionState& state, OpOrArgument spot) {
  state.selected = state.view.revealed = spot.op;
  state.selectedValue = spot.value;
  state.get<BoxSelection>().key.reset();
  if (std::ranges::count(state.view.lit, spot.op) == 0)
    state.view.lit.clear();
  ++state.get<NavigationStatus>().reveals;
}

Snapshot sideOfSelection(const SessionState& state) {
  const Walk& walk = state.walk;
  if (state.selected == kNoOp || walk.snapshot().find(state.selected))
    return walk.snapshot();
  if (state.comparison)
    return state.comparison->subject.snapshots.before;
  return walk.step == 0 ? walk.snapshot() : walk.branch().before(walk.step);
}

OpOrArgument selectedSpot(const SessionState& state, const Snapshot& snapshot) {
  const OpOrArgument spot{state.selected, state.selectedValue};
  if (!snapshot.find(spot.op))
    return {};
  return argumentIndexOf(snapshot, spot) ? spot : OpOrArgument{spot.op};
}

bool hasFocus(const SessionState& state) {
  const ViewOptions& view = state.view;
  return state.selected != kNoOp || !view.lit.empty() || view.highlight || view.isolated ||
         view.hunk || selectedBox(state);
}

absl::Status printTiles(Session& session, std::string_view reference) {
  const SessionState& state = session.state;
  Named named{{state.selected, state.walk.step}, state.selectedValue};
  if (!reference.empty()) {
    ASSIGN_OR_RETURN(named, findNamed(session, reference));
  }
  const Snapshot snapshot = state.walk.branch().after(named.found.step);
  const Value* value = valueOf(snapshot, named.found.op, named.value);
  if (!value)
    return invalidArgument("name a value, as in 'tiles %arg0', or select one first");
  const sharding::Sharding* sharding = sharding::shardingOf(*value);
  if (!sharding)
    return invalidArgument(value->name, " has no sharding at step ", named.found.step);
  const std::optional<TensorInfo>& type = infoOf(value->type).tensor;
  if (!type)
    return invalidArgument(value->name, " has the sharding ", sharding->str(),
                           ", but no known shape");
  ASSIGN_OR_RETURN(auto text, describeTiles(*sharding, type->shape, type->elementBytes));
  session.out(Style::Strong, value->name)(Style::Muted, ": ", value->type, '\n')(Style::Plain,
                                                                                 text);
  return absl::OkStatus();
}

ViewOptions viewOf(const SessionState& state) {
  ViewOptions view = state.view;
  state.forEachPart([&](const StatePart& part) { part.addToView(state, view); });
  return view;
}

} // namespace passwalk
