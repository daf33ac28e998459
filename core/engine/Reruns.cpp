#include "core/engine/Reruns.h"

#include <algorithm>

namespace passwalk {
namespace {

constexpr auto kFieldsOf = [](const auto& record) { return record.fields(record); };

bool isSameVersion(const Snapshot& one, const Snapshot& other, OpId id) {
  const Op* first = one.find(id);
  const Op* second = other.find(id);
  if (!first || !second)
    return first == second;
  // All operands of every version would take quadratic time to compare.
  return first->name == second->name && one.place(id) == other.place(id) &&
         first->attributes == second->attributes &&
         first->operands.size() == second->operands.size() &&
         (std::ranges::equal(first->operands.introduced(), second->operands.introduced()) ||
          std::ranges::equal(first->operands, second->operands)) &&
         std::ranges::equal(first->values, second->values, {}, kFieldsOf, kFieldsOf);
}

} // namespace

bool reachesOutside(std::string_view pipeline) {
  constexpr std::array kPasses{"snapshot-op-locations", "transform-interpreter",
                               "transform-preload-library", "gpu-module-to-binary",
                               "gpu-lower-to-"};
  if (std::ranges::any_of(kPasses, [&](auto name) { return pipeline.find(name) != pipeline.npos; }))
    return true;
  // `apply-rules{file=...}`. A recorded pipeline lists the option even where it is empty.
  constexpr std::string_view kOption = "file";
  for (size_t at = 0; (at = pipeline.find(kOption, at)) != pipeline.npos;) {
    at = pipeline.find_first_not_of(" \t", at + kOption.size());
    const std::string_view rest = at == pipeline.npos ? "" : pipeline.substr(at);
    if (rest.starts_with('=') && !rest.starts_with("=}") && !rest.starts_with("= rules="))
      return true;
  }
  return false;
}

bool takesSameSteps(const PassRun& recorded, const PassReport& report, Revisions revisions) {
  const size_t count = recorded.steps.size();
  if (report.steps.size() != count)
    return false;
  const Snapshot input = recorded.input.revisedBy(std::move(revisions));
  for (const Snapshot* side : {&input, &recorded.input})
    for (const auto& [step, id] : side->revisedWithin(count))
      if (!isSameVersion(input.stepsLater(step), recorded.after(step), id))
        return false;
  return true;
}

} // namespace passwalk
