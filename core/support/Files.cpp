#include "core/support/Files.h"

#include "core/support/Limits.h"
#include "core/support/Status.h"
#include "core/support/Words.h"

#include <archive.h>
#include <archive_entry.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <sys/mman.h>

#include <cstring>
#include <memory>

namespace passwalk {
namespace {

namespace fs = llvm::sys::fs;

/// Text that was saved from a terminal, or piped from a tool with colours forced on, holds these.
void eraseColorCodes(std::string& text) {
  size_t kept = std::min(text.find('\x1b'), text.size());
  for (size_t at = kept; at < text.size();) {
    const size_t end = text.find_first_not_of("0123456789;", at + 2);
    if (text[at + 1] == '[' && end != text.npos && (text[end] == 'm' || text[end] == 'K'))
      at = end + 1;
    else
      text[kept++] = text[at++];
    const size_t plain = std::min(text.find('\x1b', at), text.size()) - at;
    std::memmove(&text[kept], &text[at], plain);
    kept += plain;
    at += plain;
  }
  text.resize(kept);
}

absl::Status decode(File& file) {
  std::string& text = file.content;
  if (text.starts_with(kBytecodeMagic))
    return absl::OkStatus();
  if (const llvm::ArrayRef bytes(text.data(), text.size()); llvm::hasUTF16ByteOrderMark(bytes)) {
    std::string decoded;
    if (bytes.size() % 2 != 0 || !llvm::convertUTF16ToUTF8String(bytes, decoded))
      return refusal("cannot read ", file.name, ": it starts like UTF-16 but is not valid UTF-16");
    text = std::move(decoded);
  }
  if (text.starts_with("\xEF\xBB\xBF"))
    text.erase(0, 3);
  // Beside other line ends, a lone CR is a progress bar's and ends no line.
  if (text.find('\n') == text.npos)
    std::ranges::replace(text, '\r', '\n');
  eraseColorCodes(text);
  return absl::OkStatus();
}

/// Else most of the time that it takes to read a large log goes to page faults.
void reserveInHugePages(std::string& text, size_t size) {
  constexpr size_t kHugePage = 2 << 20;
  text.reserve(size);
  if (void* start = text.data(); std::align(kHugePage, kHugePage, start, size))
    madvise(start, size / kHugePage * kHugePage, MADV_HUGEPAGE);
}

bool namesMlir(llvm::StringRef name) {
  for (const llvm::StringRef compression : {".gz", ".xz", ".zst"})
    name.consume_back(compression);
  return name.ends_with(".mlir") && !llvm::sys::path::filename(name).starts_with(".");
}

/// Reads files into one bundle, whose total size is limited.
class BundleReader {
public:
  absl::StatusOr<Bundle> read(const std::string& path) {
    bundle_.isFolder = path != "-" && fs::is_directory(path);
    PASSWALK_TRY(bundle_.isFolder ? addFolder(path) : addArchive(path));
    if (bundle_.files.empty())
      return refusal("cannot read ", path, ": it holds no .mlir file");
    return std::move(bundle_);
  }

private:
  absl::Status addFolder(const std::string& path) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry(path, error, /*follow_symlinks=*/false), end;
         entry != end && !error; entry.increment(error))
      if (namesMlir(entry->path()) && fs::is_regular_file(entry->path()))
        PASSWALK_TRY(addArchive(entry->path()));
    return error ? refusal("cannot read ", path, ": ", error.message()) : absl::OkStatus();
  }

  /// To libarchive a plain file is an archive of one nameless entry.
  absl::Status addArchive(const std::string& path) {
    constexpr size_t kBlockBytes = 256 << 10;
    uint64_t size = 0;
    if (!fs::file_size(path, size) && size > limits::kFileBytes)
      return refusal(path, " holds ", withCommas(size), " bytes; the limit on file size is ",
                     withCommas(limits::kFileBytes));
    archive* reader = archive_read_new();
    const llvm::scope_exit close([&] { archive_read_free(reader); });
    // For some other filters it would run programs.
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_zstd(reader);
    archive_read_support_format_empty(reader);
    archive_read_support_format_raw(reader);
    archive_read_support_format_tar(reader);
    if (archive_read_open_filename(reader, path == "-" ? nullptr : path.c_str(), kBlockBytes) < 0)
      return refusal("cannot read ", path, ": ", complaintOf(reader));

    const std::string name = path == "-" ? "<stdin>" : path;
    archive_entry* entry = nullptr;
    int status = ARCHIVE_OK;
    while ((status = archive_read_next_header(reader, &entry)) == ARCHIVE_OK ||
           status == ARCHIVE_WARN) {
      if (archive_format(reader) == ARCHIVE_FORMAT_RAW)
        return addEntry(reader, name, size);
      bundle_.isFolder = true;
      if (const char* inner = archive_entry_pathname(entry); inner && namesMlir(inner))
        PASSWALK_TRY(addEntry(reader, cat(name, '/', inner), 0));
    }
    if (archive_format(reader) == ARCHIVE_FORMAT_EMPTY)
      bundle_.files.push_back({.name = name});
    return status == ARCHIVE_EOF ? absl::OkStatus()
                                 : refusal("cannot read ", name, ": ", complaintOf(reader));
  }

  absl::Status addEntry(archive* reader, const std::string& name, size_t likelySize) {
    File& file = bundle_.files.emplace_back(File{.name = name});
    reserveInHugePages(file.content, likelySize);
    const void* block = nullptr;
    size_t size = 0;
    la_int64_t offset = 0;
    int status = ARCHIVE_OK;
    while ((status = archive_read_data_block(reader, &block, &size, &offset)) == ARCHIVE_OK) {
      totalBytes_ += size;
      if (totalBytes_ > limits::kFileBytes)
        return refusal("with ", name, " the input passes the limit on file size, ",
                       withCommas(limits::kFileBytes), " bytes");
      file.content.append(static_cast<const char*>(block), size);
    }
    if (status != ARCHIVE_EOF)
      file.damage = complaintOf(reader);
    return decode(file);
  }

  static std::string complaintOf(archive* reader) {
    const int number = archive_errno(reader);
    const char* text = archive_error_string(reader);
    if (number > 0 && number != EILSEQ)
      return std::strerror(number);
    return text ? text : "it is cut short";
  }

  Bundle bundle_;
  size_t totalBytes_ = 0;
};

} // namespace

absl::StatusOr<Bundle> readBundle(const std::string& path) { return BundleReader().read(path); }

absl::StatusOr<std::string> readFile(const std::string& path) {
  PASSWALK_LET(bundle, readBundle(path));
  File& file = bundle.files.front();
  if (bundle.isFolder || !file.damage.empty())
    return refusal("cannot read ", path, ": ",
                   bundle.isFolder ? "it is a folder or an archive" : file.damage);
  return std::move(file.content);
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
