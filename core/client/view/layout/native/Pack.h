#pragma once

#include "core/client/view/layout/Geometry.h"

#include <span>
#include <vector>

namespace passwalk::layout::native {

/// Arranges rectangles of the given sizes as a page, and returns the corner of each. The largest
/// comes first, and the others keep their order. With `keepsFirstClear`, the first comes first
/// instead, and nothing stands above or below it.
std::vector<Point> pack(std::span<const Rect> sizes, bool keepsFirstClear);

} // namespace passwalk::layout::native
