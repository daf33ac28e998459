#include "Probes.h"
#include "core/engine/Protocol.h"
#include "core/worker/Server.h"

#include <nlohmann/json.hpp>

#include <iostream>

int main(int argc, char** argv) {
  using namespace passwalk;
  const std::string_view probe = argc > 1 ? argv[1] : "";
  if (probe == kWorkerArgument)
    return serveAsWorker();
  if (argc != 3 || (probe != "frames" && probe != "movement")) {
    std::cerr << "usage: window_bench frames|movement FILE\n";
    return 2;
  }
  const absl::StatusOr<bench::Samples> samples =
      probe == "frames" ? bench::measureFrames(argv[2]) : bench::measureMovement(argv[2]);
  if (!samples.ok()) {
    std::cerr << samples.status() << '\n';
    return 1;
  }
  std::cout << nlohmann::json(*samples) << '\n';
}
