#pragma once

namespace passwalk {

/// `mlir-opt` with our dialects and passes. Returns its exit status.
int runOpt(int argc, char** argv);

} // namespace passwalk
