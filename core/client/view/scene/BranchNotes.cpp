#include "core/client/view/scene/BranchNotes.h"

#include "core/common/support/Strings.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace passwalk {
namespace {

/// Returns the values in `dense<[1, 2]> : vector<2xi32>`, or none if they are not all shown.
llvm::SmallVector<llvm::StringRef> caseValuesOf(const Op& op) {
  llvm::StringRef text = op.attribute("case_values").view();
  llvm::SmallVector<llvm::StringRef> values;
  if (text.consume_front("dense<") && text.contains('>'))
    text.split('>').first.trim("[]").split(values, ", ");
  if (values.size() + 1 != op.successors.size() || text.starts_with("\""))
    values.clear();
  return values;
}

} // namespace

std::vector<Text> branchNotesOf(const Op& terminator) {
  const size_t count = terminator.successors.size();
  const std::string_view name = terminator.name.view();
  if (count == 2 && (name.ends_with("cond_br") || name.ends_with("BranchConditional")))
    return {Text("true"), Text("false")};
  if (count == 2 && name.ends_with(".invoke"))
    return {Text("normal"), Text("unwind")};
  std::vector<Text> notes(count);
  if (count > 0 && name.ends_with(".switch")) {
    const llvm::SmallVector<llvm::StringRef> values = caseValuesOf(terminator);
    notes.front() = Text("default");
    for (size_t index = 1; index < count; ++index)
      notes[index] = Text(values.empty() ? cat('#', index) : values[index - 1].str());
  } else if (count > 1) {
    for (size_t index = 0; index < count; ++index)
      notes[index] = Text(cat('#', index));
  }
  return notes;
}

} // namespace passwalk
