#pragma once

#include "core/client/view/scene/Outline.h"

namespace passwalk {

/// Completes the captions with all that depends on more than one node: what closed boxes hide, the
/// text of rows, names that are shortened among their siblings, and colours. It is the last stage
/// before the nodes are measured.
void finishCaptions(Outline& outline, const Subject& subject, const ViewOptions& options);

} // namespace passwalk
