#include "core/client/view/model/Model.h"
#include "Scenes.h"
#include "core/client/view/model/Repetitions.h"
#include "core/client/view/model/ScopePath.h"
#include "core/client/view/scene/Outline.h"

#include <random>

namespace passwalk {
namespace {

using model::Group;

std::string joined(const model::ScopePath& path) {
  std::string text;
  for (const std::string_view scope : path)
    text += cat(text.empty() ? "" : " ", scope);
  return text;
}

/// A network without names: a stem, and `blocks` residual blocks of two layers with variables.
std::string residualNetwork(int blocks) {
  constexpr std::string_view kType = "tensor<4x4xf32>";
  std::string arguments = cat("%x: ", kType);
  std::string body;
  int next = 0;
  const auto apply = [&](std::string_view op, const std::string& one, const std::string& other) {
    body += cat("%v", next, " = \"tf.", op, "\"(", one, other.empty() ? "" : ", ", other, ") : (",
                kType, other.empty() ? "" : cat(", ", kType), ") -> ", kType, '\n');
    return cat("%v", next++);
  };
  const auto weight = [&] {
    constexpr std::string_view kVariable = "tensor<!tf_type.resource<tensor<4x4xf32>>>";
    arguments += cat(", %w", next, ": ", kVariable);
    body += cat("%v", next, " = \"tf.ReadVariableOp\"(%w", next, ") : (", kVariable, ") -> ", kType,
                '\n');
    return cat("%v", next++);
  };
  const auto layer = [&](const std::string& input) {
    const std::string product = apply("MatMul", input, weight());
    const std::string scale = apply("Rsqrt", weight(), "");
    return apply("Relu", apply("Mul", product, scale), "");
  };
  std::string last = apply("Tanh", "%x", "");
  for (int block = 0; block < blocks; ++block)
    last = apply("AddV2", layer(layer(last)), last);
  return cat("func.func @main(", arguments, ") -> ", kType, " {\n", body, "return ", last, " : ",
             kType, "\n}");
}

std::vector<OpId> allNamed(const Snapshot& snapshot, std::string_view name) {
  std::vector<OpId> ops = snapshot.preorder();
  std::erase_if(ops, [&](OpId id) { return snapshot.op(id).name != name; });
  return ops;
}

TEST_CASE("a name gives its scopes, with JAX's phase first") {
  const auto scopes = [](std::string_view name) { return joined(model::scopePathOf(name)); };
  CHECK(scopes("MatMul") == "");
  CHECK(scopes("net/dense/MatMul;other/Add") == "net dense");
  CHECK(scopes("jit(step)/mul") == "");
  CHECK(scopes("jit(step)/jvp(Net)/while/body/mlp/dot_general") == "forward Net mlp");
  CHECK(scopes("jit(step)/jvp(jit(take))") == "forward");
  CHECK(scopes("jit(f)/vmap(a/b)/mul") == "a/b");
  CHECK(scopes("jit(f)/transpose(jvp(Net))/jvp(Net)/checkpoint/rematted_computation/l_1/mlp/exp") ==
        "backward Net l_1 remat mlp");
}

TEST_CASE("the repetitions of a sequence are those that trying every period finds") {
  std::mt19937 random(17);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<uint64_t> tokens(random() % 40);
    std::ranges::generate(tokens, [&] { return random() % (2 + trial % 2); });
    std::vector<model::Repetition> expected;
    const uint32_t size = tokens.size();
    for (uint32_t period = 1; period <= size / 2; ++period)
      for (uint32_t start = 0, end = 0; start + period < size; start = end + 1) {
        for (end = start; end + period < size && tokens[end] == tokens[end + period];)
          ++end;
        if (end - start >= period && std::ranges::none_of(expected, [&](const auto& known) {
              return known.start == start && known.end() == end + period;
            }))
          expected.push_back({start, end + period - start, period});
      }
    CAPTURE(trial);
    CHECK((model::repetitionsIn(tokens) == expected));
  }
}

TEST_CASE("a network without names is a repeat of residual blocks, drawn once") {
  const Branch branch = walkOfText(residualNetwork(12), "");
  const Scene scene = sceneOf(branch, 0);
  const auto repeat = std::ranges::find(scene.nodes, 12U, &SceneNode::repeats);
  REQUIRE(repeat != scene.nodes.end());
  CHECK(repeat->group->name == "residual block");
  CHECK(std::ranges::count(scene.nodes, 11U, &SceneNode::repeats) == 1);
  CHECK(std::ranges::count(scene.nodes, SceneNode::Kind::Argument, &SceneNode::kind) == 1);
  const Group& first = *repeat->group->members.front().group;
  REQUIRE(first.members.size() == 3);
  CHECK(first.members.front().group->name == "MatMul + Relu");
}

TEST_CASE("any instance of a repeat opens, between the others") {
  const Branch branch = walkOfText(residualNetwork(12), "");
  const OpId product = allNamed(branch.after(0), "tf.MatMul")[2 * 5];
  const Scene scene = sceneOf(branch, 0, {.revealed = product});
  CHECK(scene.draws(product));
  std::vector<uint32_t> counts;
  for (const SceneNode& node : scene.nodes)
    if (node.group && node.group->isInstance())
      counts.push_back(node.isOpen ? 0 : node.repeats);
  CHECK(counts == std::vector<uint32_t>{5, 0, 6});
}

TEST_CASE("a weight and the ops that prepare it are a row until something touches them") {
  const Branch branch = walkOfText(residualNetwork(12), "");
  const OpId user = allNamed(branch.after(0), "tf.Mul").front();
  const OpId scale = allNamed(branch.after(0), "tf.Rsqrt").front();
  const Scene scene = sceneOf(branch, 0, {.revealed = user});
  const std::vector<Row>& rows = scene.find(user, Side::After)->captions.after.rows;
  REQUIRE(rows.size() == 1);
  CHECK(rows.front().op == scale);
  CHECK(scene.find(scale, Side::After) == scene.find(user, Side::After));

  const OpId read = branch.after(0).op(scale).operands[0].owner;
  const Scene touched = sceneOf(branch, 0, {.revealed = read});
  CHECK(touched.draws(read));
  CHECK(touched.draws(scale));
  CHECK(touched.find(user, Side::After)->captions.after.rows.empty());
}

TEST_CASE("among positional arguments, the batch and its labels are inputs and the rest weights") {
  std::string arguments;
  std::string body;
  std::string last = "%x";
  for (int layer = 0; layer < 8; ++layer) {
    arguments += cat("%w", layer, ": tensor<4x4xf32>, %b", layer, ": tensor<4xf32>, ");
    body +=
        cat("%p", layer, " = stablehlo.dot ", last, ", %w", layer,
            " : (!rows, tensor<4x4xf32>) -> !rows\n", "%c", layer,
            " = stablehlo.broadcast_in_dim %b", layer, ", dims = [1] : (tensor<4xf32>) -> !rows\n",
            "%s", layer, " = stablehlo.add %p", layer, ", %c", layer, " : !rows\n", "%t", layer,
            " = stablehlo.tanh %s", layer, " : !rows\n");
    last = cat("%t", layer);
  }
  const Branch branch =
      walkOfText(cat("!rows = tensor<9x4xf32>\nfunc.func @main(", arguments,
                     "%x: !rows, %y: !rows) -> !rows {\n", body, "%d = stablehlo.subtract ", last,
                     ", %y : !rows\nreturn %d : !rows\n}"),
                 "");
  const auto model = model::Model::of(branch.after(0));
  const OpId main = firstNamed(branch.after(0), "func.func");
  for (uint32_t index = 0; index < 18; ++index)
    CHECK(model->weights().isWeight({main, index}) == (index < 16));
  CHECK(std::ranges::count(sceneOf(branch, 0).nodes, 8U, &SceneNode::repeats) == 1);
}

TEST_CASE("the state of a recurrent loop keeps its box") {
  const Branch branch = walkOfText(R"(!t = tensor<4x4xf32>
    func.func @main(%a: !t, %b: !t, %c: !t, %d: !t, %e: !t, %f: !t) -> !t {
      %zero = stablehlo.constant dense<0.0> : !t
      %r:7 = stablehlo.while(%h = %zero, %1 = %a, %2 = %b, %3 = %c, %4 = %d, %5 = %e, %6 = %f)
          : !t, !t, !t, !t, !t, !t, !t
      cond {
        %true = stablehlo.constant dense<true> : tensor<i1>
        stablehlo.return %true : tensor<i1>
      } do {
        %next = stablehlo.dot %h, %1 : (!t, !t) -> !t
        stablehlo.return %next, %1, %2, %3, %4, %5, %6 : !t, !t, !t, !t, !t, !t, !t
      }
      return %r#0 : !t
    })",
                                   "");
  const Snapshot input = branch.after(0);
  const ValueRef state = input.op(firstNamed(input, "stablehlo.dot")).operands[0];
  CHECK(!model::Model::of(input)->weights().isPrepared(state));
}

