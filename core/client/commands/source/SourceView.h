// What `source` prints and the Source tab shows: an op's frames, the file of one of them, and the
// ops of that file's lines.
#pragma once

#include "core/client/commands/Session.h"
#include "core/client/commands/source/Frames.h"
#include "core/client/commands/source/SourceFiles.h"

namespace passwalk {

namespace lessons {
struct Lesson;
} // namespace lessons

/// The user's choices. They are names and numbers, and never a file's text.
struct SourceChoices : StatePart {
  std::vector<std::string> folders;
  /// While `op` is the op that is shown, this frame of it is shown, and not the user's innermost.
  OpId op = kNoOp;
  SourcePosition frame;

  void onOpsRenamed(OpMapping newId) override { op = newId(op); }
};

struct SourceRequest {
  Walk walk;
  std::shared_ptr<const Comparison> comparison;
  OpId selected = kNoOp;
  OpId chosenOp = kNoOp;
  SourcePosition chosenFrame;
  SourceSearch search;
  /// While a lesson is open, its IR can name no file that the lesson itself may not read.
  std::shared_ptr<const lessons::Lesson> lesson;

  static SourceRequest of(const SessionState& state);
  friend bool operator==(const SourceRequest&, const SourceRequest&) = default;
};

/// The ops that a line makes, itself or through its calls.
struct LineOps {
  size_t count = 0;
  ChangeCounts changes;

  Status status() const;
  /// Returns "3 ops", or "3 ops +1 −2".
  std::string str() const;
};

struct SourceView {
  /// This is the selected op, or else the one that the step is about, or else the first that has a
  /// location.
  OpId op = kNoOp;
  std::string title;
  std::vector<SourceFrame> frames;
  /// For each frame, whether its file is there to be shown.
  std::vector<bool> isAtHand;
  /// A position in `frames`, unless that is empty.
  size_t current = 0;
  /// The file of the current frame. If it is null or lacks the line, `problem` says so.
  std::shared_ptr<const SourceText> text;
  absl::Status problem;
  absl::flat_hash_map<uint32_t, LineOps> lines;
};

/// Keeps the last file and its counts, so that going from op to op in one file reads nothing.
class SourceViewer {
public:
  SourceView view(const SourceRequest& request);

private:
  absl::StatusOr<std::shared_ptr<const SourceText>> textOf(const SourceRequest& request, Text file);

  std::shared_ptr<const SourceText> text_;
  /// The address of a text that the walk holds, or the `fileStampOf` one that was read.
  uint64_t stamp_ = 0;
  std::tuple<PerSide<Snapshot>, Text> counted_;
  absl::flat_hash_map<uint32_t, LineOps> lines_;
};

} // namespace passwalk
