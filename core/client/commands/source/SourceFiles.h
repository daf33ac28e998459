// Finds and reads the files that locations name. IR may come from anyone and name any path, so only
// regular files of source code are opened, up to a limit on their size.
#pragma once

#include "core/common/history/History.h"
#include "core/common/support/FileAccess.h"

namespace passwalk {

/// Where to look for a file whose path may be relative, cut short or from another machine.
struct SourceSearch {
  /// The folders that the user has named.
  std::vector<std::string> folders;
  std::string inputPath;

  /// Returns the real path of the file that has the longest tail in common with `name`, as far as
  /// `FileAccess::current` allows. It opens no file.
  absl::StatusOr<std::string> find(std::string_view name) const;
  friend bool operator==(const SourceSearch&, const SourceSearch&) = default;
};

/// The lines of one file. No state of the session refers to one, so none can be saved or exported.
class SourceText {
public:
  static constexpr size_t kLargestFile = size_t{8} << 20;

  /// Reads a file that `SourceSearch::find` has returned.
  static absl::StatusOr<SourceText> read(const std::string& path);
  /// `content` must live as long as `owner`.
  SourceText(std::string path, std::string_view content, std::shared_ptr<const void> owner);

  const std::string& path() const { return path_; }
  size_t lineCount() const { return lines_.size(); }
  /// Returns a line as printable text, with tabs expanded, and cut if it is very long. The first
  /// has the number 1.
  std::string line(size_t number) const;

private:
  std::string path_;
  std::shared_ptr<const void> owner_;
  std::vector<std::string_view> lines_;
};

/// Returns the text that the branch itself holds under this name: its input, a file of its log, or
/// an edit. That text is what the positions refer to, whatever is on the disk by now.
std::optional<std::string_view> textInBranch(const Branch& branch, std::string_view name);

} // namespace passwalk
