// A repetition of period p covers two neighbouring multiples of p, or one and all that precedes the
// next. So for each p it is enough to extend a match from the multiples of p.

#include "core/client/view/model/Repetitions.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

namespace passwalk::model {

std::vector<Repetition> repetitionsIn(std::span<const uint64_t> tokens) {
  const uint32_t size = tokens.size();
  std::vector<Repetition> found;
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> spans;
  // This has for each position the repetition around it that reaches furthest.
  std::vector<Repetition> around(size);
  for (uint32_t period = 1; period <= size / 2; ++period)
    for (uint32_t at = 0; at + period < size; at += period) {
      if (tokens[at] != tokens[at + period])
        continue;
      // Inside a known repetition, a multiple of its period matches to the end without looking.
      const Repetition known = around[at];
      const bool isImplied = known.period > 0 && period % known.period == 0 &&
                             at + period + known.period <= known.end();
      uint32_t first = isImplied ? known.start : at;
      uint32_t last = isImplied ? known.end() - period : at;
      while (first > 0 && tokens[first - 1] == tokens[first - 1 + period])
        --first;
      while (last + period < size && tokens[last] == tokens[last + period])
        ++last;
      const Repetition repetition{first, last + period - first, period};
      if (repetition.length >= 2 * period && spans.emplace(first, repetition.length).second) {
        found.push_back(repetition);
        for (uint32_t inside = first; inside < repetition.end(); ++inside)
          if (around[inside].end() <= repetition.end())
            around[inside] = repetition;
      }
      at = std::max(at, last / period * period);
    }
  return found;
}

} // namespace passwalk::model
