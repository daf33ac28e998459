#include "core/client/commands/source/SourceFiles.h"

#include "core/client/commands/source/Frames.h"
#include "core/common/support/Status.h"
#include "core/common/support/Strings.h"

#include <absl/strings/ascii.h>

#include <cassert>
#include <filesystem>

namespace passwalk {
namespace {

using SourcePath = std::filesystem::path;

bool hasSourceSuffix(const SourcePath& path) {
  constexpr auto kSuffixes = std::to_array<std::string_view>(
      {".c",    ".cc",  ".cl",  ".cpp", ".cu",    ".cuf", ".cuh",   ".cxx",
       ".f",    ".f03", ".f08", ".f77", ".f90",   ".f95", ".fir",   ".for",
       ".h",    ".hh",  ".hip", ".hpp", ".jl",    ".ll",  ".mlir",  ".mojo",
       ".pdll", ".py",  ".pyx", ".rs",  ".scala", ".sv",  ".swift", ".v"});
  return std::ranges::count(kSuffixes, absl::AsciiStrToLower(path.extension().native())) > 0;
}

/// Returns the tails of a path, longest first. A package's file keeps the package's name, or else
/// a user's `core.py` would pass for that of any library.
std::vector<std::string_view> tailsOf(std::string_view path) {
  constexpr size_t kMostTails = 32;
  constexpr std::string_view kPackages = "-packages/";
  const size_t packages = path.rfind(kPackages);
  const size_t lastStart = packages != path.npos ? packages + kPackages.size()
                           : isLibraryFile(path) ? 0
                                                 : path.size();
  std::vector<std::string_view> tails;
  for (size_t start = path.size(); start-- > 0 && tails.size() < kMostTails;)
    if (start <= lastStart && path[start] != '/' && (start == 0 || path[start - 1] == '/'))
      tails.push_back(path.substr(start));
  std::ranges::reverse(tails);
  return tails;
}

std::vector<SourcePath> candidatesFor(std::string_view name, const SourceSearch& search) {
  constexpr size_t kFoldersAbove = 3;
  std::error_code error;
  std::vector<SourcePath> folders(search.folders.begin(), search.folders.end());
  SourcePath beside(search.inputPath);
  if (std::filesystem::is_directory(beside, error))
    folders.push_back(beside);
  beside = beside.parent_path();
  folders.push_back(beside);

  std::vector<SourcePath> candidates;
  if (name.starts_with('/'))
    candidates.emplace_back(name);
  for (const std::string_view tail : tailsOf(name)) {
    for (const SourcePath& folder : folders)
      candidates.push_back(folder / tail);
    if (tail == name)
      candidates.emplace_back(name);
    // Dumps often lie in a folder of the project. Up there a bare name would match by chance.
    SourcePath above = beside;
    for (size_t level = 0; level < kFoldersAbove && tail.find('/') != tail.npos; ++level)
      candidates.push_back((above = above.parent_path()) / tail);
  }
  return candidates;
}

/// `path` has no links in it, so one cannot lend a source's name to another kind of file.
absl::Status checkIsSource(const SourcePath& path) {
  std::error_code error;
  RETURN_IF_ERROR(FileAccess::current().checkReading(path));
  const std::string shown = printable(path.native());
  if (!std::filesystem::is_regular_file(path, error))
    return invalidArgument(shown, " is not a regular file");
  if (!hasSourceSuffix(path))
    return invalidArgument(shown, " does not have the suffix of a source file");
  if (const uintmax_t size = std::filesystem::file_size(path, error);
      !error && size > SourceText::kLargestFile)
    return invalidArgument(shown, " holds ", withCommas(size),
                           " bytes; the limit on a source file is ",
                           withCommas(SourceText::kLargestFile));
  return absl::OkStatus();
}

} // namespace

absl::StatusOr<std::string> SourceSearch::find(std::string_view name) const {
  std::string slashed(name);
  std::ranges::replace(slashed, '\\', '/');
  absl::Status refusal;
  for (const SourcePath& candidate : candidatesFor(slashed, *this)) {
    std::error_code error;
    const SourcePath path = std::filesystem::canonical(candidate, error);
    if (error)
      continue;
    const absl::Status status = checkIsSource(path);
    if (status.ok())
      return path.native();
    refusal.Update(status);
  }
  RETURN_IF_ERROR(refusal);
  return absl::NotFoundError(cat(name, " is not beside the input",
                                 folders.empty() ? "" : " or in a folder that you named"));
}

absl::StatusOr<SourceText> SourceText::read(const std::string& path) {
  ASSIGN_OR_RETURN(auto content, readFile(path));
  if (content.size() > kLargestFile)
    return invalidArgument(printable(path), " unpacks to more than ", withCommas(kLargestFile),
                           " bytes, the limit on a source file");
  const auto owner = std::make_shared<const std::string>(std::move(content));
  return SourceText(path, *owner, owner);
}

SourceText::SourceText(std::string path, std::string_view content,
                       std::shared_ptr<const void> owner)
    : path_(std::move(path)), owner_(std::move(owner)), lines_(linesOf(content)) {}

std::string SourceText::line(size_t number) const {
  assert(number >= 1 && number <= lines_.size() && "the file has this line");
  constexpr size_t kLongestLine = 1000;
  constexpr size_t kLongestCharacter = 4;
  constexpr size_t kTabWidth = 8;
  std::string expanded;
  for (const char byte : lines_[number - 1].substr(0, (kLongestLine + 1) * kLongestCharacter))
    if (byte == '\t')
      expanded.append(kTabWidth - characterCount(expanded) % kTabWidth, ' ');
    else
      expanded += byte;
  return ellipsized(printable(expanded), kLongestLine);
}

std::optional<std::string_view> textInBranch(const Branch& branch, std::string_view name) {
  const Input& input = branch.input();
  for (const File& file : input.steps->files())
    if (printable(file.name) == name)
      return file.content;
  std::vector<const Source*> named;
  const auto consider = [&](const Source* source) {
    if (source && printable(source->name) == name)
      named.push_back(source);
  };
  consider(input.source.get());
  for (const PassSegment& segment : branch.segments())
    consider(segment.pass->editedText.get());
  if (named.empty())
    return std::nullopt;
  // Bytecode has no lines, and a position does not say which of several edits it is in.
  return named.size() > 1 || named.front()->content.starts_with(kBytecodeMagic)
             ? std::string_view()
             : named.front()->content;
}

} // namespace passwalk
