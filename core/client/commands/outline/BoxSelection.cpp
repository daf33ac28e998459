#include "core/client/commands/outline/BoxSelection.h"

#include <absl/strings/numbers.h>

namespace passwalk {

std::optional<BoxKey> parseBoxKey(std::string_view reference) {
  constexpr std::string_view kPrefix = "box:";
  uint64_t key = 0;
  if (reference.starts_with(kPrefix) &&
      absl::SimpleAtoi(std::string(reference.substr(kPrefix.size())), &key))
    return BoxKey{key};
  return std::nullopt;
}

} // namespace passwalk
