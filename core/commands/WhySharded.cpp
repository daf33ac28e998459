#include "core/commands/WhySharded.h"

#include "core/commands/Selection.h"
#include "core/sharding/Inquiry.h"
#include "core/sharding/Recorded.h"
#include "core/support/Files.h"
#include "core/support/Status.h"
#include "core/support/Wire.h"

#include <absl/container/flat_hash_set.h>

#include <ranges>

namespace passwalk {
namespace {

using namespace sharding;

/// Of a longer chain, only the two ends are listed.
constexpr size_t kLinesAtEachEnd = 8;

struct Question {
  std::string_view reference;
  Text axis;
};

Question parseQuestion(std::string_view text) {
  constexpr std::string_view kNot = " not ";
  const size_t split = text.find(kNot);
  if (split == std::string_view::npos)
    return {text, {}};
  std::string_view axis = trimmed(text.substr(split + kNot.size()));
  if (axis.size() > 1 && (axis.front() == '"' || axis.front() == '\'') &&
      axis.back() == axis.front())
    axis = axis.substr(1, axis.size() - 2);
  return {trimmed(text.substr(0, split)), Text(axis)};
}

/// The last pass that decided shardings and has begun, or that has nothing to do here.
const Leg* latestPropagation(const Walk& walk) {
  for (const Leg& leg : walk.branch().legs() | std::views::reverse)
    if (leg.pass->network && (leg.start < walk.step || leg.end() == walk.step))
      return &leg;
  return nullptr;
}

absl::Status checkAxis(const Snapshot& snapshot, const Network& network, Text axis) {
  std::vector<std::shared_ptr<const Mesh>> meshes = meshesOf(snapshot);
  for (const Sharding& sharding : network.shardings)
    addMesh(meshes, sharding.mesh);
  std::vector<std::string> names;
  for (const auto& mesh : meshes)
    for (const Mesh::NamedAxis& known : mesh->axes) {
      if (known.name == axis && known.size == 1)
        return refusal("the axis \"", printable(axis.view()),
                       "\" has size 1, so it splits nothing");
      if (known.name == axis)
        return absl::OkStatus();
      names.push_back(known.name.str());
    }
  return refusal("no mesh has an axis \"", printable(axis.view()), '"',
                 didYouMean(axis.view(), names));
}

/// One question about one value at the current step.
class Teller {
public:
  Teller(Session& session, const Leg& leg, const Network& network)
      : session_(session), out_(session.out), leg_(leg), snapshot_(session.state.walk.snapshot()),
        step_(std::min(session.state.walk.step, leg.end()) - leg.start),
        inquiry_(network, leg.pass->after(network.firstStep), step_) {}

  bool tell(OpId op, const Value& value, Text axis) {
    const Op& owner = snapshot_.op(op);
    const std::span<const Value> returned = returnedBy(snapshot_, op);
    const auto isIn = [&](std::span<const Value> list) {
      return std::ranges::any_of(list, [&](const Value& each) { return &each == &value; });
    };
    const bool isResult = isIn(returned);
    const ValueRef ref{
        isResult && !owner.isTerminator ? snapshot_.children(op).back() : op,
        static_cast<uint32_t>(&value - (isResult ? returned.data() : owner.values.data()))};
    const std::optional<TensorId> tensor = inquiry_.find(ref, isResult);
    if (!tensor)
      return false;

    const Sharding* sharding = shardingOf(value);
    out_(Style::Strong, value.name)(Style::Muted, ": ", value.type);
    out_(Style::Plain, sharding ? cat(" is ", printable(sharding->str())) : " has no sharding",
         '\n');
    if (axis.empty()) {
      show(inquiry_.why(*tensor));
      if (!sharding || sharding->isReplicated())
        out_(Style::Muted, "To see what kept an axis out: why ", value.name, " not AXIS\n");
    } else {
      show(inquiry_.whyNot(*tensor, axis));
    }
    if (!isResult || step_ == leg_.pass->steps.size())
      tellLateChange(op, value, inquiry_.shardingOf(*tensor));
    return true;
  }

private:
  void showLine(const Answer::Line& line) {
    constexpr size_t kStepWidth = 11;
    constexpr size_t kTextWidth = 80;
    std::string step = line.step == 0 ? "" : cat("step ", leg_.start + line.step);
    step.resize(std::max(step.size() + 1, kStepWidth), ' ');
    const std::string text = printable(line.text);
    std::string_view rest = text;
    out_(Style::Accent, "  ", step);
    for (size_t end; rest.size() > kTextWidth && (end = rest.rfind(' ', kTextWidth)) != rest.npos;
         rest.remove_prefix(end + 1))
      out_(Style::Plain, rest.substr(0, end), '\n', std::string(kStepWidth + 4, ' '));
    out_(Style::Plain, rest);
    if (line.position)
      out_(Style::Muted, "  ", baseName(line.position.file.view()), ':', line.position.line);
    out_(Style::Plain, '\n');
  }

