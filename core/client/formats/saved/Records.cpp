#include "core/client/formats/saved/Records.h"

#include "core/client/formats/saved/Numbering.h"
#include "core/client/formats/saved/Verifier.h"
#include "core/common/history/BlockLabels.h"
#include "core/common/support/Strings.h"

namespace passwalk::formats {

std::string printableLines(std::string_view text) {
  std::string clean;
  for (size_t end = 0; (end = text.find('\n')) != text.npos; text.remove_prefix(end + 1))
    clean += cat(printable(text.substr(0, end)), '\n');
  return clean + printable(text);
}

RecordReader::RecordReader(const format::Walk& walk) {
  texts_.reserve(walk.texts_size());
  for (const std::string& characters : walk.texts())
    texts_.emplace_back(printable(characters));
  for (const format::Frame& frame : walk.frames()) {
    const CallStack next = stack(frame.next());
    expect(!next || next->depth < CallFrame::kDeepest, "a call stack is too deep");
    stacks_.push_back(CallFrame::make(position(frame.position()), text(frame.name()), next));
  }
}

CallStack RecordReader::stack(uint32_t number) const {
  expect(number < stacks_.size(), "it names a call stack that it lacks");
  return stacks_[number];
}

uint64_t RecordReader::idBound() const {
  constexpr uint64_t kSpareIds = 1 << 16;
  constexpr uint64_t kIdsPerOp = 64;
  return kSpareIds + kIdsPerOp * opsRead_;
}

Text RecordReader::text(uint32_t number) const {
  expect(number < texts_.size(), "it names a text that it lacks");
  return texts_[number];
}

SourcePosition RecordReader::position(const format::Position& position) const {
  return {text(position.file()), position.line(), position.column()};
}

void RecordReader::readValues(const google::protobuf::RepeatedField<uint32_t>& numbers,
                              auto& values) {
  for (int at = 0; at + 3 < numbers.size(); at += 4)
    values.push_back({text(numbers[at]), parser_.type(text(numbers[at + 1])),
                      parser_.sharding(text(numbers[at + 2])), text(numbers[at + 3])});
}

Op RecordReader::op(const format::Op& op) {
  Op made{.name = text(op.name()),
          .resultCount = op.result_count(),
          .successors = {op.successors().begin(), op.successors().end()},
          .source = position(op.source()),
          .sourceName = text(op.source_name()),
          .written = position(op.written()),
          .isConstant = op.is_constant(),
          .isTerminator = op.is_terminator(),
          .hasGraphRegions = op.has_graph_regions(),
          .elidedCount = op.elided_count(),
          .digest = op.digest(),
          .distinctIds = {op.distinct_ids().begin(), op.distinct_ids().end()},
          .qualifiers = text(op.qualifiers())};
  for (const uint32_t number : op.stacks()) {
    expect(number != 0, "a call stack is empty");
    made.stacks.push_back(stack(number));
  }
  absl::InlinedVector<ValueRef, 4> operands;
  for (int at = 0; at + 1 < op.operands_size(); at += 2)
    operands.push_back({opNumbered(op.operands(at)), op.operands(at + 1)});
  expect(uint64_t{op.kept_front()} + op.kept_back() <= INT32_MAX, "an op has too many operands");
  made.operands = op.kept_front() + op.kept_back() == 0
                      ? Operands(operands)
                      : Operands(op.kept_front(), operands, op.kept_back());
  readValues(op.values(), made.values);
  readValues(op.returned(), made.returned);
  expect(op.attributes_size() == 2 * op.digests_size(), "an attribute is incomplete");
  made.attributes.reserve(op.digests_size());
  for (int at = 0; at < op.digests_size(); ++at)
    made.attributes.push_back(parser_.attribute(text(op.attributes(2 * at)),
                                                text(op.attributes(2 * at + 1)), op.digests(at)));
  for (int at = 0; at + 2 < op.blocks_size(); at += 3)
    made.blocks.push_back({op.blocks(at), op.blocks(at + 1), op.blocks(at + 2)});
  for (int at = 0; at + 4 < op.effects_size(); at += 5) {
    expect(op.effects(at) <= static_cast<uint32_t>(Effect::Kind::Define),
           "an effect has no known kind");
    made.effects.push_back({static_cast<Effect::Kind>(op.effects(at)), op.effects(at + 1) - 1,
                            op.effects(at + 2) - 1, text(op.effects(at + 3)),
                            text(op.effects(at + 4))});
  }
  for (const uint32_t index : op.freeing_effects()) {
    expect(index < made.effects.size(), "an op frees with an effect that it lacks");
    made.effects[index].frees = true;
  }
  for (int at = 0; at < op.block_labels_size() && std::cmp_less(at, made.blocks.size()); ++at)
    made.blocks[at].label = text(op.block_labels(at));
  if (!made.blocks.empty() && !made.blocks.front().label.empty())
    completeLabels(made.blocks);
  return made;
}

Snapshot RecordReader::snapshot(const Snapshot& base, const List<format::Revision>& revisions,
                                std::span<const Step> steps) {
  opsRead_ += revisions.size();
  Revisions made;
  made.entries.reserve(revisions.size());
  for (const format::Revision& revision : revisions) {
    Revision entry{opNumbered(revision.op()),
                   revision.step(),
                   {opNumbered(revision.parent()), revision.block(), opNumbered(revision.next()),
                    opNumbered(revision.first_child())}};
    expect(indexOf(entry.op) < idBound(), "an op's id is out of range");
    expect(entry.step <= steps.size() &&
               (made.entries.empty() || std::tie(made.entries.back().step, made.entries.back().op) <
                                            std::tie(entry.step, entry.op)),
           "the changes of a pass are out of order");
    if (revision.is_erased()) {
      entry.content = Revision::kErased;
    } else if (revision.has_content()) {
      entry.content = made.contents.size();
      made.contents.push_back(op(revision.content()));
    }
    made.entries.push_back(entry);
  }
  expect(steps.empty() || !made.entries.empty(), "a pass has steps that change nothing");
  // Without revisions this is `base`, which has been verified, unless it is empty.
  const bool isKnown = made.entries.empty() && base.opCount() > 0;
  Snapshot input = base.revisedBy(std::move(made));
  if (const std::string_view error = isKnown ? "" : verifyRecord(input, steps); !error.empty())
    throw Damaged(std::string(error));
  return input;
}

Step RecordReader::step(const format::Step& step) const {
  Step made{.rule = text(step.rule()),
            .why = printableLines(step.why()),
            .subject = opNumbered(step.subject()),
            .isMidConversion = step.is_mid_conversion()};
  expect(step.changed_ops_size() == step.change_flags_size(), "a change is incomplete");
  for (int at = 0; at < step.changed_ops_size(); ++at) {
    Change& change = made.changes.emplace_back(Change{.op = opNumbered(step.changed_ops(at))});
    for (size_t bit = 0; bit < kChangeFlags.size(); ++bit)
      change.*kChangeFlags[bit] = (step.change_flags(at) >> bit & 1U) != 0;
  }
  for (int at = 0; at + 2 < step.crossings_size(); at += 3) {
    expect(step.crossings(at) < made.changes.size(), "a change is incomplete");
    made.changes[step.crossings(at)].crossed = opNumbered(step.crossings(at + 1));
    made.changes[step.crossings(at)].isNowFirst = step.crossings(at + 2) != 0;
  }
  for (int at = 0; at + 1 < step.derivations_size(); at += 2)
    made.derivations.push_back(
        {opNumbered(step.derivations(at)), opNumbered(step.derivations(at + 1))});
  return made;
}

std::vector<Problem> RecordReader::problems(const List<format::Problem>& problems) const {
  std::vector<Problem> made;
  for (const format::Problem& problem : problems) {
    expect(problem.severity() <= static_cast<uint32_t>(Problem::Severity::Note),
           "a problem has no known severity");
    made.push_back({static_cast<Problem::Severity>(problem.severity()),
                    printableLines(problem.message()), position(problem.position()),
                    opNumbered(problem.op())});
  }
  return made;
}

} // namespace passwalk::formats
