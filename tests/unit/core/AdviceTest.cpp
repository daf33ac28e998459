#include "core/client/commands/Advice.h"

#include "Walks.h"

namespace passwalk {
namespace {

/// Returns the kind of the IR and its first `count` suggestions.
std::string adviceText(const Branch& branch, size_t count) {
  const Advice advice = adviceOn(branch.after(branch.lastStep()));
  REQUIRE(advice.suggestions.size() >= count);
  std::string words(advice.kind);
  for (const Advice::Suggestion& each : std::span(advice.suggestions).first(count))
    words += cat(", ", each.pass);
  return words;
}

TEST_CASE("advice suits the level of the IR") {
  CHECK(adviceText(walkOf("tour.mlir", ""), 3) ==
        "A TensorFlow graph, fold, wrap-islands, clone-replicas");
  CHECK(adviceText(walkOf("tour.mlir", "wrap-islands"), 2) ==
        "A TensorFlow graph, fold, tf-executor-island-coarsening");
  CHECK(adviceText(walkOf("upstream-lowering.mlir", ""), 1) ==
        "A TOSA network, tosa-to-linalg-pipeline");
  CHECK(adviceText(walkOfText(R"(llvm.func @f(%n: i32) {
          %slot = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
          llvm.return
        })",
                              ""),
                   3) == "LLVM functions, mem2reg, canonicalize, cse");
  CHECK(adviceText(walkOfText(R"mlir(module @jit_step {
          func.func @main(%x: tensor<f32>) -> tensor<f32> {
            %0 = stablehlo.negate %x : tensor<f32> loc("jit(step)/transpose(jvp(f))/neg")
            return %0 : tensor<f32>
          }
        })mlir",
                              ""),
                   1) == "A JAX training step, canonicalize");
}

TEST_CASE("a pass concerns the dialect that it starts from") {
  const Advice advice{.dialects = {"func", "scf"}};
  CHECK(advice.concerns("convert-scf-to-cf"));
  CHECK(advice.concerns("scf-for-to-while"));
  CHECK(!advice.concerns("convert-vector-to-scf"));
  CHECK(!advice.concerns("convert-func-to-spirv"));
}

} // namespace
} // namespace passwalk
