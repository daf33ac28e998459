// What each `Binary` does to two elements. Private to the kernels that loop over elements.
#pragma once

#include "core/eval/Elementwise.h"

namespace passwalk::eval {

template <typename Wide>
using BinaryFunction = Wide (*)(Wide, Wide);

/// Null where `function` is not defined.
BinaryFunction<uint64_t> onIntegers(Binary function, ElementType type);
BinaryFunction<double> onReals(Binary function);
BinaryFunction<Complex> onComplex(Binary function);

/// Calls `visit` with the `BinaryFunction` that computes `function` on elements of `type`.
template <typename Visitor>
Tensor withFunction(Binary function, ElementType type, Visitor visit) {
  auto visitIfDefined = [&](auto onElements) {
    if (!onElements)
      refuseType(type);
    return visit(onElements);
  };
  if (domainOf(type) == Domain::Real)
    return visitIfDefined(onReals(function));
  if (domainOf(type) == Domain::Complex)
    return visitIfDefined(onComplex(function));
  return visitIfDefined(onIntegers(function, type));
}

} // namespace passwalk::eval
