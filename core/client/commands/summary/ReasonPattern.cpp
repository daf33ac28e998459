#include "core/client/commands/summary/ReasonPattern.h"

#include "core/common/support/Strings.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <initializer_list>
#include <span>

namespace passwalk {
namespace {

/// This many variants mean "many". Fewer are spelled out, as in "tf.Mul or tf.AddV2".
constexpr size_t kManyVariants = 3;
constexpr size_t kLongestRepeat = 8;
constexpr size_t kLongestParticular = 48;

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool hasLetterOrDigit(std::string_view text) {
  return std::ranges::any_of(text, [](char c) { return absl::ascii_isalnum(c); });
}

/// Takes text up to the next space that is outside all brackets and quotes.
std::string_view takeToken(std::string_view& text) {
  size_t depth = 0;
  bool isQuoted = false;
  size_t end = 0;
  for (; end < text.size(); ++end) {
    const char c = text[end];
    const char previous = end > 0 ? text[end - 1] : ' ';
    if (c == '"' && previous != '\\')
      isQuoted = !isQuoted;
    else if (isQuoted)
      continue;
    else if (c == '(' || c == '[' || c == '{' || (c == '<' && previous != ' '))
      ++depth;
    else if (depth > 0 && (c == ')' || c == ']' || c == '}' || (c == '>' && previous != '-')))
      --depth;
    else if (depth == 0 && absl::ascii_isspace(c))
      break;
  }
  const std::string_view token = text.substr(0, end);
  text = trimmed(text.substr(end));
  return token;
}

} // namespace

ReasonPattern::Kind ReasonPattern::kindOf(std::string_view token) {
  const auto consistsOf = [&](auto isAllowed) { return std::ranges::all_of(token, isAllowed); };
  if (token.front() == '%' || token.front() == '@')
    return token.front() == '%' ? Kind::Value : Kind::Symbol;
  const auto isLetter = [](char c) { return absl::ascii_isalpha(c) || !absl::ascii_isascii(c); };
  if (isLetter(token.front()) &&
      consistsOf([&](char c) { return isLetter(c) || c == '-' || c == '\''; }))
    return Kind::Word;
  if (absl::ascii_isdigit(token.back()) && token.find_first_not_of("0123456789.,+-e") == token.npos)
    return Kind::Number;
  const bool isDotted =
      token.find('.') != token.npos && token.back() != '.' && absl::ascii_isalpha(token.front()) &&
      consistsOf([](char c) { return absl::ascii_isalnum(c) || c == '_' || c == '.'; });
  return isDotted ? Kind::Op : Kind::Other;
}

void ReasonPattern::append(std::vector<Part>& parts, std::string_view token) {
  const Kind kind = kindOf(token);
  if (kind == Kind::Word) {
    // "1 op" and "2 new ops" differ only in their number.
    const bool isCounted =
        std::ranges::any_of(std::span(parts).last(std::min<size_t>(parts.size(), 2)),
                            [](const Part& part) { return part.kind == Kind::Number; });
    const bool isPlural = isCounted && token.size() > 2 && token.ends_with('s');
    parts.push_back({.stem = token.substr(0, token.size() - isPlural), .text = token});
    return;
  }
  Part* last = parts.empty() || !parts.back().isParticular() ? nullptr : &parts.back();
  if (last && last->kind == Kind::Op && last->text == last->variants.front() &&
      (kind == Kind::Value || kind == Kind::Symbol)) {
    last->extendTo(token);
  } else if (last && (last->kind == Kind::Other || !hasLetterOrDigit(token))) {
    // A formula, or an attribute with its type, is one particular.
    last->kind = Kind::Other;
    last->extendTo(token);
    last->variants = {last->text};
  } else {
    parts.push_back({.kind = kind, .text = token, .variants = {token}});
  }
}

std::vector<ReasonPattern::Part> ReasonPattern::partsOf(std::string_view reason) {
  constexpr size_t kUsualCount = 32;
  std::vector<Part> parts;
  parts.reserve(kUsualCount);
  for (reason = trimmed(reason); !reason.empty();) {
    std::string_view token = takeToken(reason);
    const bool endsClause = token.size() > 1 && !token.ends_with("..") &&
                            std::string_view(",;:.").find(token.back()) != token.npos;
    const std::string_view mark = token.substr(token.size() - endsClause);
    token.remove_suffix(endsClause);
    if (!token.starts_with('(') || !token.ends_with(')'))
      append(parts, token);
    if (mark == ".")
      break;
    if (endsClause)
      parts.push_back({.kind = Kind::Punctuation, .stem = mark, .text = mark});
  }
  return parts;
}

/// Returns how many parts after `separator` only repeat, in form, those before it.
size_t ReasonPattern::skipRepeat(const std::vector<Part>& parts, size_t separator) {
  const std::span rest = std::span(parts).subspan(separator + 1);
  const std::string_view mark = parts[separator].stem;
  if (!isOneOf(mark, {",", ";", "and"}) || parts_.empty() || !parts_.back().isParticular())
    return 0;
  Part& last = parts_.back();
  const auto extendList = [&](size_t length) {
    last.extendTo(rest[length - 1].text);
    last.variants = {last.text};
    last.isAlwaysList = last.isEverList = true;
    return length;
  };
  if (rest.size() > 1 && rest[0].kind == Kind::Number && rest[1].stem == "more")
    return extendList(2);
  for (size_t length = std::min({kLongestRepeat, rest.size(), size()}); length > 1; --length)
    if (std::ranges::equal(std::span(parts_).last(length), rest.first(length), {}, &Part::stem,
                           &Part::stem))
      return length;
  return mark != ";" && !rest.empty() && rest[0].kind == last.kind ? extendList(1) : 0;
}

/// Ends the pattern before the first later clause that starts with a number or has no word.
void ReasonPattern::dropTally() {
  for (size_t mark = endOfClause(0); mark < size(); mark = endOfClause(mark + 1)) {
    const std::span clause = std::span(parts_).subspan(mark + 1, endOfClause(mark + 1) - mark - 1);
    if (std::ranges::all_of(clause, &Part::isParticular) || clause.front().kind == Kind::Number)
      return parts_.resize(mark);
  }
}

ReasonPattern::ReasonPattern(std::string_view reason) {
  const std::vector<Part> parts = partsOf(reason);
  parts_.reserve(parts.size());
  for (size_t index = 0; index < parts.size(); ++index)
    if (const size_t repeated = skipRepeat(parts, index))
      index += repeated;
    else
      parts_.push_back(parts[index]);
  dropTally();
}

size_t ReasonPattern::endOfClause(size_t from) const {
  while (from < size() && parts_[from].kind != Kind::Punctuation)
    ++from;
  return from;
}

std::string ReasonPattern::keyOf(size_t first, size_t end) const {
  std::string key;
  for (size_t index = first; index < std::min(end, size()); ++index)
    key.append(parts_[index].stem).push_back(' ');
  return key;
}

std::string ReasonPattern::keyOfClauseFrom(size_t first) const {
  return keyOf(first, endOfClause(first + 1));
}

size_t ReasonPattern::sharedWith(const ReasonPattern& other) const {
  return std::ranges::mismatch(parts_, other.parts_, {}, &Part::stem, &Part::stem).in1 -
         parts_.begin();
}

void ReasonPattern::widen(const ReasonPattern& other) {
  const size_t shared = sharedWith(other);
  isOpenEnded_ |= other.isOpenEnded_ || shared < std::max(size(), other.size());
  parts_.resize(shared);
  for (size_t index = 0; index < shared; ++index) {
    Part& part = parts_[index];
    const Part& theirs = other.parts_[index];
    if (!part.isParticular()) {
      // Of a singular and a plural, the plural stays.
      part.text = std::max(part.text, theirs.text);
      continue;
    }
    part.variesInText |= theirs.variesInText || part.text != theirs.text;
    part.kind = part.kind == theirs.kind ? part.kind : Kind::Other;
    part.isAlwaysList &= theirs.isAlwaysList;
    part.isEverList |= theirs.isEverList;
    for (const std::string_view variant : theirs.variants)
      if (part.variants.size() < kManyVariants && std::ranges::count(part.variants, variant) == 0)
        part.variants.push_back(variant);
  }
}

/// Returns false where the words before a name already say what it is, as in "the constant %cst".
bool ReasonPattern::takesArticle(size_t index) const {
  const auto before = [&](size_t distance) {
    return distance <= index ? parts_[index - distance].stem : std::string_view();
  };
  const auto isArticle = [](std::string_view word) {
    return isOneOf(word, {"the", "The", "a", "A", "an", "An", "its"});
  };
  return !isArticle(before(1)) && !(isArticle(before(2)) && before(1).size() > 1) &&
         !isOneOf(before(1), {"argument", "operand", "result"});
}

std::string ReasonPattern::wordingOf(size_t index) const {
  const Part& part = parts_[index];
  if (!part.isParticular())
    return std::string(part.text);
  if (!part.variesInText)
    return ellipsized(part.text, kLongestParticular);
  // The names of values mean nothing apart from their step, however few there are.
  const auto isTelling = [](std::string_view variant) {
    return variant.size() <= kLongestParticular && variant.find('%') == variant.npos;
  };
  if (part.variants.size() < kManyVariants && std::ranges::all_of(part.variants, isTelling)) {
    const auto [one, other] = std::ranges::minmax(part.variants);
    return one == other ? std::string(one) : cat(one, " or ", other);
  }
  const auto isWhole = [](std::string_view number) {
    return number.find_first_not_of("0123456789,") == number.npos;
  };
  if (part.kind == Kind::Number && std::ranges::all_of(part.variants, isWhole))
    return "N";
  if (part.kind != Kind::Op && part.kind != Kind::Value)
    return part.kind == Kind::Symbol ? "@…" : "…";
  const bool isOp = part.kind == Kind::Op;
  if (!takesArticle(index))
    return isOp ? "op" : "%…";
  std::string words = part.isEverList
                          ? cat(part.isAlwaysList ? "" : "one or more ", isOp ? "ops" : "values")
                          : (isOp ? "an op" : "a value");
  if (index == 0)
    words.front() = absl::ascii_toupper(words.front());
  return words;
}

std::string ReasonPattern::wordingOf(size_t first, size_t end) const {
  std::string words;
  for (size_t index = first; index < end; ++index)
    words +=
        cat(index == first || parts_[index].kind == Kind::Punctuation ? "" : " ", wordingOf(index));
  return words;
}

std::string ReasonPattern::sentence() const {
  if (parts_.empty())
    return isOpenEnded_ ? "The reasons vary." : "";
  const std::string words = wordingOf(0, size());
  return cat(words, words.ends_with("…") ? "" : isOpenEnded_ ? " …" : ".");
}

std::string ReasonPattern::gist(size_t shared) const {
  if (shared >= size() && (isOpenEnded_ || parts_.empty()))
    return "other reasons";
  size_t first = std::min(shared, size() - 1);
  first += parts_[first].kind == Kind::Punctuation;
  // A later clause is quoted from its start, unless that would hide the word that differs.
  constexpr size_t kLongestLead = 3;
  size_t start = first;
  while (start > 0 && parts_[start - 1].kind != Kind::Punctuation)
    --start;
  if (shared >= size() || (start > 0 && first - start <= kLongestLead))
    first = start;
  while (first + 1 < size() && isOneOf(parts_[first].stem, {"and", "since", "so", "which", "it"}))
    ++first;
  return wordingOf(first, size());
}

} // namespace passwalk
