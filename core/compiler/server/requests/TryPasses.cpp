// Runs each of many pipelines on the IR of a step, and replies with a `Trial` for each, in order.
//
// The passes run in forks, so the IR stays as it is, and a pass that hangs or crashes costs only
// its own answer. The user did not ask for these passes, so they can open no file and print
// nothing.

#include "core/common/support/Fork.h"
#include "core/compiler/server/execution/RunPass.h"
#include "core/compiler/server/requests/Handlers.h"
#include "core/compiler/server/requests/Tidying.h"

#include <llvm/ADT/ScopeExit.h>
#include <mlir/IR/Verifier.h>

#include <csignal>
#include <cstring>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

namespace passwalk {
namespace {

/// This lies in shared memory, so that the next fork can go on however the last one ended.
struct TrialProgress {
  /// The first pipeline that has not been reported.
  uint32_t next = 0;
  double secondsUsed = 0;

  bool goesOn(const protocol::TryPasses& request) const {
    return next < request.pipelines.size() && secondsUsed < request.secondsInAll;
  }
};

double processorSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// What the IR is like before any pass.
struct Untouched {
  mlir::OperationFingerPrint fingerprint;
  std::optional<uint64_t> hashIfTidied;
};

/// Most passes leave the IR alone, so one fork goes on until a pass has changed its copy.
void tryInFork(mlir::Operation* module, const Untouched& untouched,
               const protocol::TryPasses& request, TrialProgress& progress) {
  silenceProcess();
  // No pass may open a file. The one descriptor allowed is in use, and `poll` fails with fewer.
  dup2(STDOUT_FILENO, STDIN_FILENO);
  const rlimit one{1, 1};
  setrlimit(RLIMIT_NOFILE, &one);
  // The window tries passes unasked, on whatever file is open.
  const FileAccess::Scope confined(std::make_shared<const Confinement>("a trial"));
  module->getContext()->getDiagEngine().registerHandler([](mlir::Diagnostic&) {});
  for (bool isChanged = false; !isChanged && progress.goesOn(request);) {
    const double start = processorSeconds();
    setTimer(ITIMER_PROF, request.secondsEach);
    Trial trial{.pass = progress.next, .outcome = Trial::Outcome::Fails};
    const std::string& pipeline = request.pipelines[trial.pass];
    bool usedDriver = false;
    const bool hasRun = runUnrecorded(pipeline, module, &usedDriver);
    isChanged = mlir::OperationFingerPrint(module) != untouched.fingerprint;
    if (hasRun && !isChanged) {
      trial.outcome = Trial::Outcome::LeavesAlone;
    } else if (hasRun && mlir::succeeded(mlir::verify(module))) {
      trial.outcome = Trial::Outcome::Changes;
      module->walk([&](mlir::Operation*) { ++trial.opCount; });
      // A pass that tidies without a driver means to, and so does the one that is the bare driver.
      setTimer(ITIMER_PROF, 2 * request.secondsEach);
      if (usedDriver && pipeline != "canonicalize" && untouched.hashIfTidied &&
          tidyAndHash(module) == untouched.hashIfTidied)
        trial.outcome = Trial::Outcome::Tidies;
    }
    // A report that is cut short would garble all later ones.
    setTimer(ITIMER_PROF, 0);
    progress.secondsUsed += processorSeconds() - start;
    ++progress.next;
    reply(trial);
  }
}

} // namespace

absl::StatusOr<protocol::Done> handle(Workspace& workspace, const protocol::TryPasses& request) {
  RETURN_IF_ERROR(requireValid(workspace));
  const auto failure = [] {
    return absl::InternalError(cat("the passes cannot be tried: ", std::strerror(errno)));
  };
  void* shared = mmap(nullptr, sizeof(TrialProgress), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED)
    return failure();
  const llvm::scope_exit release([&] { munmap(shared, sizeof(TrialProgress)); });
  TrialProgress& progress = *new (shared) TrialProgress;

  const Untouched untouched{mlir::OperationFingerPrint(*workspace.module),
                            hashIfTidied(*workspace.module, request.secondsEach)};
  while (progress.goesOn(request)) {
    const uint32_t first = progress.next;
    const Fork fork;
    if (fork.isChild()) {
      tryInFork(*workspace.module, untouched, request, progress);
      fork.exit();
    }
    const std::optional<Fork::Result> end = fork.wait();
    if (!end)
      return failure();
    if ((end->status == 0 && progress.next > first) || progress.next == request.pipelines.size())
      continue;
    const bool isLate = end->wasKilledBy(SIGPROF);
    progress.secondsUsed += isLate ? request.secondsEach : 0;
    reply(Trial{.pass = progress.next++,
                .outcome = isLate ? Trial::Outcome::TakesTooLong : Trial::Outcome::Crashes});
  }
  while (progress.next < request.pipelines.size())
    reply(Trial{.pass = progress.next++});
  return protocol::Done{};
}

} // namespace passwalk
