#include "core/client/formats/log/TableBuilder.h"

#include "core/common/diff/Counterparts.h"
#include "core/common/diff/Inference.h"
#include "core/common/diff/Matching.h"
#include "core/common/diff/OpDiff.h"
#include "core/common/diff/Part.h"
#include "core/common/support/Strings.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>

#include <cassert>

namespace passwalk::formats {
namespace {

/// Returns whether a pass could run on the op, so that it could have a dump of its own.
bool isSection(const Op& op) {
  return op.resultCount == 0 && op.operands.empty() &&
         (!op.blocks.empty() || !op.attribute("sym_name").empty());
}

/// Returns the "#1" of "%pair#1".
std::string_view memberOf(const Value& value) {
  const std::string_view name = value.name.view();
  return name.substr(std::min(name.find('#'), name.size()));
}

/// A dump numbers its values afresh, so a new op's names may be taken: `%3` becomes `%addi.57`.
/// The names in `taken` are passed over.
void nameAfterId(Op& op, OpId id, const absl::flat_hash_set<Text>& taken) {
  absl::flat_hash_map<std::string, uint32_t> uses;
  std::string group;
  for (Value& value : op.values) {
    const std::string_view member = memberOf(value);
    if (member.empty() || member == "#0") {
      std::string_view stem = value.name.view().substr(!value.name.empty());
      stem = stem.substr(0, stem.find_first_of(".#"));
      stem = stem.substr(0, stem.find_last_not_of("_0123456789") + 1);
      if (stem.empty())
        stem = &value < op.values.data() + op.resultCount
                   ? op.name.view().substr(op.name.view().rfind('.') + 1)
                   : "arg";
      do {
        const uint32_t earlier = uses[std::string(stem)]++;
        group = cat('%', absl::AsciiStrToLower(std::string(stem)), earlier > 0 ? cat(earlier) : "",
                    '.', indexOf(id));
      } while (!taken.empty() && taken.contains(Text(group)));
    }
    value.name = Text(cat(group, member));
  }
}

/// Results keep their names if they are grouped as before. Each block argument of `earlier` hands
/// its name to the one at `laterOf` its position.
void nameValues(Op& op, OpId id, const Op* earlier, absl::FunctionRef<uint32_t(uint32_t)> laterOf) {
  if (!earlier)
    return nameAfterId(op, id, {});
  std::vector<Text> kept(op.values.size());
  absl::flat_hash_set<Text> taken;
  if (std::ranges::equal(op.results(), earlier->results(), {}, memberOf, memberOf))
    for (uint32_t index = 0; index < op.resultCount; ++index)
      kept[index] = earlier->values[index].name;
  for (uint32_t index = earlier->resultCount; index < earlier->values.size(); ++index) {
    taken.insert(earlier->values[index].name);
    if (const uint32_t later = laterOf(index); later >= op.resultCount && later < kept.size())
      kept[later] = earlier->values[index].name;
  }
  if (op.resultCount > 0 && !kept.front().empty())
    taken.emplace(groupOf(kept.front().view()));
  if (std::ranges::find(kept, Text()) != kept.end())
    nameAfterId(op, id, taken);
  for (size_t index = 0; index < kept.size(); ++index)
    if (!kept[index].empty())
      op.values[index].name = kept[index];
}

/// The dump of a part has no resources, and numbers its `distinct` attributes for itself. So what
/// was known of those holds until the whole is dumped again.
void keepWhatPartsLack(Op& op, const Op* earlier) {
  if (op.elidedCount == 0 && op.distinctIds.empty())
    return;
  op.distinctIds.clear();
  if (!earlier || (op.elidedCount > earlier->elidedCount ? !isShownAlike(op, *earlier)
                                                         : op.digest != earlier->digest))
    return;
  op.digest = earlier->digest;
  op.distinctIds = earlier->distinctIds;
  op.elidedCount = earlier->elidedCount;
}

} // namespace

TableBuilder::TableBuilder(const Snapshot& base, uint32_t firstUnusedId)
    : base_(base), ops_(std::max({base.idLimit(), firstUnusedId, 1U})) {
  for (const OpId id : base.preorder()) {
    const Op& op = base.op(id);
    (*this)[id] = {&op, base.place(id)};
    if (isSection(op))
      sections_.try_emplace({op.written.file, op.written.line}, id);
  }
}

OpId TableBuilder::newId() {
  ops_.emplace_back();
  return OpId{static_cast<uint32_t>(ops_.size() - 1)};
}

void TableBuilder::set(OpId id, const Place& place, std::optional<Op> content) {
  Current& current = (*this)[id];
  if (!content && place == current.place)
    return;
  entries_.push_back({id, step_, place,
                      content ? static_cast<uint32_t>(contents_.size()) : Revision::kSameContent});
  current.place = place;
  if (!content)
    return;
  current.op = &contents_.emplace_back(*std::move(content));
  if (isSection(*current.op))
    sections_.try_emplace({current.op->written.file, current.op->written.line}, id);
}

void TableBuilder::erase(OpId id) {
  entries_.push_back({id, step_, {}, Revision::kErased});
  (*this)[id] = {};
}

void TableBuilder::write(std::span<const OpId> old, const Snapshot& fresh, std::vector<OpId>& ids,
                         const Counterparts* counterparts) {
  assert(ids.size() >= fresh.idLimit() && "each op of the snapshot needs an entry");
  const std::vector<OpId> order = fresh.preorder();
  absl::flat_hash_set<OpId> gone(old.begin(), old.end());
  for (const OpId id : order)
    if (OpId& own = ids[indexOf(id)]; own == kNoOp)
      own = newId();
    else
      gone.erase(own);
  for (const OpId id : old)
    if (gone.contains(id))
      erase(id);

  const auto renamed = [&](OpId id) { return indexOf(id) < ids.size() ? ids[indexOf(id)] : kNoOp; };
  for (const OpId id : order) {
    const Current current = (*this)[renamed(id)];
    Place place = withIds(fresh.place(id), renamed);
    if (id == kRootOp)
      place = {current.place.parent, current.place.block, current.place.next, place.firstChild};
    Op op = withIds(fresh.op(id), renamed);
    if (!old.empty())
      nameValues(op, renamed(id), current.op, [&](uint32_t index) {
        return counterparts ? counterparts->laterValue({id, index}) : index;
      });
    if (!counterparts && current.op && current.op->blocks.size() == op.blocks.size())
      for (size_t block = 0; block < op.blocks.size(); ++block)
        op.blocks[block].label = current.op->blocks[block].label;
    if (ids.front() != kRootOp)
      keepWhatPartsLack(op, current.op);
    const bool isKept = current.op && !isSection(op) && isSameRecord(*current.op, op);
    set(renamed(id), place, isKept ? std::nullopt : std::optional(std::move(op)));
  }
}

void TableBuilder::start(const Snapshot& whole) {
  assert(entries_.empty() && "the table must be empty");
  std::vector<OpId> ids(whole.idLimit(), kNoOp);
  ids.front() = kRootOp;
  write({}, whole, ids);
}

Step TableBuilder::replace(OpId old, const Snapshot& fresh) {
  assert((*this)[old].op && "the op to replace must exist");
  const Part before(old, [&](OpId id) { return std::pair((*this)[id].op, (*this)[id].place); });
  const Snapshot after = alignedWith(before.snapshot, fresh);
  std::vector<OpId> ids = before.idsInWhole;
  ids.resize(std::max<size_t>(ids.size(), after.idLimit()), kNoOp);
  const Counterparts counterparts(before.snapshot, after);
  write(before.idsInWhole, after, ids, &counterparts);

  Step step = inferStep(before.snapshot, after);
  step.subject = old;
  for (Change& change : step.changes) {
    change.op = ids[indexOf(change.op)];
    if (change.crossed != kNoOp)
      change.crossed = ids[indexOf(change.crossed)];
  }
  for (Derivation& descent : step.derivations)
    descent = {ids[indexOf(descent.from)], ids[indexOf(descent.to)]};
  return step;
}

Step TableBuilder::add(const Snapshot& fresh) {
  const OpId id = newId();
  OpId holder = kRootOp;
  OpId Place::* link = &Place::firstChild;
  while ((*this)[holder].place.*link != kNoOp)
    holder = (*this)[holder].place.*std::exchange(link, &Place::next);
  Place linking = (*this)[holder].place;
  linking.*link = id;
  set(holder, linking, std::nullopt);
  set(id, {.parent = kRootOp}, withIds(fresh.op(kRootOp), [](OpId) { return kNoOp; }));

  Step step = replace(id, fresh);
  std::erase_if(step.changes, [&](const Change& change) { return change.op == id; });
  step.changes.insert(step.changes.begin(), {.op = id, .added = true});
  step.subject = kRootOp;
  return step;
}

void TableBuilder::restate(const Snapshot& from, const Snapshot& to) {
  const Part held(kRootOp, [&](OpId id) { return std::pair((*this)[id].op, (*this)[id].place); });
  const std::vector<OpId> order = from.preorder();
  // The two readers differ in the ops that custom syntax leaves out, which share another op's line.
  absl::flat_hash_map<std::pair<Text, uint32_t>, OpId> firstOnLine;
  const auto lineOf = [](const Op& op) { return std::pair(op.written.file, op.written.line); };
  for (size_t index = 1; order.size() == held.idsInWhole.size() && index < order.size(); ++index)
    if (const Op& op = from.op(order[index]);
        op.written != from.op(from.parent(order[index])).written)
      firstOnLine.try_emplace(lineOf(op), held.idsInWhole[index]);
  std::vector<OpId> ids(to.idLimit(), kNoOp);
  for (const OpId id : to.preorder())
    if (id == kRootOp)
      ids.front() = kRootOp;
    else if (const auto found = firstOnLine.extract(lineOf(to.op(id))))
      ids[indexOf(id)] = found.mapped();
  write(held.idsInWhole, to, ids);
}

OpId TableBuilder::sectionAt(const SourcePosition& position) const {
  const auto found = sections_.find(std::pair(position.file, position.line));
  return found != sections_.end() && ops_[indexOf(found->second)].op ? found->second : kNoOp;
}

void TableBuilder::relocate(OpId section, const SourcePosition& position) {
  Op op = *(*this)[section].op;
  op.written = position;
  set(section, (*this)[section].place, std::move(op));
}

Snapshot TableBuilder::finish() && {
  return base_.revisedBy({.entries = std::move(entries_),
                          .contents = {std::make_move_iterator(contents_.begin()),
                                       std::make_move_iterator(contents_.end())}});
}

} // namespace passwalk::formats
