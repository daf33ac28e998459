#include "core/client/view/model/ScopePath.h"

#include <algorithm>

namespace passwalk::model {
namespace {

constexpr size_t kDeepestScope = 10;

/// Takes the first scope off `name`, or returns false if only the op's own name is left. A slash
/// within brackets belongs to its scope.
bool takeScope(std::string_view& name, std::string_view& scope) {
  int depth = 0;
  for (size_t at = 0; at < name.size(); ++at) {
    depth += (name[at] == '(' || name[at] == '[') - (name[at] == ')' || name[at] == ']');
    if (name[at] == '/' && depth <= 0) {
      scope = name.substr(0, at);
      name.remove_prefix(at + 1);
      return true;
    }
  }
  return false;
}

} // namespace

bool isOfBackwardPass(std::string_view name) {
  return name.find("transpose(jvp(") != name.npos || name.find("transpose(vmap(") != name.npos;
}

ScopePath scopePathOf(std::string_view name) {
  // TensorFlow joins the names of fused ops with semicolons.
  name = name.substr(0, name.find(';'));
  std::string_view phase = isOfBackwardPass(name) ? kBackward : "";
  ScopePath path;
  size_t rematAt = SIZE_MAX;
  bool isFirst = true;
  for (std::string_view scope; path.size() < kDeepestScope && takeScope(name, scope);) {
    const bool isProgram = std::exchange(isFirst, false) && scope.find("jit(") <= 1;
    for (size_t open = 0; scope.ends_with(')') && (open = scope.find('(')) != scope.npos;) {
      if (phase.empty() && scope.starts_with("jvp("))
        phase = kForward;
      scope = scope.substr(open + 1, scope.size() - open - 2);
    }
    if (scope == "rematted_computation")
      rematAt = path.size() + 1;
    else if ((scope == "body" || scope == "cond") && !path.empty() && path.back() == "while")
      path.pop_back();
    else if (!isProgram && !scope.empty() && scope != "checkpoint" && scope != "closed_call" &&
             (path.empty() || path.back() != scope))
      path.push_back(scope);
  }
  // The name of a call is that of its callee, inside the transformations.
  if (phase.empty() && name.starts_with("jvp("))
    phase = kForward;
  if (rematAt != SIZE_MAX)
    path.insert(path.begin() + std::min(rematAt, path.size()), kRemat);
  if (!phase.empty())
    path.insert(path.begin(), phase);
  return path;
}

} // namespace passwalk::model
