#include "core/engine/Opt.h"

#include "core/dialects/Register.h"
#include "core/passes/Register.h"

#include <mlir/InitAllDialects.h>
#include <mlir/InitAllExtensions.h>
#include <mlir/InitAllPasses.h>
#include <mlir/Tools/mlir-opt/MlirOptMain.h>

namespace passwalk {

int runOpt(int argc, char** argv) {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllPasses();
  registerOwnDialects(registry);
  registerPassExtensions(registry);
  registerOwnPasses();
  std::vector<char*> arguments(argv, argv + argc);
  std::string allow = "--allow-unregistered-dialect";
  arguments.insert(arguments.begin() + 1, allow.data());
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(arguments.size(), arguments.data(), "passwalk opt", registry));
}

} // namespace passwalk
