#include "core/common/support/Escapes.h"

#include "core/common/support/Strings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace passwalk {

std::string withoutEscapes(std::string_view printed) {
  std::string bytes;
  for (size_t at = 0; at < printed.size(); ++at) {
    uint8_t byte = 0;
    // Escapes within ASCII stay, since they stand for quotes and control characters.
    if (printed.substr(at).starts_with("\\\\")) {
      bytes += printed.substr(at++, 2);
    } else if (printed[at] == '\\' && at + 2 < printed.size() &&
               llvm::tryGetHexFromNibbles(printed[at + 1], printed[at + 2], byte) && byte >= 0x80) {
      bytes += static_cast<char>(byte);
      at += 2;
    } else {
      bytes += printed[at];
    }
  }
  return printable(llvm::json::isUTF8(bytes) ? std::string_view(bytes) : printed);
}

} // namespace passwalk
