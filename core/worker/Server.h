#pragma once

namespace passwalk {

/// Serves an `Engine` on `kWorkerDescriptor` until it hangs up. Returns the exit status.
int serveAsWorker();

} // namespace passwalk
