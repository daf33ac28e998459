#include "core/client/commands/interpreter/LessonRunner.h"

#include "core/client/commands/Bookmarks.h"
#include "core/client/commands/Navigation.h"
#include "core/client/commands/Printing.h"
#include "core/client/commands/Running.h"
#include "core/client/commands/interpreter/Interpreter.h"
#include "core/client/commands/saving/Loading.h"
#include "core/client/commands/saving/Saving.h"
#include "core/client/view/model/Regions.h"
#include "core/common/support/Files.h"
#include "core/common/support/Folders.h"
#include "core/common/support/Status.h"

#include <cassert>

namespace passwalk {
namespace {

using PartKind = lessons::Part::Kind;

/// A lesson may come from anyone. Its confinement keeps it from files; these act beyond the lesson
/// in other ways, or are of use only to write.
constexpr auto kForbiddenCommands =
    std::to_array<std::string_view>({"save", "export", "reduce", "recover", "lesson", "example",
                                     "guess", "browse", "paste", "quit", "text", "timeout"});

/// Puts back what a lesson builds on, and leaves the look of the window to the user.
void restore(Session& session, const SessionState& saved) {
  SessionState state = saved;
  state.hasLightTheme = session.state.hasLightTheme;
  state.view.overlay = session.state.view.overlay;
  state.passes = session.state.passes;
  state.get<OpenLesson>() = session.state.get<OpenLesson>();
  state.walkNumber = session.state.walkNumber +
                     (state.get<StepMarks>().draft != session.state.get<StepMarks>().draft);
  if (state.walk.history != session.state.walk.history)
    session.get<Navigation>() = {};
  session.state = std::move(state);
}

/// Restores the state in which the lesson left things, but first asks about work that the learner
/// has added.
absl::Status resume(Session& session, const SessionState& left) {
  RETURN_IF_ERROR(confirmDropping(session, "going on with the lesson", Work::of(left)));
  restore(session, left);
  return absl::OkStatus();
}

/// Returns whether `op` is what the step after `walk` is about, or is drawn in one box with it.
bool isRewrittenNext(const Walk& walk, OpId op) {
  const Snapshot before = walk.snapshot();
  const Step& step = walk.branch().step(walk.step + 1);
  if (step.changes.size() == 1 && before.find(step.changes.front().op))
    return op == step.changes.front().op || model::wrappedOp(before, op) == step.changes.front().op;
  if (before.find(step.subject) &&
      (op == step.subject || model::wrappedOp(before, op) == step.subject ||
       model::wrappedOp(before, step.subject) == op))
    return true;
  return !before.op(op).isConstant && std::ranges::any_of(step.changes, [&](const Change& change) {
    return change.op == op && (change.removed || change.moved || step.subject == kNoOp);
  });
}

/// An op with no result has no value to name it by, so its own name will do.
absl::StatusOr<OpId> guessedOp(Session& session, std::string_view reference) {
  const Snapshot snapshot = session.state.walk.snapshot();
  std::vector<OpId> named = snapshot.preorder();
  std::erase_if(named, [&](OpId id) { return snapshot.op(id).name != reference; });
  if (named.size() > 1)
    return invalidArgument(named.size(), " ops are called ", printable(reference),
                           "; name one by its value");
  return named.empty() ? opHere(session, reference) : named.front();
}

class LessonRunner {
public:
  LessonRunner(const Interpreter& interpreter, Session& session, LessonProgress progress)
      : interpreter_(interpreter), session_(session), progress_(std::move(progress)),
        original_(session.state) {}

  absl::Status openPage(size_t page, std::shared_ptr<const LessonProgress> earlier) {
    assert(page < progress_.lesson->pages.size() && "the lesson must have that page");
    if (earlier)
      RETURN_IF_ERROR(resume(session_, *earlier->left));
    progress_ = {.lesson = progress_.lesson, .page = page, .earlier = std::move(earlier)};
    const lessons::Lesson& lesson = *progress_.lesson;
    const std::string& title = progress_.currentPage().title;
    session_.out(Style::Accent, '\n', lesson.title)(Style::Strong, title.empty() ? "" : ": ",
                                                    title);
    session_.out(Style::Muted,
                 lesson.pages.size() > 1 ? cat("  ", page + 1, " of ", lesson.pages.size()) : "",
                 "\n\n");
    return goOn();
  }

