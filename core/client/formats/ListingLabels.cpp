#include "core/client/formats/ListingLabels.h"

#include "core/common/history/BlockLabels.h"
#include "core/common/support/Strings.h"

#include <absl/container/flat_hash_map.h>
#include <llvm/ADT/StringExtras.h>

namespace passwalk::formats {
namespace {

/// Returns the label that `text` starts with, or an empty string.
std::string_view labelAtStart(llvm::StringRef text) {
  if (!text.starts_with('^'))
    return "";
  return text.take_front(1 + text.drop_front()
                                 .take_while([](char letter) {
                                   return llvm::isAlnum(letter) ||
                                          llvm::StringRef("$._-").contains(letter);
                                 })
                                 .size());
}

/// A label means something only in its region. A line that defines one is in the region of the op
/// after it, and any other line in that of the last op so far.
class LabelRenamer {
public:
  LabelRenamer(const Snapshot& snapshot, const Listing& listing) : snapshot_(snapshot) {
    auto next = listing.ops.begin();
    OpId current = kNoOp;
    for (const std::string_view text : linesOf(listing.text)) {
      for (bool isFirst = true; next != listing.ops.end() && next->line <= lines_.size() + 1;
           ++next)
        if (std::exchange(isFirst, false))
          current = next->op;
      const std::string_view label = labelAtStart(llvm::StringRef(text).ltrim());
      const bool opensBlock = !label.empty() && next != listing.ops.begin() &&
                              next != listing.ops.end() && isFirstInBlock(next[-1].op, next->op);
      lines_.push_back({text, regionOf(opensBlock ? next->op : current)});
      if (opensBlock)
        define(lines_.back().region, label, snapshot.place(next->op).block);
    }
  }

  bool changesAnything() const { return changesAnything_; }

  std::string renamed() const {
    std::string text;
    for (const auto& [line, region] : lines_) {
      bool inString = false;
      for (size_t at = 0; at < line.size();) {
        inString ^= line[at] == '"';
        const std::string_view label = inString ? "" : labelAtStart(line.substr(at));
        const size_t length = inString && line[at] == '\\' ? 2 : std::max<size_t>(label.size(), 1);
        const auto found = label.empty() ? labels_.end() : labels_.find(std::pair(region, label));
        text += found == labels_.end() ? line.substr(at, length) : found->second.view();
        at += length;
      }
      text += '\n';
    }
    return text;
  }

private:
  /// An owner, and the number of one of its regions.
  using Region = std::pair<OpId, uint32_t>;
  struct Line {
    std::string_view text;
    Region region;
  };

  bool hasBlock(OpId id) const {
    return id != kRootOp && snapshot_.find(id) &&
           snapshot_.place(id).block < snapshot_.op(snapshot_.parent(id)).blocks.size();
  }

  Region regionOf(OpId id) const {
    if (!hasBlock(id))
      return {kNoOp, 0};
    const Place& place = snapshot_.place(id);
    return {place.parent, snapshot_.op(place.parent).blocks[place.block].region};
  }

  /// `previous` comes right before `id` in the text.
  bool isFirstInBlock(OpId previous, OpId id) const {
    if (!hasBlock(id))
      return false;
    while (hasBlock(previous) && previous != snapshot_.parent(id) &&
           snapshot_.parent(previous) != snapshot_.parent(id))
      previous = snapshot_.parent(previous);
    return !hasBlock(previous) || previous == snapshot_.parent(id) ||
           snapshot_.place(previous).block != snapshot_.place(id).block;
  }

  void define(const Region& region, std::string_view printed, uint32_t block) {
    const std::vector<Block>& blocks = snapshot_.op(region.first).blocks;
    const Text label = labels_[{region, printed}] = labelOfBlock(blocks, block);
    changesAnything_ |= label != printed;
    // MLIR's comments name the entry even where its label is not printed.
    const auto entry = std::ranges::lower_bound(blocks, region.second, {}, &Block::region);
    labels_.try_emplace({region, "^bb0"}, labelOfBlock(blocks, entry - blocks.begin()));
  }

  const Snapshot& snapshot_;
  std::vector<Line> lines_;
  absl::flat_hash_map<std::pair<Region, std::string_view>, Text> labels_;
  bool changesAnything_ = false;
};

} // namespace

Listing withLabelsOf(const Snapshot& snapshot, Listing listing) {
  if (listing.text.find('^') == std::string::npos || listing.ops.empty())
    return listing;
  if (const LabelRenamer renamer(snapshot, listing); renamer.changesAnything())
    listing.text = renamer.renamed();
  return listing;
}

} // namespace passwalk::formats
