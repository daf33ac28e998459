#include "core/passes/Register.h"

#include "core/passes/hoisting/Passes.h"

namespace passwalk {

void registerOwnPasses() {
  hoisting::registerHoistingPasses();
}

void registerPassExtensions(mlir::DialectRegistry&) {}

} // namespace passwalk
