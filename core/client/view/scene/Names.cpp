#include "core/client/view/scene/Names.h"

#include "core/common/support/Strings.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace passwalk {
namespace {

/// No box has room for this many parts, and a bound keeps shortening linear.
constexpr size_t kMostParts = 48;

bool isContinuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// Splits a path at its dots and slashes, and any other name at its underscores. Each part but the
/// first starts with its separator.
std::vector<std::string_view> partsOfName(std::string_view name) {
  const std::string_view separators = name.find_first_of("./") == name.npos ? "_" : "./";
  std::vector<std::string_view> parts;
  while (!name.empty()) {
    const size_t end = parts.size() < kMostParts ? name.find_first_of(separators, 1) : name.npos;
    parts.push_back(name.substr(0, end));
    name.remove_prefix(parts.back().size());
  }
  return parts;
}

std::string_view withoutSeparator(std::string_view part) {
  return part.substr(part.find_first_of("./_") == 0 ? 1 : 0);
}

/// Generated names tend to differ at their ends, so the end gets the larger share.
std::string cutInMiddle(std::string_view text, size_t columns) {
  if (columnsOf(text) <= columns)
    return std::string(text);
  const std::string head = cutToFit(text, columns / 3 + 1);
  size_t start = text.size();
  for (size_t next = start; next-- > 0;)
    if (!isContinuation(text[next])) {
      if (columnsOf(head) + columnsOf(text.substr(next)) > columns)
        break;
      start = next;
    }
  return cat(head, text.substr(start));
}

} // namespace

std::string dottedPath(std::string_view name) {
  std::string bare;
  for (const char letter : name)
    if (letter != '\'' && letter != '"')
      bare += letter;
  std::string path;
  for (size_t at = 0; at < bare.size(); ++at) {
    const size_t end = bare[at] == '[' ? bare.find_first_not_of("0123456789", at + 1) : bare.npos;
    if (end != bare.npos && bare[end] == ']') {
      path.append(bare, at, end + 1 - at);
      at = end;
    } else if (bare[at] != ']' && (bare[at] != '[' || !path.empty())) {
      path += bare[at] == '[' ? '.' : bare[at];
    }
  }
  return path;
}

std::string endOfPath(std::string_view name, size_t columns) {
  const std::string path = dottedPath(name);
  const size_t last = path.find_last_of("./");
  if (last == path.npos || last == 0 || last + 1 == path.size())
    return cutInMiddle(path, columns);
  const std::string two = path.substr(path.find_last_of("./", last - 1) + 1);
  const std::string end = columnsOf(two) <= columns ? two : path.substr(last + 1);
  // Numbers alone would read as a constant.
  return cutInMiddle(end.find_first_not_of("0123456789./") == end.npos ? path : end, columns);
}

std::string shortSymbol(std::string_view symbol, size_t columns) {
  // TensorFlow starts the name of every function that it traces with this.
  constexpr std::string_view kTraced = "__inference_";
  if (symbol.starts_with(kTraced) && symbol.size() > kTraced.size())
    return cat("@…", cutInMiddle(symbol.substr(kTraced.size()), columns - 2));
  return cat('@', cutInMiddle(symbol, columns - 1));
}

void SiblingNames::add(std::string_view name) {
  for (const std::string_view part : partsOfName(name))
    ++countOfPart_[std::string(withoutSeparator(part))];
}

std::string SiblingNames::shortened(std::string_view name, size_t columns) const {
  if (columnsOf(name) <= columns)
    return std::string(name);
  const std::vector<std::string_view> parts = partsOfName(name);
  const auto countOf = [&](size_t position) -> size_t {
    const auto found = countOfPart_.find(std::string(withoutSeparator(parts[position])));
    return found == countOfPart_.end() ? 0 : found->second;
  };
  // The last part of a path says what the thing is, however many others end in it.
  std::vector<size_t> order(parts.size() - (name.find_first_of("./") != name.npos));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](size_t one, size_t other) {
    return std::pair(countOf(other), one) < std::pair(countOf(one), other);
  });
  order.resize(std::min(order.size(), parts.size() - 1));
  std::vector<bool> isDropped(parts.size());
  std::string text(name);
  for (const size_t dropped : order) {
    isDropped[dropped] = true;
    text.clear();
    for (size_t position = 0; position < parts.size(); ++position) {
      const bool followsGap = position > 0 && isDropped[position - 1];
      if (!isDropped[position])
        text += followsGap ? withoutSeparator(parts[position]) : parts[position];
      else if (!followsGap)
        text += "…";
    }
    if (columnsOf(text) <= columns)
      break;
  }
  return cutInMiddle(text, columns);
}

} // namespace passwalk
