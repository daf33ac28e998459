#include "core/client/view/scene/Hues.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <numeric>

namespace passwalk {
namespace {

struct KnownDialect {
  enum Level : uint8_t {
    /// Whole models are written in it.
    Model,
    /// It serves beside a dialect of models, and does not compete with that.
    Companion,
    Other,
  };

  std::string_view name;
  Hue hue;
  Level level = Other;
};

/// Dialects that meet in a lowering prefer different hues. If two on the screen prefer the same,
/// the earlier one here gets it.
constexpr auto kKnownDialects = std::to_array<KnownDialect>({
    {"func", kSlate, KnownDialect::Companion},
    {"builtin", kSlate, KnownDialect::Companion},
    {"tf_executor", kSilver, KnownDialect::Companion},
    {"tf", kIndigo, KnownDialect::Model},
    {"tf_device", kOrchid, KnownDialect::Companion},
    {"stablehlo", kRose, KnownDialect::Model},
    {"tosa", kRose, KnownDialect::Model},
    {"mhlo", kTeal, KnownDialect::Model},
    {"hlo", kRose, KnownDialect::Model},
    {"tfl", kTeal, KnownDialect::Model},
    {"torch", kRose, KnownDialect::Model},
    {"onnx", kRose, KnownDialect::Model},
    {"chlo", kPlum, KnownDialect::Companion},
    {"sdy", kOlive, KnownDialect::Companion},
    {"quantfork", kOlive, KnownDialect::Companion},
    {"quant", kOlive, KnownDialect::Companion},
    {"tf_saved_model", kPlum, KnownDialect::Companion},
    {"linalg", kIndigo},
    {"tensor", kTan},
    {"arith", kViolet},
    {"scf", kTeal},
    {"memref", kOrchid},
    {"vector", kRose},
    {"affine", kOlive},
    {"bufferization", kSilver},
    {"math", kPlum},
    {"llvm", kIndigo},
    {"cf", kTan},
    {"ub", kSilver},
    {"fir", kRose},
    {"hlfir", kOlive},
    {"tt", kRose},
    {"ttg", kOlive},
    {"gpu", kPlum},
});

constexpr std::array kHueOfRole{kSlate, kTan, kViolet, kRose, kTeal, kOrchid, kIndigo};

size_t rankOfDialect(std::string_view dialect) {
  return std::ranges::find(kKnownDialects, dialect, &KnownDialect::name) - kKnownDialects.begin();
}

KnownDialect::Level levelOfDialect(size_t rank) {
  return rank < kKnownDialects.size() ? kKnownDialects[rank].level : KnownDialect::Other;
}

/// Hands out each hue once, for as long as there are any. Slate is for all that computes nothing.
class FreeHues {
public:
  bool take(Hue hue) {
    const bool isFree = hue == kSlate || !isTaken_[hue];
    isTaken_[hue] = true;
    return isFree;
  }

  Hue takeNextTo(Hue wanted) {
    for (size_t distance = 1; distance < kHueCount; ++distance)
      if (const auto hue = static_cast<Hue>((wanted + distance) % kHueCount);
          hue != kSlate && take(hue))
        return hue;
    return wanted;
  }

private:
  std::bitset<kHueCount> isTaken_;
};

} // namespace

Hue preferredHue(std::string_view dialect) {
  if (const size_t rank = rankOfDialect(dialect); rank < kKnownDialects.size())
    return kKnownDialects[rank].hue;
  return static_cast<Hue>(1 + std::accumulate(dialect.begin(), dialect.end(), size_t{0}) %
                                  (kHueCount - 1));
}

void chooseHues(std::span<SceneNode> nodes, const Subject& subject) {
  struct Use {
    Hue hue = kSlate;
    bool computes = false;
  };
  // The dialects are sorted by their rank, and then by name.
  std::map<std::pair<size_t, std::string_view>, Use> dialects;
  absl::flat_hash_map<Text, Use*> useOfName;
  std::vector<std::pair<Caption*, const Use*>> captions;
  std::vector<std::pair<Row*, const Use*>> lines;
  const auto useOf = [&](const Op& op) -> Use& {
    Use*& use = useOfName[op.name];
    if (!use)
      use = &dialects[{rankOfDialect(op.dialect()), op.dialect()}];
    return *use;
  };
  for (SceneNode& node : nodes)
    for (const Side side : kBothSides) {
      const Snapshot& snapshot = subject.snapshots[side];
      Caption& caption = node.captions[side];
      if (node.frame != kNoOp)
        dialects[{rankOfDialect("tf_executor"), "tf_executor"}];
      for (Row& row : caption.rows)
        if (node.isListed && row.op != kNoOp)
          lines.emplace_back(&row, &useOf(snapshot.op(row.op)));
      if (caption.mainOp == kNoOp)
        continue;
      Use& use = useOf(snapshot.op(caption.mainOp));
      use.computes |= caption.role != model::Role::Plumbing;
      captions.emplace_back(&caption, &use);
    }

  const Use* sole = nullptr;
  size_t competitors = 0;
  for (const auto& [key, use] : dialects)
    if (use.computes && levelOfDialect(key.first) != KnownDialect::Companion) {
      sole = levelOfDialect(key.first) == KnownDialect::Model ? &use : nullptr;
      ++competitors;
    }
  if (competitors != 1 || !lines.empty())
    sole = nullptr;

  // All get what they prefer if they can, before any takes what is left.
  FreeHues free;
  std::vector<Hue*> displaced;
  for (auto& [key, use] : dialects) {
    use.hue = preferredHue(key.second);
    if (&use != sole && !free.take(use.hue))
      displaced.push_back(&use.hue);
  }
  std::array hueOfRole = kHueOfRole;
  for (Hue& hue : hueOfRole)
    if (sole && !free.take(hue))
      displaced.push_back(&hue);
  for (Hue* hue : displaced)
    *hue = free.takeNextTo(*hue);

  for (const auto& [row, use] : lines)
    row->hue = use->hue;
  for (const auto& [caption, use] : captions) {
    caption->isHueOfRole = use == sole;
    caption->hue = use == sole ? hueOfRole[static_cast<size_t>(caption->role)] : use->hue;
  }
}

std::string_view labelOf(model::Role role) {
  return std::array{"plumbing",  "layout",     "arithmetic",  "activation",
                    "reduction", "collective", "conv, matmul"}[static_cast<size_t>(role)];
}

} // namespace passwalk
