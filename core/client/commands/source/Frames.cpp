#include "core/client/commands/source/Frames.h"

#include "core/common/support/Files.h"
#include "core/common/support/Strings.h"

#include <algorithm>

namespace passwalk {
namespace {

/// Returns whether TensorFlow makes an op in the last of `frames`. Where paths are cut to their
/// last part, the frame before it tells that file from a user's `ops.py`.
bool endsInTensorFlow(std::span<const SourceFrame> frames) {
  constexpr std::array<std::string_view, 2> kMakers{"func_graph.py", "op_def_library.py"};
  const std::string_view last = frames.back().position.file.view();
  return last.ends_with("tensorflow/python/framework/ops.py") ||
         (last == "ops.py" &&
          std::ranges::any_of(frames.last(std::min<size_t>(frames.size(), 4)),
                              [&](const SourceFrame& frame) {
                                return std::ranges::count(kMakers, frame.position.file.view()) > 0;
                              }));
}

/// TensorFlow writes Python's stack with the outermost frame first, under the name of the op.
/// Inlining then puts the whole stack of the call after it.
void putInnermostFirst(std::span<SourceFrame> frames) {
  if (!endsInTensorFlow(frames))
    return;
  const Text script = frames.front().position.file;
  for (size_t begin = 0, end = 1; end <= frames.size(); ++end)
    if (const std::span run = frames.subspan(begin, end - begin);
        end == frames.size() || (frames[end].position.file == script && endsInTensorFlow(run))) {
      run.front().function = {};
      std::ranges::reverse(run);
      begin = end;
    }
}

} // namespace

std::string SourceFrame::place() const {
  return cat(baseName(position.file.view()), ':', position.line);
}

std::vector<SourceFrame> framesOf(const Op& op) {
  using Kind = SourceFrame::Kind;
  std::vector<SourceFrame> frames;
  for (const CallStack& stack : op.stacks) {
    const size_t first = frames.size();
    for (const CallFrame* frame = stack.get(); frame; frame = frame->next.get())
      frames.push_back({Kind::Caller, frame->position, frame->name});
    putInnermostFirst(std::span(frames).subspan(first));
    frames[first].kind = Kind::Innermost;
  }
  if (frames.empty() && op.source && op.hasOwnSource())
    frames.push_back({Kind::Innermost, op.source});
  if (op.written && std::ranges::count(frames, op.written, &SourceFrame::position) == 0)
    frames.push_back({Kind::Input, op.written});
  return frames;
}

void forEachPosition(const Op& op, absl::FunctionRef<void(const SourcePosition&)> visit) {
  for (const CallStack& stack : op.stacks)
    for (const CallFrame* frame = stack.get(); frame; frame = frame->next.get())
      visit(frame->position);
  if (op.stacks.empty() && op.source && op.hasOwnSource())
    visit(op.source);
  if (op.written)
    visit(op.written);
}

bool isLibraryFile(std::string_view path) {
  constexpr std::array<std::string_view, 4> kFolders{"site-packages/", "dist-packages/",
                                                     "/lib/python", "/usr/include/"};
  // Python names code that has no file as in "<frozen runpy>".
  return path.starts_with('<') || std::ranges::any_of(kFolders, [&](std::string_view folder) {
           return path.find(folder) != path.npos;
         });
}

} // namespace passwalk
