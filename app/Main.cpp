#include "core/engine/Opt.h"

#include <string_view>

int main(int argc, char** argv) {
  if (argc > 1 && std::string_view(argv[1]) == "opt")
    return passwalk::runOpt(argc - 1, argv + 1);
  return 2;
}
