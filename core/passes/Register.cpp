#include "core/passes/Register.h"

namespace passwalk {

void registerOwnPasses() {}

void registerPassExtensions(mlir::DialectRegistry&) {}

} // namespace passwalk
