#include "core/support/PassOption.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

namespace passwalk {

std::string quotedOption(std::string_view text) {
  std::string option = "'";
  for (const char letter : text)
    option += std::string_view("'\"{}\\%$`\n\r").find(letter) == std::string_view::npos
                  ? std::string(1, letter)
                  : absl::StrFormat("\\%02X", letter);
  return option + '\'';
}

std::string textOfOption(std::string_view option) {
  std::string text;
  for (size_t at = 0; at < option.size(); ++at) {
    const bool isEscape = option[at] == '\\' && at + 2 < option.size() &&
                          absl::ascii_isxdigit(option[at + 1]) &&
                          absl::ascii_isxdigit(option[at + 2]);
    text += isEscape
                ? static_cast<char>(std::stoi(std::string(option.substr(at + 1, 2)), nullptr, 16))
                : option[at];
    at += isEscape ? 2 : 0;
  }
  return text;
}

} // namespace passwalk