TEST_CASE("a read that follows a write keeps its box") {
  const Branch branch = walkOfText(R"(!variable = tensor<!tf_type.resource<tensor<f32>>>
    func.func @main(%v: !variable, %x: tensor<f32>) -> tensor<f32> {
      %old = "tf.ReadVariableOp"(%v) : (!variable) -> tensor<f32>
      %sum = "tf.AddV2"(%old, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      "tf.AssignVariableOp"(%v, %sum) : (!variable, tensor<f32>) -> ()
      %new = "tf.ReadVariableOp"(%v) : (!variable) -> tensor<f32>
      %out = "tf.Mul"(%new, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      return %out : tensor<f32>
    })",
                                   "");
  const auto model = model::Model::of(branch.after(0));
  const std::vector<OpId> reads = allNamed(branch.after(0), "tf.ReadVariableOp");
  CHECK(model->weights().isPrepared(reads[0]));
  CHECK(!model->weights().isPrepared(reads[1]));
}

TEST_CASE("a callee is drawn in one of its calls, and a recursive one still ends") {
  const Branch branch = walkOfText(R"(
    func.func @main(%x: i32) -> i32 {
      %a = call @twice(%x) : (i32) -> i32
      %b = call @twice(%a) : (i32) -> i32
      %c = call @ping(%b) : (i32) -> i32
      return %c : i32
    }
    func.func private @twice(%y: i32) -> i32 {
      %sum = arith.addi %y, %y : i32
      return %sum : i32
    }
    func.func private @ping(%y: i32) -> i32 {
      %z = call @pong(%y) : (i32) -> i32
      return %z : i32
    }
    func.func private @pong(%y: i32) -> i32 {
      %z = call @ping(%y) : (i32) -> i32
      return %z : i32
    })",
                                   "");
  const Snapshot input = branch.after(0);
  const std::vector<OpId> calls = allNamed(input, "func.call");
  const OpId twice = allNamed(input, "func.func")[1];
  const auto hostOf = [&](const Scene& scene) {
    return scene.nodes[scene.find(twice, Side::After)->parent].op;
  };
  const Scene scene = sceneOf(branch, 0);
  CHECK(hostOf(scene) == calls[0]);
  CHECK(scene.find(calls[1], Side::After)->isFolded);
  for (const OpId id : input.preorder())
    CHECK(scene.draws(id));
  const BoxKey second = keyOf(SceneNode::Kind::Op, calls[1]);
  CHECK(hostOf(sceneOf(branch, 0, {.folds = {{second, false}}})) == calls[1]);
}

