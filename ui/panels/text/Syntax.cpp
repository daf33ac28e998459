#include "ui/panels/text/Syntax.h"

#include "core/client/formats/foreign/Tokens.h"
#include "core/common/diff/WordDiff.h"
#include "core/common/sharding/Decoded.h"

#include <absl/strings/ascii.h>

#include <cassert>

namespace passwalk::ui {

std::pair<std::string_view, Color> firstToken(std::string_view rest, const Theme& theme) {
  assert(!rest.empty() && "a token has at least one character");
  if (rest.starts_with("//"))
    return {rest, theme.edge};
  if (rest.starts_with(sharding::kDecodedOpening))
    if (const size_t end = rest.find(sharding::kDecodedClosing); end != std::string_view::npos)
      return {rest.substr(0, end + sharding::kDecodedClosing.size()),
              theme.hues[kTeal].blended(theme.text, 0.4)};
  if (rest.front() == '"') {
    const std::string_view token = rest.substr(0, formats::stringLength(rest));
    const bool isOpName = rest.substr(token.size()).starts_with('(');
    return {token, isOpName ? theme.text : theme.hues[kOrchid].blended(theme.text, 0.25)};
  }
  const std::string_view token = wordAt(rest, 0);
  if (rest.front() == '%' || rest.front() == '@')
    return {token, theme.accent.blended(theme.text, 0.25)};
  if (absl::ascii_isdigit(rest.front()))
    return {token, theme.axes[2].blended(theme.mutedText, 0.55)};
  const bool isOpName = absl::ascii_isalpha(rest.front()) && token.find('.') != token.npos;
  return {token, isOpName || token == "return" || token == "module" ? theme.text : theme.mutedText};
}

} // namespace passwalk::ui
