#include "core/dialects/Register.h"

namespace passwalk {

void registerOwnDialects(mlir::DialectRegistry&) {}

} // namespace passwalk
