#include "core/client/connection/Reruns.h"

#include "core/common/support/MlirText.h"

#include <algorithm>

namespace passwalk {
namespace {

constexpr auto kFieldsOf = [](const auto& record) { return record.fields(record); };

/// An older record may have an alias where the op now has what that stands for.
bool hasSameContent(const Op& now, const Op& recorded) {
  const auto isSameAttribute = [&](const Attribute& one, const Attribute& old) {
    return one == old ||
           (!recorded.isComplete() && one.name == old.name && mayHaveAlias(old.text.view()));
  };
  const auto isSameValue = [&](const Value& one, const Value& old) {
    return kFieldsOf(one) == kFieldsOf(old) ||
           (!recorded.isComplete() && one.name == old.name && mayHaveAlias(old.type.view()));
  };
  return now.name == recorded.name && (!recorded.isComplete() || now.digest == recorded.digest) &&
         std::ranges::equal(now.attributes, recorded.attributes, isSameAttribute) &&
         std::ranges::equal(now.values, recorded.values, isSameValue);
}

/// `one` is from the new run, and `other` from the record.
bool isSameVersion(const Snapshot& one, const Snapshot& other, OpId id) {
  const Op* first = one.find(id);
  const Op* second = other.find(id);
  if (!first || !second)
    return first == second;
  // All operands of every version would take quadratic time to compare.
  return (first == second || hasSameContent(*first, *second)) && one.place(id) == other.place(id) &&
         first->operands.size() == second->operands.size() &&
         (std::ranges::equal(first->operands.introduced(), second->operands.introduced()) ||
          std::ranges::equal(first->operands, second->operands));
}

} // namespace

bool takesSameSteps(const PassRun& recorded, const PassReport& report, Revisions revisions) {
  const size_t count = recorded.steps.size();
  if (report.steps.size() != count)
    return false;
  // A conversion ends by building its materializations in the order of their addresses, so their
  // ids differ from run to run. Such a step is compared by the ops that it added and removed.
  const auto endsConversion = [&](uint32_t step) {
    const Step& now = report.steps[step - 1];
    const Step& then = recorded.steps[step - 1];
    return now.rule == "finish-conversion" && now.rule == then.rule &&
           now.counts().added == then.counts().added &&
           now.counts().removed == then.counts().removed;
  };
  const Snapshot input = recorded.input.revisedBy(std::move(revisions));
  for (const Snapshot* side : {&input, &recorded.input})
    for (const auto& [step, id] : side->revisedWithin(count))
      if (!endsConversion(step) && !isSameVersion(input.stepsLater(step), recorded.after(step), id))
        return false;
  return true;
}

} // namespace passwalk
