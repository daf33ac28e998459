#pragma once

#include "core/common/history/Op.h"

namespace passwalk {

/// The identities of a module's ops, in the order of its text. Bytecode has no place for them, so
/// they travel beside it.
struct PackedIdentities {
  struct Entry {
    OpId id = kNoOp;
    SourcePosition written;
    std::vector<Text> names;
    std::vector<Text> labels{};
    static auto fields(auto& self) {
      return std::tie(self.id, self.written, self.names, self.labels);
    }
  };

  std::vector<Entry> entries;
  uint32_t idLimit = 0;
  /// This is greater than the number in every generated name, such as the 7 of `%sum.7`.
  uint32_t nextSuffix = 1;

  static auto fields(auto& self) { return std::tie(self.entries, self.idLimit, self.nextSuffix); }
};

/// This is what `Checkpoint::packed` encodes.
struct PackedModule {
  std::string bytecode;
  PackedIdentities identities;
  bool isVerified = true;

  static auto fields(auto& self) {
    return std::tie(self.bytecode, self.identities, self.isVerified);
  }
};

} // namespace passwalk
