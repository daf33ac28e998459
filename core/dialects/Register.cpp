#include "core/dialects/Register.h"

#include "core/dialects/chlo/Chlo.h"
#include "core/dialects/quantfork/Quantfork.h"
#include "core/dialects/sdy/Sdy.h"
#include "core/dialects/stablehlo/Attributes.h"
#include "core/dialects/tf/Tf.h"
#include "core/dialects/tf_device/TfDevice.h"
#include "core/dialects/tf_executor/TfExecutor.h"
#include "core/dialects/tf_saved_model/TfSavedModel.h"
#include "core/dialects/tf_type/TfType.h"
#include "core/dialects/tfl/Tfl.h"
#include "core/dialects/tfr/Tfr.h"

namespace passwalk {

void registerOwnDialects(mlir::DialectRegistry& registry) {
  registry.insert<tf::TfDialect, tf_device::TfDeviceDialect, tf_executor::TfExecutorDialect,
                  tf_saved_model::TfSavedModelDialect, tf_type::TfTypeDialect>();
  registry.insert<quantfork::QuantforkDialect, tfl::TflDialect, tfr::TfrDialect>();
  registry.insert<chlo::ChloDialect, sdy::SdyDialect, stablehlo::StablehloDialect>();
}

} // namespace passwalk
