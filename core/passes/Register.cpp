#include "core/passes/Register.h"

#include "core/passes/annotate/Passes.h"
#include "core/passes/fold/Passes.h"
#include "core/passes/hoisting/Passes.h"
#include "core/passes/islands/Passes.h"
#include "core/passes/replicate/Passes.h"
#include "core/passes/sdy/Passes.h"

namespace passwalk {

void registerOwnPasses() {
  annotate::registerAnnotatePasses();
  fold::registerFoldPasses();
  hoisting::registerHoistingPasses();
  islands::registerIslandsPasses();
  replicate::registerReplicatePasses();
  sdy::registerSdyPasses();
}

void registerPassExtensions(mlir::DialectRegistry& registry) {
  fold::registerFoldingExtension(registry);
  fold::registerStablehloExtension(registry);
}

} // namespace passwalk
