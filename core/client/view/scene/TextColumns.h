// Text in a monospaced font, where a Chinese, Japanese or Korean letter takes two columns. Such a
// wide letter comes from another font.
#pragma once

#include <absl/functional/function_ref.h>

#include <string>
#include <string_view>

namespace passwalk {

/// A wide letter is drawn this much larger than the text around it, which nearly fills its columns.
constexpr double kWideLetterScale = 1.1;

size_t columnsOf(std::string_view text);

/// Returns the offset of the first letter that starts at or after `column`, or the text's size.
size_t byteOfColumn(std::string_view text, size_t column);

/// Cuts the end off `text`, so that with an ellipsis it takes at most `columns`.
std::string cutToFit(std::string_view text, size_t columns);

/// A piece of text that one font draws: a single wide letter, or all between two of those.
struct TextRun {
  std::string_view text;
  size_t column = 0;
  /// This is the code point of a wide letter, and otherwise 0.
  char32_t wideLetter = 0;
};

void forEachRun(std::string_view text, absl::FunctionRef<void(const TextRun&)> visit);

} // namespace passwalk
