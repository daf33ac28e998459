#pragma once

#include "core/engine/Evaluation.h"
#include "ui/Frame.h"

namespace passwalk::ui {

/// How the elements of a tensor are spread, and where its grid begins, ends and has its zero point.
void drawHistogram(const Frame& frame, const Distribution& distribution);

} // namespace passwalk::ui
