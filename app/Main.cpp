#include "app/Subcommands.h"
#include "core/engine/Protocol.h"
#include "core/worker/Opt.h"
#include "core/worker/Server.h"

int main(int argc, char** argv) {
  using namespace passwalk;
  const std::string_view first = argc > 1 ? argv[1] : "";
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
