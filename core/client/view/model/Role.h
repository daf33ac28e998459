#pragma once

#include "core/common/history/Op.h"

namespace passwalk::model {

/// What an op does for a model, in any dialect. The later a role stands here, the more an op of it
/// says about the block that it is in.
enum class Role : uint8_t {
  /// The op computes nothing: it names, wraps, returns or allocates values.
  Plumbing,
  /// The op moves or converts elements.
  Layout,
  Arithmetic,
  Activation,
  /// The op reduces, pools, normalizes or gathers.
  Reduction,
  Collective,
  /// The op is a convolution, a matrix product or attention.
  Contraction,
};

/// Returns the role that an op's name suggests. It decides only how ops are grouped, named and
/// coloured, so a name that is not known may safely count as arithmetic.
Role roleOf(const Op& op);
/// Takes the name of an op without its dialect, or that of a function.
Role roleOfName(std::string_view name);

/// Returns "Conv2D" for `tf.Conv2D`.
std::string_view shortName(const Op& op);

} // namespace passwalk::model
