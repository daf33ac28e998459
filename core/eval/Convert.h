// Kernels that change the element type.
#pragma once

#include "core/eval/Tensor.h"

namespace passwalk::eval {

/// Integers wrap, floats round to the nearest, and a float becomes an integer by dropping its
/// fraction. A float that the integer cannot hold gives what x86-64 gives. A complex number loses
/// its imaginary part, and anything but zero is true.
Tensor convert(const Tensor& x, ElementType type);

/// The same bytes as another type. A narrower type adds a last dimension; a wider one takes it.
Tensor bitcast(const Tensor& x, ElementType type);

Tensor makeComplex(const Tensor& real, const Tensor& imaginary);
Tensor realPart(const Tensor& x);
Tensor imaginaryPart(const Tensor& x);

} // namespace passwalk::eval
