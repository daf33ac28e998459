// Finds the kind of a reason from its text alone, since reasons also come from saved walks and from
// plugins. The kind is the first sentence without its particulars: names, types, numbers, asides in
// parentheses, the lengths of lists, and a tally at its end.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace passwalk {

/// What some reasons have in common. It refers to their text, which must outlive it.
class ReasonPattern {
public:
  explicit ReasonPattern(std::string_view reason);

  /// Returns the number of its parts: words, punctuation and particulars.
  size_t size() const { return parts_.size(); }
  /// Returns a string that is equal for two reasons just if they are of one kind.
  std::string key() const { return keyOf(0, size()); }
  /// Returns the same for the parts from `first` to the end of their clause.
  std::string keyOfClauseFrom(size_t first) const;
  /// Returns the number of leading parts in which the two agree.
  size_t sharedWith(const ReasonPattern& other) const;

  /// Widens this to cover the reasons of `other` too. Only the parts in which they agree remain.
  void widen(const ReasonPattern& other);

  /// Returns a sentence that is true of every reason that this covers. A particular stays if they
  /// all have it, and is otherwise worded as "an op", "a value" or the like.
  std::string sentence() const;
  /// Returns the words that set this apart from a pattern with which it shares `shared` parts.
  std::string gist(size_t shared) const;

private:
  enum class Kind : uint8_t { Word, Punctuation, Op, Value, Symbol, Number, Other };

  struct Part {
    Kind kind = Kind::Word;
    /// For a word or a punctuation mark this is what is compared. It is empty for a particular.
    std::string_view stem;
    std::string_view text;
    bool variesInText = false;
    /// The first few distinct texts of a particular, or for an op its names.
    absl::InlinedVector<std::string_view, 3> variants;
    bool isAlwaysList = false;
    bool isEverList = false;

    bool isParticular() const { return stem.empty(); }
    void extendTo(std::string_view last) { text = {text.begin(), last.end()}; }
  };

  static Kind kindOf(std::string_view token);
  static std::vector<Part> partsOf(std::string_view reason);
  static void append(std::vector<Part>& parts, std::string_view token);
  size_t skipRepeat(const std::vector<Part>& parts, size_t separator);
  void dropTally();
  std::string keyOf(size_t first, size_t end) const;
  size_t endOfClause(size_t from) const;
  bool takesArticle(size_t index) const;
  std::string wordingOf(size_t index) const;
  std::string wordingOf(size_t first, size_t end) const;

  std::vector<Part> parts_;
  /// Whether the reasons go on in different ways after the last part.
  bool isOpenEnded_ = false;
};

} // namespace passwalk
