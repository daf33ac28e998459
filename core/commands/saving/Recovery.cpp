#include "core/commands/saving/Recovery.h"

#include "core/commands/saving/Saving.h"
#include "core/support/Folders.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>

namespace passwalk {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCopyName = "walk.passwalk";
constexpr const char* kTitleName = "title";

/// A descriptor that holds the folder's lock, or -1 if another does.
int lockFolder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
    close(descriptor);
    return -1;
  }
  return descriptor;
}

void removeFolder(const fs::path& folder) {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

/// The passes that the user has run. Reading on in a log makes a new history, but none of these.
std::vector<const PassRun*> ownPassesOf(const Walk& walk) {
  std::vector<const PassRun*> passes;
  if (walk)
    for (const Branch& branch : walk.history->branches)
      for (const Leg& leg : branch.legs())
        if (!leg.pass->dumped)
          passes.push_back(leg.pass.get());
  return passes;
}

bool holdsSameWork(const SessionState& one, const load::SavedWalk& other) {
  return (one.walk.history == other.walk.history ||
          ownPassesOf(one.walk) == ownPassesOf(other.walk)) &&
         one.bookmarks == other.bookmarks && one.notes == other.notes &&
         std::ranges::equal(one.rules, other.rules, {}, &UserRule::line, &UserRule::line);
}

} // namespace

std::vector<LostWalk> lostWalks() {
  std::vector<std::pair<fs::file_time_type, LostWalk>> found;
  std::error_code error;
  for (const fs::directory_entry& folder : fs::directory_iterator(statePath("recovery"), error)) {
    const fs::path copy = folder.path() / kCopyName;
    const fs::file_time_type time = fs::last_write_time(copy, error);
    if (const int lock = error ? -1 : lockFolder(folder); lock >= 0) {
      close(lock);
      found.push_back(
          {time, {copy, printable(readFile(folder.path() / kTitleName).value_or("a walk"))}});
    }
  }
  std::ranges::sort(found, std::greater(), [](const auto& each) { return each.first; });
  std::vector<LostWalk> lost(found.size());
  std::ranges::transform(found, lost.begin(), [](const auto& each) { return each.second; });
  return lost;
}

void discard(const LostWalk& lost) { removeFolder(fs::path(lost.path).parent_path()); }

void retire(const LostWalk& lost) {
  std::error_code error;
  fs::rename(lost.path, statePath("recovered.passwalk"), error);
  if (!error)
    discard(lost);
}

Autosave::Autosave() : thread_([this](const std::stop_token& stop) { serve(stop); }) {}

Autosave::~Autosave() {
  task_.cancel();
  thread_.request_stop();
  thread_.join();
  if (lock_ >= 0) {
    removeFolder(folder_);
    close(lock_);
  }
}

void Autosave::offer(const SessionState& state) {
  if (state.lesson)
    return;
  // The window asks in every frame, so nothing is copied until there is new work.
  if (holdsSameWork(state, offered_)) {
    offered_.walk = state.walk;
    return;
  }
  offered_ = savedWalkOf(state);
  if (holdsSameWork(state, {.rules = state.rules}))
    return;
  const std::scoped_lock lock(mutex_);
  waiting_ = offered_;
  changed_.notify_one();
}

void Autosave::serve(const std::stop_token& stop) {
  // Pausing this many times as long as a copy took keeps the cost of large walks low.
  constexpr int kPauseFactor = 4;
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return waiting_.has_value(); }) &&
         !stop.stop_requested()) {
    std::optional<load::SavedWalk> saved = std::exchange(waiting_, std::nullopt);
    lock.unlock();
    const auto start = Task::Clock::now();
    if (saved)
      write(*saved);
    saved.reset();
    lock.lock();
    changed_.wait_for(lock, stop, kPauseFactor * (Task::Clock::now() - start),
                      [] { return false; });
  }
}

// A failure is not the user's concern: they did not ask for the copy, and `save` reports its own.
void Autosave::write(const load::SavedWalk& saved) {
  if (lock_ < 0) {
    folder_ = statePath("recovery/XXXXXX");
    lock_ = mkdtemp(folder_.data()) ? lockFolder(folder_) : -1;
  }
  const absl::StatusOr<std::string> bytes = load::encodeWalk(saved, task_);
  if (lock_ < 0 || !bytes.ok())
    return;
  writeFile(cat(folder_, '/', kTitleName), baseName(saved.walk.branch().input().source->name))
      .IgnoreError();
  writeFile(cat(folder_, '/', kCopyName), *bytes, Durability::OutlastsPowerCut).IgnoreError();
}

} // namespace passwalk
