#pragma once

#include "core/client/view/scene/Scene.h"

/// The text of boxes, and the room that it takes. Graph text is monospaced, so sizes follow from
/// character counts and are the same in the window and in every export.
namespace passwalk {

namespace metrics {
constexpr double kTitleSize = 13;
constexpr double kDetailSize = 11;
constexpr double kStubSize = 9;
/// The width of a character, as a share of the font size.
constexpr double kAdvance = 0.6;
/// How far the baseline lies below the middle of a line, as a share of the font size.
constexpr double kBaseline = 0.36;
constexpr double kDash = 4;
constexpr double kLineHeight = 15;
constexpr double kPaddingX = 10;
constexpr double kPaddingY = 5;
/// The frame of a wrapping island, and the band at its top that holds the word "island".
constexpr double kFrame = 4;
constexpr double kFrameBand = 14;
constexpr double kHeader = 30;
constexpr double kRepeatsSize = 14;
} // namespace metrics

/// These are the columns that a title and a smaller line may take.
constexpr size_t kLongestTitle = 40;
constexpr size_t kLongestDetail = 36;

double textWidth(std::string_view text, double size);

std::string stubLabel(Text valueName);
float stubLabelWidth(Text valueName);

Caption captionOfArgument(const Snapshot& snapshot, ValueRef argument);
/// Returns the caption of any node but an argument, with the rows that the node has so far.
/// `heldOps` is shown if the node is folded, and is 0 if they have not been counted.
Caption captionOf(const SceneNode& node, Side side, const Snapshot& snapshot, uint32_t heldOps);

/// Returns "×32", or an empty string for a box that is no repeat.
std::string repeatsLabel(const Caption& caption);
/// Returns the room that this label takes beside the title.
double widthOfRepeats(const Caption& caption);
/// Returns whether the node has its title and its smaller lines side by side, in a header.
bool hasHeader(const SceneNode& node);
/// Returns what follows the title in a header.
std::string restOfHeader(const Caption& caption);

/// Returns the size that a node needs for its captions on both sides. For an open box, this is the
/// size of its header.
layout::Node measure(const SceneNode& node);

} // namespace passwalk
