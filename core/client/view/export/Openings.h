// A web page cannot lay a graph out. So that its closed boxes open all the same, it gets a further
// picture for each of them.
#pragma once

#include "core/client/view/scene/Theme.h"

namespace passwalk {

/// Returns the SVG of a scene, and after it those of the scenes that a click on a closed box leads
/// to, the outermost first. Their boxes name each other by their positions in this list. The larger
/// the IR is, the fewer there are.
absl::StatusOr<std::vector<std::string>>
svgsWithOpenings(const Scene& scene, const ViewOptions& options, const Theme& theme,
                 std::string_view reason, const Task& task);

} // namespace passwalk
