#pragma once

#include "core/commands/Session.h"
#include "core/load/saved/SavedWalk.h"

#include <condition_variable>
#include <thread>

/// Getting a walk back after a crash.
///
/// Each run keeps a copy of its walk in a folder of its own, and holds a lock on that folder, which
/// the system lifts however the process ends. A copy in a folder that nobody locks is a lost walk.
namespace passwalk {

struct LostWalk {
  std::string path;
  /// The name of its input.
  std::string title;
};

/// The latest first.
std::vector<LostWalk> lostWalks();
void discard(const LostWalk& lost);
/// Stops offering it. The last one so retired stays on the disk, as `recovered.passwalk`.
void retire(const LostWalk& lost);

/// Writes the copy on a thread of its own, and deletes it when the run ends in order.
class Autosave {
public:
  Autosave();
  ~Autosave();
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;

  /// Call after each command. It returns at once. Loading or moving about makes no new copy.
  void offer(const SessionState& state);

private:
  void serve(const std::stop_token& stop);
  void write(const load::SavedWalk& saved);

  /// Only the thread uses these two.
  std::string folder_;
  int lock_ = -1;

  load::SavedWalk offered_;
  Task task_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<load::SavedWalk> waiting_;
  std::jthread thread_;
};

} // namespace passwalk
