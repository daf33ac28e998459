#include "core/passes/Register.h"

#include "core/passes/annotate/Passes.h"
#include "core/passes/clusters/Passes.h"
#include "core/passes/edits/Passes.h"
#include "core/passes/fold/Passes.h"
#include "core/passes/formats/Passes.h"
#include "core/passes/hoisting/Passes.h"
#include "core/passes/host/Passes.h"
#include "core/passes/interop/Passes.h"
#include "core/passes/islands/Passes.h"
#include "core/passes/legalize/Passes.h"
#include "core/passes/quantize/Passes.h"
#include "core/passes/replicate/Passes.h"
#include "core/passes/resources/Passes.h"
#include "core/passes/saved_model/Passes.h"
#include "core/passes/sdy/Passes.h"
#include "core/passes/shapes/Passes.h"
#include "core/passes/tpu/Passes.h"

namespace passwalk {

void registerOwnPasses() {
  annotate::registerAnnotatePasses();
  clusters::registerClustersPasses();
  edits::registerEditsPasses();
  fold::registerFoldPasses();
  formats::registerFormatsPasses();
  hoisting::registerHoistingPasses();
  host::registerHostPasses();
  interop::registerInteropPasses();
  islands::registerIslandsPasses();
  legalize::registerLegalizePasses();
  quantize::registerQuantizePasses();
  replicate::registerReplicatePasses();
  resources::registerResourcesPasses();
  saved_model::registerSavedModelPasses();
  sdy::registerSdyPasses();
  shapes::registerShapesPasses();
  tpu::registerTpuPasses();
}

void registerPassExtensions(mlir::DialectRegistry& registry) {
  fold::registerFoldingExtension(registry);
  fold::registerStablehloExtension(registry);
}

} // namespace passwalk
