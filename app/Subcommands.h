#pragma once

/// Each takes the arguments from its own name on, and returns the exit status.
namespace passwalk::app {

int runRepl(int argc, char** argv);
int runTrace(int argc, char** argv);
int runEval(int argc, char** argv);
int runCheck(int argc, char** argv);
int runReduce(int argc, char** argv);
int runShard(int argc, char** argv);
int runDiff(int argc, char** argv);
int runRender(int argc, char** argv);
int runTiles(int argc, char** argv);
int runWindow(int argc, char** argv);

} // namespace passwalk::app
