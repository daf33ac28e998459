// Checks the loop finder and the order of effects on seeded random inputs, against what their
// definitions say.

#include "core/client/view/model/Loops.h"
#include "core/client/view/scene/Dependences.h"

#include <doctest/doctest.h>

#include <bitset>
#include <random>

namespace passwalk {
namespace {

/// Returns a module whose children are `ops`, each with its block.
Snapshot moduleOf(std::vector<std::pair<uint32_t, Op>> ops) {
  Revisions whole{.statesWholeInput = true};
  whole.addToInput(kRootOp, {.firstChild = OpId{1}},
                   {.blocks = std::vector<Block>(ops.back().first + 1), .digest = 1});
  for (uint32_t id = 1; id <= ops.size(); ++id)
    whole.addToInput(OpId{id}, {kRootOp, ops[id - 1].first, id < ops.size() ? OpId{id + 1} : kNoOp},
                     std::move(ops[id - 1].second));
  return Snapshot().revisedBy(std::move(whole));
}

model::ControlFlow flowOf(const std::vector<std::vector<uint32_t>>& successors) {
  std::vector<std::pair<uint32_t, Op>> terminators;
  terminators.reserve(successors.size());
  for (const std::vector<uint32_t>& targets : successors)
    terminators.emplace_back(terminators.size(), Op{.successors = targets});
  return model::controlFlowOf(moduleOf(std::move(terminators)), kRootOp);
}

TEST_CASE("nested loops keep their blocks together, with the exit after them") {
  const model::ControlFlow flow = flowOf({{2}, {}, {1, 3}, {4, 5}, {3}, {2}, {1}});
  CHECK(flow.order == std::vector<uint32_t>{0, 2, 3, 4, 5, 1, 6});
  REQUIRE(flow.loops.size() == 2);
  CHECK(flow.loops[0].header == 2);
  CHECK(flow.loops[1].header == 3);
  CHECK(flow.loops[1].parent == 0);
  constexpr uint32_t kNone = model::kNoLoop;
  CHECK(flow.loopOfBlock == std::vector<uint32_t>{kNone, kNone, 0, 1, 1, 0, kNone});
  CHECK(flow.isBackEdge(5, 2));
  CHECK_FALSE(flow.isBackEdge(0, 2));
}

TEST_CASE("back edges break every cycle, also where a loop has several entries") {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    constexpr uint32_t kBlocks = 12;
    std::vector<std::vector<uint32_t>> successors(kBlocks);
    for (std::vector<uint32_t>& targets : successors)
      for (uint32_t count = random() % 4; count > 0; --count)
        targets.push_back(random() % kBlocks);
    const model::ControlFlow flow = flowOf(successors);
    std::vector<std::bitset<kBlocks>> reaches(kBlocks);
    std::vector<std::bitset<kBlocks>> reachesForwards(kBlocks);
    for (uint32_t sweep = 0; sweep < kBlocks; ++sweep)
      for (uint32_t from = 0; from < kBlocks; ++from)
        for (const uint32_t to : successors[from]) {
          (reaches[from] |= reaches[to]).set(to);
          if (!flow.isBackEdge(from, to))
            (reachesForwards[from] |= reachesForwards[to]).set(to);
        }
    for (uint32_t block = 0; block < kBlocks; ++block) {
      REQUIRE(flow.order[flow.rankOfBlock[block]] == block);
      REQUIRE_FALSE(reachesForwards[block][block]);
      REQUIRE(reaches[block][block] == (flow.loopOfBlock[block] != model::kNoLoop));
    }
  }
}

TEST_CASE("dependences order exactly the conflicting ops, and none follows from others") {
  constexpr uint32_t kOps = 200;
  const std::array names{Text(), Text("a"), Text("b"), Text("c"), Text("d")};
  const auto conflict = [](const Effect& one, const Effect& other) {
    const auto overlap = [](Text left, Text right) {
      return left.empty() || right.empty() || left == right;
    };
    return (one.kind == Effect::Kind::Write || other.kind == Effect::Kind::Write) &&
           overlap(one.resource, other.resource) && overlap(one.part, other.part);
  };
  std::mt19937 random(2);
  for (int round = 0; round < 10; ++round) {
    std::vector<std::pair<uint32_t, Op>> records;
    std::vector<OpId> ops;
    for (uint32_t index = 0; index < kOps; ++index) {
      Effect effect{.kind = random() % 3 == 0 ? Effect::Kind::Write : Effect::Kind::Read};
      if (random() % 20 != 0) {
        effect.resource = names[1 + random() % 4];
        effect.part = names[random() % 5];
      }
      std::vector<ValueRef> operands;
      if (index > 0 && random() % 2 == 0)
        operands.push_back({ops[random() % index], 0});
      records.emplace_back(0, Op{.operands = Operands(operands), .digest = 1, .effects = {effect}});
      ops.push_back(OpId{index + 1});
    }
    const Snapshot snapshot = moduleOf(std::move(records));
    Accesses accesses(snapshot);
    const std::vector<Dependence> found = dependencesAmong(snapshot, ops, accesses);

    std::vector<std::bitset<kOps>> follows(kOps);
    for (uint32_t to = 0; to < kOps; ++to) {
      const Op& op = snapshot.op(ops[to]);
      std::bitset<kOps> direct;
      for (const ValueRef operand : op.operands)
        (follows[to] |= follows[indexOf(operand.owner) - 1]).set(indexOf(operand.owner) - 1);
      for (const Dependence& dependence : found)
        if (dependence.to == to) {
          follows[to] |= follows[dependence.from];
          direct.set(dependence.from);
        }
      REQUIRE((follows[to] & direct).none());
      follows[to] |= direct;
      for (uint32_t from = 0; from < to; ++from)
        if (conflict(snapshot.op(ops[from]).effects.front(), op.effects.front()))
          REQUIRE(follows[to][from]);
        else
          REQUIRE_FALSE(direct[from]);
    }
  }
}

} // namespace
} // namespace passwalk
