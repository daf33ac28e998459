#pragma once

#include "core/dialects/tf/Tf.h"
#include "core/dialects/tf_device/TfDevice.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Pass/Pass.h>

namespace passwalk::shapes {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "core/passes/shapes/Passes.h.inc"

} // namespace passwalk::shapes
