#include "Soundness.h"
#include "core/diff/Matching.h"
#include "core/diff/OpDiff.h"
#include "core/load/foreign/ForeignReader.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace passwalk;
  const absl::StatusOr<Snapshot> snapshot = load::readForeign({"fuzz.mlir", {data, size}});
  if (!snapshot.ok())
    return 0;
  requireSound(*snapshot);
  require(changesBetween(*snapshot, alignedWith(*snapshot, *snapshot)).empty());
  return 0;
}
