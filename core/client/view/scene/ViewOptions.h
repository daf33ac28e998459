// The user's choices about what is drawn, and how.
#pragma once

#include "core/client/view/layout/Layout.h"
#include "core/client/view/scene/Subject.h"
#include "core/common/sharding/Cost.h"

#include <absl/container/flat_hash_map.h>

namespace passwalk {

/// Identifies a box that can fold. A box has the same key from step to step.
enum class BoxKey : uint64_t {};

/// An op, or one of its block arguments.
struct OpOrArgument {
  OpId op = kNoOp;
  /// This may name one of the op's values. Unless that is a block argument, the whole op is meant.
  Text value{};

  friend bool operator==(const OpOrArgument&, const OpOrArgument&) = default;
};

/// An op or argument on both sides of a step, which may replace the op with another.
struct TrackedOp {
  PerSide<OpId> op{kNoOp, kNoOp};
  Text value{};

  /// Returns its op on that side of the subject, or `kNoOp` if that side lacks it.
  OpId in(const Subject& subject, Side side) const;
  friend bool operator==(const TrackedOp&, const TrackedOp&) = default;
};

enum class Flow : uint8_t { Upstream, Downstream };
enum class Colouring : uint8_t { Dialect, Device, Replica, Sharding, Error };

/// How far rounding has moved the value of each op, as a share of its size.
using ErrorsOfOps = absl::flat_hash_map<OpId, double>;

/// All that an op or argument depends on, or all that depends on it.
struct Highlight {
  TrackedOp root;
  Flow flow{};

  friend bool operator==(const Highlight&, const Highlight&) = default;
};

/// A graph with more ops than this is not drawn in full unless that is asked for.
constexpr size_t kLargeGraphOps = 400;

struct ViewOptions {
  /// Every op gets a box of its own: nothing is folded, framed, grouped or left out.
  bool expandAll = false;
  /// A large graph shows only a step's changes and what lies within `radius` edges of them, unless
  /// the whole graph is asked for.
  bool wholeGraph = false;
  size_t mostOpsDrawnWhole = kLargeGraphOps;
  uint32_t radius = 2;
  /// The boxes that the user folded (true) or opened (false).
  absl::flat_hash_map<BoxKey, bool> folds;
  /// This op must be drawn, whatever else is.
  OpId revealed = kNoOp;
  /// These ops are lit and always drawn, with the edges between them. The rest is dimmed.
  std::vector<OpId> lit;
  /// These arguments of the lit ops are lit too.
  std::vector<ValueRef> litValues;
  /// The collectives to mark, which must be those of the step that is drawn.
  std::shared_ptr<const sharding::CostReport> cost;
  layout::Options layout;
  /// Only what lies within `radius` edges of this is drawn; or, if anything is highlighted or lit,
  /// only that.
  std::optional<TrackedOp> isolated;
  /// These are drawn at every step.
  std::vector<TrackedOp> pins;
  /// Only this hunk is drawn, with a little context, if it is one of the subject's.
  HunkRef hunk;
  /// Both sides are drawn as one graph, in which what only the first has is a ghost. An op then
  /// lies beside the one that it replaces, and not in its place.
  bool overlay = false;

  /// These three change how a scene is painted, and not where anything lies.
  std::optional<Highlight> highlight;
  Colouring colouring = Colouring::Dialect;
  std::shared_ptr<const ErrorsOfOps> errors;

  friend bool operator==(const ViewOptions&, const ViewOptions&) = default;
};

} // namespace passwalk
