#pragma once

#include "core/graph/History.h"

/// Running what a file names: the passes of a saved walk or of a lesson.
namespace passwalk {

/// Whether `pipeline` names a pass or an option that reads or writes files, or starts programs.
/// The words count anywhere in it, since some passes take pipelines as options.
bool reachesOutside(std::string_view pipeline);

/// Whether a new run of a pass made the same ops, in the same steps, as its record has. The words
/// of the reasons do not count.
bool takesSameSteps(const PassRun& recorded, const PassReport& report, Revisions revisions);

} // namespace passwalk
