#include "app/TraceSummary.h"

namespace passwalk::app {
namespace {

void writeTallies(llvm::json::OStream& json, llvm::StringRef key,
                  std::span<const OpTally> tallies) {
  json.attributeArray(key, [&] {
    for (const OpTally& tally : tallies)
      json.object([&] {
        json.attribute("name", llvm::StringRef(tally.name));
        json.attribute("before", tally.count.before);
        json.attribute("after", tally.count.after);
      });
  });
}

void writeGroup(llvm::json::OStream& json, const Summary::Rewrites& rewrites) {
  json.attribute("rule", llvm::StringRef(rewrites.group->rule.view()));
  json.attribute("why", llvm::StringRef(rewrites.group->reason));
  json.attribute("count", rewrites.count());
  json.attribute("housekeeping", isHousekeeping(rewrites.group->rule));
  json.attribute("example", llvm::StringRef(rewrites.segment.step(rewrites.example()).why));
  json.attributeArray("steps", [&] {
    for (const uint32_t member : rewrites.group->members)
      json.value(rewrites.segment.start + 1 + member);
  });
}

} // namespace

void writeSummary(llvm::json::OStream& json, const Summary& summary) {
  json.attributeObject("summary", [&] {
    json.attribute("added", summary.changes.added);
    json.attribute("removed", summary.changes.removed);
    json.attribute("changed", summary.changes.changed);
    json.attribute("moved", summary.changes.moved);
    writeTallies(json, "dialects", summary.dialects);
    writeTallies(json, "ops", summary.ops);
    json.attributeArray("parts", [&] {
      for (const ChangedPart& part : summary.parts)
        json.object([&] {
          json.attribute("name", part.name);
          json.attribute("copies", part.copies);
          json.attribute("changed_ops", part.changedOps);
        });
    });
    json.attributeArray("groups", [&] {
      for (const auto* list : {&summary.rewrites, &summary.housekeeping})
        for (const Summary::Rewrites& rewrites : *list)
          json.object([&] { writeGroup(json, rewrites); });
    });
  });
}

} // namespace passwalk::app
