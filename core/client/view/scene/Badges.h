// The small labels on a box that say how often it repeats, and what changed inside it.
#pragma once

#include "core/client/view/scene/Canvas.h"

namespace passwalk {

/// Returns the node's own status, or else that of the changes which it hides: theirs if they are
/// all additions or all removals, and otherwise `Changed`.
Status statusShownBy(const SceneNode& node);

/// Returns "+3 −2 ~1", without the counts that are 0.
std::string textOf(const ChangeCounts& counts);

/// Draws the counts along the bottom of `box`, where no title is near. They grow as the picture
/// shrinks, to stay legible.
void drawChangeCounts(Canvas& canvas, const Theme& theme, const ChangeCounts& counts,
                      const Rect& box, double scale);

/// Draws "×32" after a title that ends at `end`, if the caption is of a repeat.
void drawRepeats(Canvas& canvas, const Theme& theme, const Caption& caption, Point end, Color tint);

} // namespace passwalk
