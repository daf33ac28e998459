#pragma once

#include "core/dialects/chlo/Chlo.h"
#include "core/dialects/sdy/Sdy.h"
#include "core/dialects/stablehlo/Stablehlo.h"
#include "core/dialects/tf/Tf.h"
#include "core/dialects/tfl/Tfl.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Pass/Pass.h>

namespace passwalk::interop {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "core/passes/interop/Passes.h.inc"

} // namespace passwalk::interop
