// Says where in a model the changes of a pass lie.
#pragma once

#include "core/client/view/scene/Subject.h"

namespace passwalk {

/// A function, scope or block that holds changes, or several that are alike.
struct ChangedPart {
  std::string name;
  size_t copies = 1;
  size_t changedOps = 0;
  /// One of the ops that changed there.
  OpId example = kNoOp;

  /// Returns "conv4_block ×5", or just the name for a single part.
  std::string title() const;
};

/// Returns the parts of the outermost level at which the changes spread out, those with most
/// changes first. It returns none if the model has no parts that would narrow the changes down.
std::vector<ChangedPart> partsChangedIn(const Subject& subject);

} // namespace passwalk