  absl::Status answer(LessonProgress::Response response) {
    assert(progress_.isAsking && !progress_.responses.empty() && "a question must be open");
    RETURN_IF_ERROR(resume(session_, *progress_.left));
    progress_.isAsking = false;
    session_.out(response.isRight ? Style::Added : Style::Plain, response.words, '\n');
    progress_.responses.back() = std::move(response);
    RETURN_IF_ERROR(session_.goTo(session_.state.walk.step + 1));
    printPosition(session_.out, session_.state.walk);
    session_.out(Style::Plain, '\n');
    return goOn();
  }

private:
  absl::Status goOn() {
    session_.state.view.lit.clear();
    session_.state.selected = kNoOp;
    const std::vector<lessons::Part>& parts = progress_.currentPage().parts;
    while (progress_.partsDone < parts.size() && !progress_.isAsking)
      if (absl::Status status = perform(parts[progress_.partsDone++]); !status.ok()) {
        restore(session_, original_);
        session_.state.get<OpenLesson>().progress = original_.get<OpenLesson>().progress;
        return status;
      }
    session_.state.get<OpenLesson>().progress = nullptr;
    progress_.left = std::make_shared<const SessionState>(session_.state);
    session_.state.get<OpenLesson>().progress = std::make_shared<const LessonProgress>(progress_);
    if (!interpreter_.hasWindow())
      session_.out(
          Style::Muted,
          progress_.isAsking
              ? "Answer with 'guess %VALUE' or 'guess OP.NAME', or see it with 'lesson next'.\n"
          : !progress_.isAtEnd() ? "'lesson next', or just Enter, goes on.\n"
          : progress_.page == 0  ? "'step' and 'diff' go on from here.\n"
                                 : "That is the end of this lesson. 'lessons' lists them all.\n");
    return absl::OkStatus();
  }

  absl::Status perform(const lessons::Part& part) {
    printProse(session_.out, part);
    const std::string& path = progress_.lesson->path;
    switch (part.kind) {
    case PartKind::Input:
      // Blank lines make the positions in errors those of the lesson.
      return loadWalk(session_, Source{path, std::string(part.line - 1, '\n') + part.text});
    case PartKind::Question: {
      const Walk& walk = session_.state.walk;
      if (!walk || walk.step == walk.branch().lastStep())
        return invalidArgument(
            printable(path), ':', part.line,
            ": there is no next step to predict; 'start' a pass before this question");
      RETURN_IF_ERROR(session_.readOn(walk.step + 1));
      session_.out(Style::Strong, part.text, '\n');
      progress_.isAsking = true;
      progress_.responses.emplace_back();
      return absl::OkStatus();
    }
    default: {
      const PartKind own =
          interpreter_.hasWindow() ? PartKind::WindowCommands : PartKind::TerminalCommands;
      return part.kind == PartKind::Commands || part.kind == own ? runCommands(part)
                                                                 : absl::OkStatus();
    }
    }
  }

  absl::Status runCommands(const lessons::Part& part) {
    const std::string origin = printable(progress_.lesson->path);
    std::vector<Statement> statements = parseScript(part.text);
    for (Statement& statement : statements) {
      statement.line += part.line - 1;
      if (std::ranges::count(kForbiddenCommands, statement.command) > 0)
        return invalidArgument(origin, ':', statement.line, ": a lesson may not use '",
                               printable(formatted(statement)), "'");
    }
    const FileAccess::Scope confined(confinementOf(*progress_.lesson));
    SessionState& state = session_.state;
    for (const Statement& statement : statements) {
      // What a lesson writes is in the lesson's file, so nobody is asked to save it.
      const Work own = Work::unsavedIn(state);
      RETURN_IF_ERROR(interpreter_.execute(session_, std::span(&statement, 1), origin));
      Work& saved = state.get<SavedWork>().work;
      saved = saved + (Work::unsavedIn(state) - own);
    }
    session_.out(Style::Plain, '\n');
    return absl::OkStatus();
  }

