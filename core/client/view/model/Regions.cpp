#include "core/client/view/model/Regions.h"

namespace passwalk::model {

OpId wrappedOp(const Snapshot& snapshot, OpId island) {
  static const Text islandName("tf_executor.island");
  if (snapshot.op(island).name != islandName)
    return kNoOp;
  const OpId first = snapshot.place(island).firstChild;
  const OpId second = first == kNoOp ? kNoOp : snapshot.place(first).next;
  if (second == kNoOp || snapshot.place(second).next != kNoOp)
    return kNoOp;
  const Op& yield = snapshot.op(second);
  if (yield.operands.size() != snapshot.op(first).resultCount)
    return kNoOp;
  for (uint32_t i = 0; i < yield.operands.size(); ++i)
    if (yield.operands[i] != ValueRef{first, i})
      return kNoOp;
  return first;
}

} // namespace passwalk::model
