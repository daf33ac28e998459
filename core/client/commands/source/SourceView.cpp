#include "core/client/commands/source/SourceView.h"

#include "core/client/commands/Comparison.h"
#include "core/client/commands/Printing.h"
#include "core/client/commands/interpreter/LessonRunner.h"
#include "core/client/view/model/Model.h"
#include "core/common/support/Folders.h"
#include "core/common/support/Status.h"

namespace passwalk {
namespace {

const Op* latestRecordOf(const Subject& subject, OpId id) {
  const Op* op = subject.snapshots.after.find(id);
  return op ? op : subject.snapshots.before.find(id);
}

OpId opToShow(const Subject& subject, OpId selected) {
  for (const OpId id : {selected, subject.focus})
    if (latestRecordOf(subject, id))
      return id;
  for (const Change& change : subject.changes)
    if (const Op* op = latestRecordOf(subject, change.op); op && op->blocks.empty())
      return change.op;
  const Snapshot& snapshot = subject.snapshots.after;
  for (const OpId id : snapshot.preorder())
    if (const Op& op = snapshot.op(id); op.source && op.hasOwnSource() && op.resultCount > 0)
      return id;
  return snapshot.find(kRootOp) && snapshot.place(kRootOp).firstChild != kNoOp
             ? snapshot.place(kRootOp).firstChild
             : kNoOp;
}

/// JAX ends a stack at the function around the op. While that has just one call, the stack goes on
/// with that of the call.
std::vector<SourceFrame> framesThroughCalls(const Snapshot& snapshot, OpId id) {
  using Kind = SourceFrame::Kind;
  std::vector<SourceFrame> frames = framesOf(snapshot.op(id));
  if (id == kRootOp || std::ranges::count(frames, Kind::Innermost, &SourceFrame::kind) != 1)
    return frames;
  const auto model = model::Model::of(snapshot);
  while (frames.size() < CallFrame::kDeepest) {
    const std::span calls = model->calls().callsOf(model->calls().functionOf(id));
    if (calls.size() != 1)
      break;
    id = calls.front();
    std::vector<SourceFrame> outer = framesOf(snapshot.op(id));
    std::erase_if(outer, [](const SourceFrame& frame) { return frame.kind == Kind::Input; });
    // TensorFlow's stacks are whole already, and a function may call itself.
    if (std::ranges::count(outer, Kind::Innermost, &SourceFrame::kind) != 1 ||
        std::ranges::count(frames, outer.back().position, &SourceFrame::position) > 0)
      break;
    outer.front().kind = Kind::Caller;
    frames.insert(std::ranges::find(frames, Kind::Input, &SourceFrame::kind), outer.begin(),
                  outer.end());
  }
  return frames;
}

/// Where paths are cut to their last part, a library's file is told only by not being at hand.
size_t preferredFrame(const SourceView& view) {
  const auto rankOf = [&](size_t index) {
    const SourceFrame& frame = view.frames[index];
    return std::tuple(frame.kind == SourceFrame::Kind::Input,
                      isLibraryFile(frame.position.file.view()), !view.isAtHand[index]);
  };
  size_t best = 0;
  for (size_t index = 1; index < view.frames.size(); ++index)
    if (rankOf(index) < rankOf(best))
      best = index;
  return best;
}

absl::flat_hash_map<uint32_t, LineOps> countByLine(const Subject& subject, Text file) {
  absl::flat_hash_map<uint32_t, LineOps> counts;
  absl::InlinedVector<uint32_t, 16> lines;
  const auto findLines = [&](const Op& op) {
    lines.clear();
    forEachPosition(op, [&](const SourcePosition& position) {
      if (position.file == file && std::ranges::count(lines, position.line) == 0)
        lines.push_back(position.line);
    });
    return std::span(lines);
  };
  for (const OpId id : subject.snapshots.after.preorder())
    for (const uint32_t line : findLines(subject.snapshots.after.op(id)))
      ++counts[line].count;
  for (const Change& change : subject.changes)
    if (const Op* op = latestRecordOf(subject, change.op))
      for (const uint32_t line : findLines(*op))
        counts[line].changes.add(change);
  return counts;
}

} // namespace

SourceRequest SourceRequest::of(const SessionState& state) {
  const auto& choices = state.get<SourceChoices>();
  return {.walk = state.walk,
          .comparison = state.comparison,
          .selected = state.selected,
          .chosenOp = choices.op,
          .chosenFrame = choices.frame,
          .search = {choices.folders, state.path},
          .lesson = lessonOf(state) ? lessonOf(state)->lesson : nullptr};
}

Status LineOps::status() const {
  const auto parts = signedCounts(changes);
  return parts.empty()       ? Status::Unchanged
         : parts.size() == 1 ? parts.front().first
                             : Status::Changed;
}

std::string LineOps::str() const {
  std::string text = counted(count, "op");
  for (const auto& [status, part] : signedCounts(changes))
    text += cat(' ', part);
  return text;
}

absl::StatusOr<std::shared_ptr<const SourceText>> SourceViewer::textOf(const SourceRequest& request,
                                                                       Text file) {
  const auto isKept = [&](const std::string& path, uint64_t stamp) {
    if (std::exchange(stamp_, stamp) != stamp || (text_ && text_->path() != path))
      text_.reset();
    return text_ != nullptr;
  };
  if (const auto held = textInBranch(request.walk.branch(), file.view())) {
    if (held->empty())
      return invalidArgument("the walk does not hold the lines of ", file);
    if (!isKept(file.str(), reinterpret_cast<uintptr_t>(held->data())))
      text_ = std::make_shared<const SourceText>(file.str(), *held, request.walk.history);
    return text_;
  }
  ASSIGN_OR_RETURN(auto path, request.search.find(file.view()));
  if (!isKept(path, fileStampOf(path))) {
    ASSIGN_OR_RETURN(auto read, SourceText::read(path));
    text_ = std::make_shared<const SourceText>(std::move(read));
  }
  return text_;
}

SourceView SourceViewer::view(const SourceRequest& request) {
  const FileAccess::Scope confined(request.lesson ? confinementOf(*request.lesson) : nullptr);
  const Branch& branch = request.walk.branch();
  const Subject subject =
      request.comparison ? request.comparison->subject : Subject::of(branch, request.walk.step);
  SourceView view;
  view.op = opToShow(subject, request.selected);
  if (const Op* op = latestRecordOf(subject, view.op)) {
    view.title = op->title();
    const PerSide<Snapshot>& sides = subject.snapshots;
    view.frames =
        framesThroughCalls(sides.after.find(view.op) ? sides.after : sides.before, view.op);
  }
  if (view.frames.empty()) {
    view.problem = invalidArgument(view.title.empty() ? "the IR" : view.title, " has no location");
    return view;
  }
  absl::flat_hash_map<Text, bool> isAtHand;
  for (const SourceFrame& frame : view.frames) {
    const std::string_view name = frame.position.file.view();
    const auto [known, isNew] = isAtHand.try_emplace(frame.position.file);
    if (isNew)
      known->second = textInBranch(branch, name) || request.search.find(name).ok();
    view.isAtHand.push_back(known->second);
  }
  const auto chosen = std::ranges::find(view.frames, request.chosenFrame, &SourceFrame::position);
  view.current = request.chosenOp == view.op && chosen != view.frames.end()
                     ? chosen - view.frames.begin()
                     : preferredFrame(view);

  const SourcePosition& position = view.frames[view.current].position;
  const auto text = textOf(request, position.file);
  view.problem = text.status();
  if (!text.ok())
    return view;
  view.text = *text;
  if (position.line > view.text->lineCount())
    view.problem = invalidArgument(
        printable(view.text->path()), " has only ", counted(view.text->lineCount(), "line"),
        ", and the IR names line ", withCommas(position.line), "; it may have changed since");
  if (const std::tuple key(subject.snapshots, position.file); std::exchange(counted_, key) != key)
    lines_ = countByLine(subject, position.file);
  view.lines = lines_;
  return view;
}

} // namespace passwalk
