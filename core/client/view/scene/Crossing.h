// Chooses the tensors that a closed box shows as its input and its output.
#pragma once

#include "core/common/history/Snapshot.h"

#include <absl/container/flat_hash_set.h>

#include <array>

namespace passwalk {

/// The tensors that enter a box, or those that leave it.
class Crossing {
public:
  using Priority = std::array<int64_t, 3>;

  /// Of several tensors, the one with the greatest priority is shown, and then the largest. A
  /// scalar is mostly a counter or a setting, so it counts only if it is a float and `isResult`.
  void offer(const Value& candidate, const Priority& priority = {}, bool isResult = false);

  size_t size() const { return all_.size(); }
  /// Returns "8x64", with ", …" if there are others. It is empty if that shape is unknown.
  std::string text() const;

private:
  const Value* value_ = nullptr;
  std::pair<Priority, uint64_t> key_{};
  absl::flat_hash_set<const Value*> all_;
};

} // namespace passwalk
