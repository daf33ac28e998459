#include "core/client/view/scene/TextColumns.h"

#include "core/common/support/Strings.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>

namespace passwalk {
namespace {

struct Letter {
  size_t bytes = 1;
  size_t columns = 1;
};

/// A byte that is not valid UTF-8 is drawn as one replacement, and so takes one column.
Letter letterAt(std::string_view text, size_t at) {
  if (static_cast<unsigned char>(text[at]) < 0x80)
    return {};
  const size_t bytes = std::min<size_t>(llvm::getNumBytesForUTF8(text[at]), text.size() - at);
  return {bytes, llvm::sys::unicode::columnWidthUTF8(text.substr(at, bytes)) == 2 ? 2U : 1U};
}

char32_t codePointOf(std::string_view letter) {
  const auto* start = reinterpret_cast<const llvm::UTF8*>(letter.data());
  llvm::UTF32 point = 0;
  llvm::convertUTF8Sequence(&start, start + letter.size(), &point, llvm::lenientConversion);
  return point;
}

} // namespace

size_t columnsOf(std::string_view text) {
  size_t columns = 0;
  for (size_t at = 0; at < text.size();) {
    const Letter letter = letterAt(text, at);
    at += letter.bytes;
    columns += letter.columns;
  }
  return columns;
}

size_t byteOfColumn(std::string_view text, size_t column) {
  size_t at = 0;
  for (size_t used = 0; at < text.size() && used < column;) {
    const Letter letter = letterAt(text, at);
    at += letter.bytes;
    used += letter.columns;
  }
  return at;
}

std::string cutToFit(std::string_view text, size_t columns) {
  size_t used = 0;
  size_t kept = 0;
  for (size_t at = 0; at < text.size();) {
    const Letter letter = letterAt(text, at);
    at += letter.bytes;
    used += letter.columns;
    if (used > columns)
      return cat(text.substr(0, kept), "…");
    if (used < columns)
      kept = at;
  }
  return std::string(text);
}

void forEachRun(std::string_view text, absl::FunctionRef<void(const TextRun&)> visit) {
  size_t column = 0;
  while (!text.empty()) {
    Letter run = letterAt(text, 0);
    const bool isWide = run.columns == 2;
    for (; !isWide && run.bytes < text.size(); ++run.columns) {
      const Letter next = letterAt(text, run.bytes);
      if (next.columns == 2)
        break;
      run.bytes += next.bytes;
    }
    const std::string_view piece = text.substr(0, run.bytes);
    visit({piece, column, isWide ? codePointOf(piece) : 0});
    column += run.columns;
    text.remove_prefix(run.bytes);
  }
}

} // namespace passwalk