  const Interpreter& interpreter_;
  Session& session_;
  LessonProgress progress_;
  const SessionState original_;
};

} // namespace

std::shared_ptr<const Confinement> confinementOf(const lessons::Lesson& lesson) {
  // In a build, the samples are a link that leads out of the share folder.
  return std::make_shared<const Confinement>(
      "a lesson", std::vector{lesson.path.substr(0, lesson.path.rfind('/') + 1), bundledPath(""),
                              bundledPath("samples"), bundledPath("lessons")});
}

void printProse(Output& out, const lessons::Part& part) {
  constexpr size_t kWidth = 88;
  if (part.kind == PartKind::Code || part.kind == PartKind::Input) {
    for (const std::string_view line : linesOf(part.text))
      out(Style::Plain, "    ", printable(line), '\n');
    out(Style::Plain, '\n');
  }
  if (part.spans.empty())
    return;
  const bool isItem = part.kind == PartKind::Item;
  out(Style::Plain, isItem ? "- " : "");
  size_t column = 0;
  for (const lessons::Word& word : lessons::wordsOf(part.spans)) {
    const bool breaks = word.followsSpace && column + characterCount(word.text) >= kWidth;
    out(Style::Plain, breaks ? (isItem ? "\n  " : "\n") : word.followsSpace ? " " : "");
    column = (breaks ? 0 : column + word.followsSpace) + characterCount(word.text);
    constexpr std::array kStyles{Style::Plain, Style::Strong, Style::Accent};
    out(kStyles[static_cast<size_t>(word.look)], word.text);
  }
  out(Style::Plain, "\n\n");
}

absl::Status startLesson(const Interpreter& interpreter, Session& session,
                         const std::string& path) {
  ASSIGN_OR_RETURN(auto lesson, lessons::readLesson(path));
  const LessonProgress fresh{.lesson = std::make_shared<const lessons::Lesson>(std::move(lesson))};
  return LessonRunner(interpreter, session, fresh).openPage(0, nullptr);
}

absl::Status continueLesson(const Interpreter& interpreter, Session& session) {
  const std::shared_ptr<const LessonProgress> progress = session.state.get<OpenLesson>().progress;
  LessonRunner runner(interpreter, session, *progress);
  if (progress->isAsking)
    return runner.answer({"Here it is."});
  if (progress->isAtEnd())
    return invalidArgument("this lesson is at its end; 'lessons' lists the others");
  return runner.openPage(progress->page + 1, progress);
}

absl::Status turnBack(const Interpreter& interpreter, Session& session) {
  const std::shared_ptr<const LessonProgress> progress = session.state.get<OpenLesson>().progress;
  if (!progress->earlier)
    return invalidArgument("this is the first page");
  return LessonRunner(interpreter, session, *progress)
      .openPage(progress->page - 1, progress->earlier->earlier);
}

absl::Status takeGuess(const Interpreter& interpreter, Session& session,
                       std::string_view reference) {
  LessonProgress progress = *session.state.get<OpenLesson>().progress;
  if (!progress.isAsking)
    return invalidArgument("the lesson has asked no question; 'lesson next' goes on");
  RETURN_IF_ERROR(resume(session, *progress.left));
  ASSIGN_OR_RETURN(auto op, guessedOp(session, reference));
  const Walk walk = session.state.walk;
  const std::string title = walk.snapshot().op(op).title();
  if (isRewrittenNext(walk, op))
    return LessonRunner(interpreter, session, progress).answer({cat("Right: ", title, '.'), true});
  const std::vector<Note>& notes = walk.branch().passOf(walk.step + 1).notes;
  const auto note = std::ranges::find(notes, op, &Note::op);
  std::string& words = progress.responses.back().words;
  words = cat("Not ", title, note == notes.end() ? "" : cat(": ", note->why));
  words += words.ends_with('.') ? " Try another." : ". Try another.";
  session.out(Style::Changed, words, '\n');
  session.state.get<OpenLesson>().progress =
      std::make_shared<const LessonProgress>(std::move(progress));
  return absl::OkStatus();
}

} // namespace passwalk
