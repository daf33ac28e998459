#include "core/client/view/scene/OpCensus.h"

#include "core/client/view/model/Types.h"

#include "core/client/view/scene/Remarks.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace passwalk {

model::Role ownRoleOf(const Op& op) {
  if (!op.symbolName().empty())
    return model::Role::Plumbing;
  const model::Role role = model::roleOf(op);
  const bool delegates = op.blocks.empty() ? isCall(op) : op.dialect() != "linalg";
  return role == model::Role::Arithmetic && delegates ? model::Role::Plumbing : role;
}

void OpCensus::add(OpId id, const Op& op) {
  const bool isOnFloats = op.resultCount > 0 && model::holdsFloats(op.values.front());
  add({op.name, id, ownRoleOf(op), isOnFloats, 1});
}

void OpCensus::add(const OpCensus& other) {
  for (const auto& [name, kind] : other.kinds_)
    add(kind);
}

void OpCensus::add(const Kind& kind) {
  if (const auto [entry, isNew] = kinds_.try_emplace(kind.name, kind); !isNew) {
    entry->second.count = llvm::SaturatingAdd(entry->second.count, kind.count);
    entry->second.isOnFloats |= kind.isOnFloats;
  }
}

std::vector<OpCensus::Kind> OpCensus::kinds() const {
  std::vector<Kind> sorted;
  sorted.reserve(kinds_.size());
  for (const auto& [name, kind] : kinds_)
    sorted.push_back(kind);
  std::ranges::sort(sorted, [](const Kind& one, const Kind& other) {
    return std::tuple(other.role, other.isOnFloats, other.count, one.name.view()) <
           std::tuple(one.role, one.isOnFloats, one.count, other.name.view());
  });
  return sorted;
}

} // namespace passwalk
