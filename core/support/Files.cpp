#include "core/support/Files.h"

#include "core/support/Limits.h"
#include "core/support/Words.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

namespace passwalk {
namespace {

/// Text that was saved from a terminal, or piped from a tool with colours forced on, holds these.
std::string withoutColorCodes(llvm::StringRef text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const llvm::StringRef before = text.take_front(text.find("\x1b["));
    plain += before;
    text = text.drop_front(before.size());
    const size_t end = text.find_first_not_of("0123456789;", 2);
    const bool isCode = end != llvm::StringRef::npos && (text[end] == 'm' || text[end] == 'K');
    plain += text.take_front(isCode ? 0 : 1);
    text = text.substr(isCode ? end + 1 : 1);
  }
  return plain;
}

} // namespace

absl::StatusOr<std::string> readFile(const std::string& path) {
  if (uint64_t size = 0; !llvm::sys::fs::file_size(path, size) && size > limits::kFileBytes)
    return refusal(path, " holds ", withCommas(size), " bytes; the limit on file size is ",
                   withCommas(limits::kFileBytes));
  const auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return refusal("cannot read ", path, ": ", buffer.getError().message());

  llvm::StringRef content = (*buffer)->getBuffer();
  if (const llvm::ArrayRef bytes(content.data(), content.size());
      llvm::hasUTF16ByteOrderMark(bytes)) {
    std::string decoded;
    if (bytes.size() % 2 != 0 || !llvm::convertUTF16ToUTF8String(bytes, decoded))
      return refusal("cannot read ", path, ": it starts like UTF-16 but is not valid UTF-16");
    return withoutColorCodes(decoded);
  }
  content.consume_front("\xEF\xBB\xBF");
  const bool isBytecode = content.starts_with("ML\xEFR");
  return isBytecode ? content.str() : withoutColorCodes(content);
}

std::string_view baseName(std::string_view path) { return llvm::sys::path::filename(path); }

absl::Status writeFile(const std::string& path, std::string_view bytes) {
  llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream& out) {
    out << bytes;
    return llvm::Error::success();
  });
  if (error)
    return refusal("cannot write ", llvm::toString(std::move(error)));
  return absl::OkStatus();
}

} // namespace passwalk
