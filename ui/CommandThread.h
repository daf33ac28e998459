#pragma once

#include "core/commands/Interpreter.h"
#include "ui/WindowCommands.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace passwalk::ui {

struct StyledText {
  Style style;
  std::string text;
};

/// Runs the window's commands in order on a thread of their own, so that the window never waits.
class CommandThread : private Output {
public:
  /// Statements, and the file that they are from, if any.
  using Script = std::pair<std::vector<Statement>, std::string>;

  explicit CommandThread(std::optional<std::chrono::duration<double>> timeLimit);
  ~CommandThread() override;
  CommandThread(const CommandThread&) = delete;
  CommandThread& operator=(const CommandThread&) = delete;

  /// The scripts run as one, up to the first command that fails. In a file, that counts as
  /// failed work, not as a bad request.
  void submit(std::vector<Script> scripts);
  /// The argument is taken as it is, whatever it holds.
  void submit(std::string command, std::string argument = {});
  void submitText(std::string_view text) { submit({{parseScript(text), ""}}); }

  /// Stops the running command, and drops those that wait.
  void cancel();

  /// All that the commands have done since the last call.
  struct News {
    SessionState state;
    std::vector<StyledText> transcript;
    std::vector<ViewChange> viewChanges;
    bool isBusy = false;
    bool wantsToQuit = false;
    /// Of a command that has run for long enough to mention it.
    std::string activity;
  };
  News takeNews();

  /// Of the last command that was submitted and has ended.
  absl::Status lastStatus() const;
  const Interpreter& interpreter() const { return interpreter_; }

private:
  void serve();
  absl::Status execute(Session& session, const std::vector<Script>& scripts);
  void write(Style style, std::string_view text) override;
  void complain(std::string_view message) override;

  const Interpreter interpreter_;
  const std::optional<std::chrono::duration<double>> timeLimit_;
  Task task_;

  mutable std::mutex mutex_;
  std::condition_variable submitted_;
  std::deque<std::vector<Script>> queue_;
  News news_;
  absl::Status lastStatus_;
  Task::Clock::time_point startedAt_ = Task::Clock::now();
  bool isCancelled_ = false;
  bool isStopping_ = false;
  std::thread thread_;
};

} // namespace passwalk::ui
