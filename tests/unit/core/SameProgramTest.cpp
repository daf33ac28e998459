// Seeded properties of what counts as the same program.

#include "Walks.h"
#include "core/client/formats/foreign/ForeignReader.h"
#include "core/client/formats/foreign/Tokens.h"
#include "core/common/diff/Matching.h"
#include "core/common/diff/OpDiff.h"

#include <absl/strings/str_replace.h>

#include <map>
#include <random>

namespace passwalk {
namespace {

// Every token of these two means something, and every name that may be changed has a `_` in front.
// No two ops are alike, so no change of one token gives the same graph in another order.
constexpr std::string_view kParsed = R"mlir(
#_lanes = #gpux.lanes<[32, 4]>
#_layout = #gpux.layout<{parent = #_lanes, width = 2}>
!_tile = !gpux.tile<16xf16, #_layout>
#_scope = distinct[0]<"scope">
#_shift = affine_map<(d0) -> (d0 + 3)>
func.func @main(%_m: memref<4xf32>, %_n: index, %_x: f32, %_flag: i1) -> (f32, tensor<2xi32>) {
  %_w = arith.constant dense_resource<_weights> : tensor<2xi32>
  %_half = arith.constant 0.5 : f32
  %_at = affine.apply #_shift(%_n)
  %_old = memref.load %_m[%_at] : memref<4xf32>
  %_sum = arith.subf %_old, %_half fastmath<nnan> : f32
  memref.store %_sum, %_m[%_n] {group = #_scope} : memref<4xf32>
  %_t = "gpux.make"(%_x) <{kind = "wide"}> ({
  ^_entry(%_i: i32, %_j: i64):
    "gpux.use"(%_i, %_j) {group = #_scope, other = distinct[1]<"scope">} : (i32, i64) -> ()
  }, {}) {table = [dense_resource<_table> : tensor<1xi32>, 7]} : (f32) -> !_tile
  cf.cond_br %_flag, ^_left, ^_right(%_sum : f32)
^_left:
  "gpux.keep"(%_t) : (!_tile) -> ()
  cf.br ^_right(%_x : f32)
^_right(%_r: f32):
  return %_r, %_w : f32, tensor<2xi32>
}
{-# dialect_resources: {builtin: {_weights: "0x040000000100000002000000", _table: "0x0400000009000000"}} #-}
)mlir";

constexpr std::string_view kViewOnly = R"mlir(
#_lanes = #gpux.lanes<[32, 4]>
#_layout = #gpux.layout<{parent = #_lanes, width = 2}>
!_tile = !gpux.tile<16 x f16, #_layout>
gpux.func public @copy(%_src: !gpux.ptr<f16> {align = 16} loc(#_here), %_n: i32) -> i32 {
  %_w = gpux.literal dense_resource<_weights> : tensor<2xi32> loc(#_here)
  %_v:2 = gpux.read volatile %_src[%_n] {cache = "none", scope = distinct[0]<>} : !_tile, i1
  %_s = gpux.loop %_i = %_n until %_i carry(%_a = %_v#0) {
    %_p = gpux.pack {first = %_a, second = %_w} : {i32, f32}
    gpux.next %_p {scope = distinct[0]<>, other = distinct[1]<>}
  } unroll 4
  gpux.launch @kernel
  gpux.branch %_v#1, ^_left, ^_right(%_s : !_tile)
^_left:
  gpux.return %_n : i32
^_right(%_r: !_tile):
  gpux.trap %_r, "unreachable"
}
#_here = loc("copy.py":3:1)
{-# dialect_resources: {builtin: {_weights: "0x040000000100000002000000"}} #-}
)mlir";

using Random = std::mt19937;

std::optional<Branch> parsedWalk(std::string text) {
  const auto input = sharedEngine().load(
      std::make_shared<const Source>(Source{"test.mlir", std::move(text)}), Task());
  return input.ok() ? std::optional(Branch(*input)) : std::nullopt;
}

Snapshot parsedOps(std::string_view text) { return walkOfText(std::string(text), "").after(0); }

Snapshot sketchedOps(std::string_view text) {
  return formats::readForeign({"test.mlir", std::string(text)}).value();
}

bool differ(const Snapshot& one, const Snapshot& other) {
  return !changesBetween(one, alignedWith(one, other)).empty();
}

/// The text once for each token but brackets and what `keeps`, with another of its kind there.
std::vector<std::string> mutantsOf(std::string_view text, Random& random,
                                   absl::FunctionRef<bool(const formats::Token&)> keeps) {
  using Kind = formats::Token::Kind;
  const std::vector<formats::Token> tokens = formats::looseTokensOf(text);
  std::map<Kind, std::vector<std::string_view>> byKind{{Kind::Symbol, {"@other"}}};
  const auto isBracket = [](const formats::Token& token) {
    return token.kind == Kind::Punctuation && token.text.find_first_of("()[]{}") == 0;
  };
  for (const formats::Token& token : tokens)
    if (!isBracket(token))
      byKind[token.kind].push_back(token.text);
  std::vector<std::string> mutants;
  for (const formats::Token& token : tokens) {
    if (isBracket(token) || keeps(token))
      continue;
    std::string_view other = token.text;
    while (other == token.text)
      other = byKind[token.kind][random() % byKind[token.kind].size()];
    mutants.push_back(
        std::string(text).replace(token.text.data() - text.data(), token.text.size(), other));
  }
  mutants.push_back(absl::StrReplaceAll(std::string(text), {{"02000000\"", "03000000\""}}));
  return mutants;
}

/// With other names for values, blocks, aliases and resources, and other numbers for `distinct`.
std::string renamed(std::string_view text, Random& random) {
  const std::string prefix = cat('n', random() % 1000);
  const auto with = [&](std::string_view mark) {
    return std::pair(cat(mark, '_'), cat(mark, prefix));
  };
  return absl::StrReplaceAll(
      std::string(text),
      std::vector{with("%"), with("^"), with("#"), with("!"), with("<"), with("{"), with(" "),
                  std::pair(cat("distinct[0"), cat("distinct[", 2 + random() % 50)),
                  std::pair(cat("distinct[1"), cat("distinct[0"))});
}

TEST_CASE("a change to one token is seen exactly if MLIR prints the module otherwise") {
  Random random(1);
  const auto printOf = [](const Branch& walk) {
    return sharedEngine().print(walk.recipe(0), ValueNaming::Mlir, Task()).value().text;
  };
  const Branch original = walkOfText(std::string(kParsed), "");
  const std::string print = printOf(original);
  size_t validCount = 0;
  for (const std::string& mutant : mutantsOf(kParsed, random, [](const formats::Token& token) {
         return token.kind == formats::Token::Kind::Punctuation;
       }))
    if (const std::optional<Branch> walk = parsedWalk(mutant)) {
      INFO(mutant);
      CHECK(differ(original.after(0), walk->after(0)) == (printOf(*walk) != print));
      ++validCount;
    }
  CHECK(validCount > 25);
}

TEST_CASE("a change to one token of a view-only file is seen") {
  const Snapshot original = sketchedOps(kViewOnly);
  for (const uint32_t seed : {1, 2, 3}) {
    Random random(seed);
    // Locations mean nothing, nor does another number for a `distinct` that is used once.
    const auto isIdle = [](const formats::Token& token) {
      return token.line == 19 || token.is("#_here") ||
             std::string_view(token.text.begin(), 2) == "1]";
    };
    for (const std::string& mutant : mutantsOf(kViewOnly, random, isIdle)) {
      INFO(mutant);
      CHECK(differ(original, sketchedOps(mutant)));
    }
  }
}

TEST_CASE("no renaming is seen, and no alias that is written out") {
  Random random(1);
  for (const auto& [text, read] : {std::pair(kParsed, &parsedOps), std::pair(kParsed, &sketchedOps),
                                   std::pair(kViewOnly, &sketchedOps)}) {
    const Snapshot original = read(text);
    const std::string inlined =
        absl::StrReplaceAll(std::string(text), {{"= #_lanes", "= #gpux.lanes<[32, 4]>"},
                                                {", #_layout>", ", #_layout>  // a comment"}});
    for (const std::string& other : {renamed(text, random), inlined, renamed(inlined, random)}) {
      INFO(other);
      CHECK_FALSE(differ(original, read(other)));
    }
  }
}

/// An op of a block that works on buffers.
struct RandomOp {
  static constexpr int kAnyBuffer = -1;
  std::string text;
  /// The two arguments are buffer 0, since they may overlap.
  std::optional<int> buffer{};
  bool isWrite = false;

  bool conflictsWith(const RandomOp& other) const {
    return buffer && other.buffer && (isWrite || other.isWrite) &&
           (buffer == other.buffer || buffer == kAnyBuffer || other.buffer == kAnyBuffer);
  }
};

RandomOp randomStatement(Random& random, size_t number) {
  constexpr std::array<std::pair<std::string_view, int>, 6> kBuffers{
      {{"%a", 0}, {"%b", 0}, {"%one", 1}, {"%view", 1}, {"%two", 2}, {"%three", 3}}};
  const auto [name, buffer] = kBuffers[random() % kBuffers.size()];
  const std::string tag = cat(" {n = ", number, "} ");
  const std::string store = cat("memref.store %x, ", name, "[]", tag, ": memref<f32>");
  const std::string result = cat("%r", number, " = ");
  const std::array<RandomOp, 8> choices{
      {{store, buffer, true},
       {cat("scf.if %flag { ", store, " }"), buffer, true},
       {cat("linalg.fill", tag, "ins(%x : f32) outs(", name, " : memref<f32>)"), buffer, true},
       {cat(result, "memref.load ", name, "[]", tag, ": memref<f32>"), buffer},
       {cat(result, "func.call @reads(%a)", tag, ": (memref<f32>) -> f32"), RandomOp::kAnyBuffer},
       {cat(result, "func.call @pure(%x)", tag, ": (f32) -> f32")},
       {cat(result, "arith.negf %x", tag, ": f32")},
       {cat("\"any.op\"()", tag, ": () -> ()"), RandomOp::kAnyBuffer, true}}};
  return choices[random() % choices.size()];
}

std::string moduleOf(std::span<const RandomOp> statements, std::span<const size_t> order) {
  std::string text = R"mlir(
func.func @pure(%x: f32) -> f32 {
  %scratch = memref.alloca() : memref<f32>
  memref.store %x, %scratch[] : memref<f32>
  return %x : f32
}
func.func @reads(%m: memref<f32>) -> f32 {
  %x = memref.load %m[] : memref<f32>
  return %x : f32
}
func.func @main(%a: memref<f32>, %b: memref<f32>, %x: f32, %flag: i1) {
  %one = memref.alloc() : memref<f32>
  %two = memref.alloc() : memref<f32>
  %three = memref.alloc() : memref<f32>
  %view = memref.cast %one : memref<f32> to memref<f32>
)mlir";
  for (const size_t index : order)
    text += statements[index].text + '\n';
  return text + "return\n}";
}

TEST_CASE("another order is a difference exactly if two ops in conflict have changed place") {
  constexpr size_t kCount = 7;
  size_t sameCount = 0;
  for (uint32_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    std::vector<RandomOp> statements;
    std::vector<size_t> order;
    for (size_t number = 0; number < kCount; ++number) {
      statements.push_back(randomStatement(random, number));
      order.push_back(number);
    }
    const Snapshot original = parsedOps(moduleOf(statements, order));
    std::swap(order[random() % 3], order[3 + random() % (kCount - 3)]);
    bool hasConflict = false;
    for (size_t later = 0; later < kCount; ++later)
      for (size_t earlier = 0; earlier < later; ++earlier)
        hasConflict |= order[earlier] > order[later] &&
                       statements[order[earlier]].conflictsWith(statements[order[later]]);
    const std::string reordered = moduleOf(statements, order);
    INFO(reordered);
    CHECK(differ(original, parsedOps(reordered)) == hasConflict);
    sameCount += !hasConflict;
  }
  CHECK(sameCount > 10);
}

} // namespace
} // namespace passwalk
