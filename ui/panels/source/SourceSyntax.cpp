#include "ui/panels/source/SourceSyntax.h"

#include "core/common/support/Strings.h"

#include <absl/strings/ascii.h>

#include <cassert>
#include <filesystem>

namespace passwalk::ui {

struct SourceSyntax::Language {
  /// These two are lists of lower-case words, each between spaces.
  std::string_view suffixes;
  std::string_view keywords;
  std::string_view lineComment;
  /// The opening and closing marks of what may run over several lines.
  std::vector<std::pair<std::string_view, std::string_view>> blocks;
  bool ignoresCase = false;
};

namespace {

const std::array<SourceSyntax::Language, 3> kSourceLanguages{
    {{" .py .pyx .mojo .jl ",
      " and as assert async await break class continue def del elif else except False finally for "
      "from global if import in is lambda None nonlocal not or pass raise return True try while "
      "with yield ",
      "#",
      {{R"(""")", R"(""")"}, {"'''", "'''"}}},
     {" .f .f03 .f08 .f77 .f90 .f95 .for .cuf ",
      " allocatable allocate call case character complex concurrent contains cycle deallocate "
      "dimension do else elseif end enddo endif exit forall function if implicit integer intent "
      "interface logical module none parameter pointer program pure real result return select "
      "subroutine then type use where while ",
      "!",
      {},
      true},
     {" .c .cc .cl .cpp .cu .cuh .cxx .h .hh .hip .hpp .pdll .rs .scala .sv .swift .v ",
      " auto bool break case char class const constexpr continue do double else enum float fn for "
      "if int let long namespace return static struct switch template typename unsigned using void "
      "while ",
      "//",
      {{"/*", "*/"}}}}};

struct SourceToken {
  enum class Kind : uint8_t { Plain, Word, Comment, String, Number };
  Kind kind{};
  size_t length = 0;
  /// This is set if the token goes on in the next line.
  std::string_view closer{};
};

SourceToken tokenUpTo(std::string_view closer, std::string_view rest, size_t from) {
  const auto kind = closer == "*/" ? SourceToken::Kind::Comment : SourceToken::Kind::String;
  const size_t end = rest.find(closer, from);
  return end == rest.npos ? SourceToken{kind, rest.size(), closer}
                          : SourceToken{kind, end + closer.size()};
}

SourceToken scanSource(const SourceSyntax::Language& language, std::string_view rest,
                       std::string_view closer) {
  using Kind = SourceToken::Kind;
  if (!closer.empty())
    return tokenUpTo(closer, rest, 0);
  if (rest.starts_with(language.lineComment))
    return {Kind::Comment, rest.size()};
  for (const auto& [opening, closing] : language.blocks)
    if (rest.starts_with(opening))
      return tokenUpTo(closing, rest, opening.size());
  size_t end = 1;
  if (rest.front() == '"' || rest.front() == '\'') {
    while (end < rest.size() && rest[end] != rest.front())
      end += rest[end] == '\\' ? 2 : 1;
    return {Kind::String, std::min(end + 1, rest.size())};
  }
  // All bytes of a character beyond ASCII count as letters, so no token splits one.
  const bool isNumber = absl::ascii_isdigit(rest.front());
  const auto isInWord = [&](unsigned char byte) {
    return absl::ascii_isalnum(byte) || byte == '_' || !absl::ascii_isascii(byte) ||
           (isNumber && byte == '.');
  };
  if (!isInWord(rest.front()))
    return {Kind::Plain, 1};
  while (end < rest.size() && isInWord(rest[end]))
    ++end;
  return {isNumber ? Kind::Number : Kind::Word, end};
}

bool listsWord(std::string_view words, std::string_view word) {
  return words.find(cat(' ', word, ' ')) != words.npos;
}

} // namespace

SourceSyntax::SourceSyntax(const SourceText& text) {
  const std::string suffix =
      absl::AsciiStrToLower(std::filesystem::path(text.path()).extension().native());
  for (const Language& language : kSourceLanguages)
    if (listsWord(language.suffixes, suffix))
      language_ = &language;
  std::string_view closer;
  for (size_t number = 1; language_ && number <= text.lineCount(); ++number) {
    closers_.push_back(closer);
    const std::string line = text.line(number);
    for (std::string_view rest = line; !rest.empty();) {
      const SourceToken token = scanSource(*language_, rest, closer);
      closer = token.closer;
      rest.remove_prefix(token.length);
    }
  }
}

std::pair<std::string_view, Color> SourceSyntax::firstToken(size_t number, std::string_view rest,
                                                            bool startsLine,
                                                            const Theme& theme) const {
  assert(language_ && !rest.empty() && "there is a token to colour");
  const SourceToken token = scanSource(*language_, rest, startsLine ? closers_[number - 1] : "");
  const std::string_view word = rest.substr(0, token.length);
  switch (token.kind) {
  case SourceToken::Kind::Plain:
    return {word, theme.mutedText};
  case SourceToken::Kind::Comment:
    return {word, theme.edge};
  case SourceToken::Kind::String:
    return {word, theme.axes[1].blended(theme.mutedText, 0.6)};
  case SourceToken::Kind::Number:
    return {word, theme.axes[2].blended(theme.mutedText, 0.55)};
  case SourceToken::Kind::Word:
    break;
  }
  if (listsWord(language_->keywords, language_->ignoresCase
                                         ? absl::AsciiStrToLower(std::string(word))
                                         : std::string(word)))
    return {word, theme.axes[2].blended(theme.text, 0.15)};
  return {word, rest.substr(word.size()).starts_with('(') ? theme.accent.blended(theme.text, 0.25)
                                                          : theme.text};
}

} // namespace passwalk::ui
