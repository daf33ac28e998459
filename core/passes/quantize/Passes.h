#pragma once

#include "core/dialects/quantfork/Quantfork.h"
#include "core/dialects/tf/Tf.h"
#include "core/dialects/tfl/Tfl.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Pass/Pass.h>

namespace passwalk::quantize {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "core/passes/quantize/Passes.h.inc"

} // namespace passwalk::quantize
