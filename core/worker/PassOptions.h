#pragma once

#include <string>
#include <vector>

namespace mlir {
class PassRegistryEntry;
} // namespace mlir

namespace passwalk {

struct PassOption {
  std::string name;
  /// Such as "<int>"; empty for a switch.
  std::string valueKind;
  std::string summary;
  /// The values that it may have, if they can be listed.
  std::vector<std::string> choices;
  /// Empty where it is not known.
  std::string defaultValue;
};

/// The options of a registered pass or pipeline, sorted by name.
std::vector<PassOption> optionsOf(const mlir::PassRegistryEntry& entry);

} // namespace passwalk
