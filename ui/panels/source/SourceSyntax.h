// Light syntax colours for the languages that IR comes from: comments, strings, numbers, keywords
// and calls.
#pragma once

#include "core/client/commands/source/SourceFiles.h"
#include "core/client/view/scene/Theme.h"

namespace passwalk::ui {

class SourceSyntax {
public:
  SourceSyntax() = default;
  /// Finds the language by the suffix, and the strings and comments that run over several lines.
  explicit SourceSyntax(const SourceText& text);

  /// Returns false for MLIR, which has the colours of the IR diff.
  bool hasLanguage() const { return language_ != nullptr; }
  /// Returns the first token of `rest`, the non-empty rest of line `number`, and its colour.
  std::pair<std::string_view, Color> firstToken(size_t number, std::string_view rest,
                                                bool startsLine, const Theme& theme) const;

  struct Language;

private:
  const Language* language_ = nullptr;
  /// For each line, the marks that close the string or comment in which it starts, if it does.
  std::vector<std::string_view> closers_;
};

} // namespace passwalk::ui
