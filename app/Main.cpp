#include "app/Subcommands.h"
#include "core/engine/Protocol.h"
#include "core/worker/Opt.h"
#include "core/worker/Server.h"

#ifdef PASSWALK_MIMALLOC
#include <mimalloc.h>
#include <unistd.h>
#endif

namespace {

/// MLIR cannot go on after a failed allocation, and mimalloc would abort without a word. The engine
/// reports a worker's end, and knows this one by its status.
void nameLackOfMemory([[maybe_unused]] bool isWorker) {
#ifdef PASSWALK_MIMALLOC
  static const bool isSilent = isWorker;
  mi_register_error(
      [](int error, void*) {
        constexpr std::string_view kMessage = "passwalk: out of memory\n";
        if (error != ENOMEM)
          return;
        if (!isSilent)
          std::ignore = write(STDERR_FILENO, kMessage.data(), kMessage.size());
        _exit(isSilent ? ENOMEM : EXIT_FAILURE);
      },
      nullptr);
#endif
}

} // namespace

int main(int argc, char** argv) {
  using namespace passwalk;
  const std::string_view first = argc > 1 ? argv[1] : "";
  nameLackOfMemory(first == kWorkerArgument);
  if (first == kWorkerArgument)
    return serveAsWorker({argv + 2, argv + argc});

  using Subcommand = std::pair<std::string_view, int (*)(int, char**)>;
  for (const auto& [name, run] : std::initializer_list<Subcommand>{{"opt", runOpt},
                                                                   {"repl", app::runRepl},
                                                                   {"eval", app::runEval},
                                                                   {"check", app::runCheck},
                                                                   {"reduce", app::runReduce},
                                                                   {"shard", app::runShard},
                                                                   {"trace", app::runTrace},
                                                                   {"tiles", app::runTiles},
                                                                   {"diff", app::runDiff},
                                                                   {"render", app::runRender}})
    if (first == name)
      return run(argc - 1, argv + 1);
  return app::runWindow(argc, argv);
}
