#include "core/passes/Register.h"

#include "core/passes/fold/Passes.h"
#include "core/passes/hoisting/Passes.h"

namespace passwalk {

void registerOwnPasses() {
  fold::registerFoldPasses();
  hoisting::registerHoistingPasses();
}

void registerPassExtensions(mlir::DialectRegistry& registry) {
  fold::registerFoldingExtension(registry);
}

} // namespace passwalk
