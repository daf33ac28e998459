#pragma once

#include <mlir/Bytecode/BytecodeOpInterface.h>
#include <mlir/IR/Dialect.h>
#include <mlir/IR/OpImplementation.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>

#include "core/dialects/quantfork/QuantforkDialect.h.inc"

#define GET_OP_CLASSES
#include "core/dialects/quantfork/QuantforkOps.h.inc"