TEST_CASE("in a large graph an edge runs into an open call, to the op that uses it") {
  std::string text = "func.func private @inner(%v0: i32) -> i32 {\n";
  for (int op = 1; op <= 50; ++op)
    text += cat("%v", op, " = arith.", op == 1 ? "muli" : "addi", " %v", op - 1, ", %v", op - 1,
                " : i32\n");
  text += R"(return %v50 : i32
    }
    func.func @main(%x: i32) -> i32 {
      %y = arith.subi %x, %x : i32
      %z = call @inner(%y) : (i32) -> i32
      return %z : i32
    })";
  const Branch branch = walkOfText(text, "");
  const OpId user = firstNamed(branch.after(0), "arith.muli");
  const Scene scene = sceneOf(branch, 0, {.revealed = user});
  CHECK(std::ranges::count(scene.nodes, SceneNode::Kind::Argument, &SceneNode::kind) == 1);
  const auto edge = std::ranges::find(scene.edges, scene.nodeOfOp.after.at(user), &SceneEdge::to);
  REQUIRE(edge != scene.edges.end());
  CHECK(scene.nodes[edge->from].op == firstNamed(branch.after(0), "arith.subi"));
}

TEST_CASE("an op that a pass puts between a weight and its user joins their scope") {
  const Branch branch = walkOf("cnn.mlir", "quantize");
  const Scene scene = sceneOf(branch, branch.lastStep());
  size_t added = 0;
  for (const Change& change : branch.step(branch.lastStep()).changes)
    if (change.added) {
      ++added;
      CHECK(scene.nodes[scene.find(change.op, Side::After)->parent].group != nullptr);
    }
  CHECK(added == 2);
}

TEST_CASE("a step in a large model is framed by the block that it is in") {
  const Branch branch = walkOfText(residualNetwork(60), "wrap-islands");
  const OpId product = allNamed(branch.after(0), "tf.MatMul")[2 * 30];
  uint32_t step = branch.lastStep();
  while (step > 0 && branch.step(step).subject != product)
    --step;
  REQUIRE(step > 0);
  const Scene near = sceneOf(branch, step);
  REQUIRE(near.focusedOps);
  const SceneNode& frame = near.nodes[near.find(product, Side::After)->parent];
  REQUIRE(frame.group);
  CHECK(frame.group->name == "residual block #31");
  CHECK(sceneOf(branch, step, {.wholeGraph = true}).draws(product));
}

TEST_CASE("every graph's first picture is a page, in which every op has a place") {
  std::mt19937 random(3);
  for (int trial = 0; trial < 12; ++trial) {
    const size_t size = 100 + random() % 900;
    const size_t window = 1 + random() % (trial % 3 == 0 ? size : 6);
    std::string text = "func.func @main(%v0: i32) -> i32 {\n";
    for (size_t op = 1; op <= size; ++op)
      text +=
          cat("%v", op, " = arith.", random() % 2 ? "addi" : "muli", " %v",
              op - 1 - random() % std::min(op, window), ", %v",
              op - 1 - random() % std::min(op, window), " : i32",
              trial % 2 ? cat(" loc(\"s", random() % 70, "/t", random() % 3, "/op\")") : "", '\n');
    const Branch branch = walkOfText(cat(text, "return %v", size, " : i32\n}"), "");
    const Scene scene = sceneOf(branch, 0);
    CAPTURE(trial);
    const auto boxes = std::ranges::count(scene.nodes, false, &SceneNode::isOpen);
    CHECK(boxes >= 8);
    CHECK(boxes <= 120);
    CHECK(scene.nodeOfOp.after.size() == branch.after(0).opCount());
  }
}

} // namespace
} // namespace passwalk