  void show(const Answer& answer) {
    for (const auto& [title, lines] : answer.sections) {
      out_(Style::Plain, printable(title), '\n');
      const size_t hidden =
          lines.size() > 2 * kLinesAtEachEnd + 1 ? lines.size() - 2 * kLinesAtEachEnd : 0;
      for (size_t index = 0; index < lines.size(); ++index)
        if (index < kLinesAtEachEnd || index >= kLinesAtEachEnd + hidden)
          showLine(lines[index]);
        else if (index == kLinesAtEachEnd)
          showLine({cat("… and on through ", counted(hidden, "more op"))});
    }
    std::vector<OpId>& lit = session_.state.view.lit;
    lit.clear();
    session_.state.view.litValues = answer.values;
    absl::flat_hash_set<OpId> seen;
    for (const OpId op : answer.ops)
      if (snapshot_.find(op) && seen.insert(op).second)
        lit.push_back(op);
  }

  /// The end of the pass takes axes off a few values.
  void tellLateChange(OpId op, const Value& value, const Sharding* decided) {
    const auto hasDecidedAxes = [&](uint32_t step) {
      const Snapshot snapshot = leg_.pass->after(step);
      const Value* then = valueOf(snapshot, op, value.name);
      const Sharding* sharding = then ? shardingOf(*then) : nullptr;
      return sharding && std::ranges::equal(sharding->dimensions, decided->dimensions, {},
                                            &Dimension::axes, &Dimension::axes);
    };
    if (!decided || decided->isReplicated() || hasDecidedAxes(step_))
      return;
    for (uint32_t step = step_; step > 0; --step)
      if (leg_.pass->steps[step - 1].subject == op && hasDecidedAxes(step - 1)) {
        out_(Style::Plain, "Propagation gave it ", printable(decided->str()), ", but then:\n");
        showLine({leg_.pass->steps[step - 1].why, step});
        return;
      }
  }

  Session& session_;
  Output& out_;
  const Leg& leg_;
  Snapshot snapshot_;
  uint32_t step_;
  Inquiry inquiry_;
};

} // namespace

absl::StatusOr<bool> tellWhySharded(Session& session, std::string_view text) {
  const auto [reference, axis] = parseQuestion(text);
  const Walk& walk = session.state.walk;
  const Leg* leg = latestPropagation(walk);
  session.state.view.lit.clear();
  const auto decline = [&, axis = axis](const auto&... cause) -> absl::StatusOr<bool> {
    if (axis.empty())
      return false;
    return refusal(cause...);
  };
  if (!leg)
    return decline("no shardings have been propagated at this step; 'run propagate' does that");
  PASSWALK_LET(named, findNamed(session, reference));
  const Snapshot snapshot = walk.snapshot();
  const Value* value = valueOf(snapshot, named.found.op, named.value);
  if (!value)
    return decline(printable(reference), " is no value at this step");
  const auto network = wire::decode<Network>(*leg->pass->network);
  if (walk.step < leg->start + network.firstStep)
    return decline("propagation starts after step ", leg->start + network.firstStep);
  if (!axis.empty())
    PASSWALK_TRY(checkAxis(snapshot, network, axis));
  if (!Teller(session, *leg, network).tell(named.found.op, *value, axis))
    return decline(value->name, " was made after the propagation; 'history ", value->name,
                   "' says why");
  session.state.selected = session.state.view.revealed = named.found.op;
  session.state.selectedValue = value->name;
  return true;
}

} // namespace passwalk
