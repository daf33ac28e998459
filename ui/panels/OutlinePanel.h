#pragma once

#include "ui/base/state/Background.h"
#include "ui/base/state/Panel.h"
#include "ui/base/state/SharedTree.h"

#include <absl/container/flat_hash_set.h>

namespace passwalk::ui {

/// Lists the model as a tree that can be searched, and that follows the selection. It keeps the
/// `SharedTree` up to date, also while it is hidden.
class OutlinePanel : public Panel {
public:
  static constexpr std::string_view kName = "outline";

  void update(const Frame& frame) override;
  void draw(const Frame& frame) override;

private:
  bool isOpen(uint32_t index) const;
  void follow(uint32_t entry);
  void listRows();
  void drawRow(const Frame& frame, uint32_t index, bool isSelected);

  Background<ModelTree::Request, std::shared_ptr<const ModelTree>> builder_{
      [](const ModelTree::Request& request, const Task&) {
        return std::make_shared<const ModelTree>(request);
      },
      OnNewRequest::Finish, kLowPriority};
  ModelTree::Request wanted_;
  double askTime_ = 0;

  /// The rest describes this tree.
  std::shared_ptr<const ModelTree> tree_;
  /// The entries that the user opened (true) or closed, and those around the one that is followed.
  absl::flat_hash_map<BoxKey, bool> choices_;
  absl::flat_hash_set<BoxKey> aroundFollowed_;
  absl::flat_hash_set<BoxKey> openAtFirst_;
  std::optional<BoxKey> followed_;
  int framesToFollow_ = 0;
  std::string pattern_;
  uint32_t patternNumber_ = 0;
  /// These are sorted lists of entries. They are made again if `listedPattern_` is unset or old.
  std::vector<uint32_t> matches_;
  std::vector<uint32_t> rows_;
  std::optional<std::string> listedPattern_;
  uint32_t deepest_ = 0;
};

} // namespace passwalk::ui
