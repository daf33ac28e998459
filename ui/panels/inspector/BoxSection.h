#pragma once

#include "core/client/commands/outline/BoxContents.h"
#include "ui/base/state/Background.h"
#include "ui/panels/inspector/OpParts.h"

namespace passwalk::ui {

/// Fills the inspector for a selected scope or block: its ops by kind, its parameters, and its
/// inputs and outputs.
class BoxSection {
public:
  void draw(const Frame& frame);

private:
  using Request = std::pair<std::shared_ptr<const ModelTree>, uint32_t>;
  using Answer = std::pair<Request, BoxContents>;

  Background<Request, Answer> counter_{
      [](const Request& request, const Task&) {
        return Answer(request, BoxContents::of(*request.first, request.second));
      },
      OnNewRequest::Finish, kLowPriority};
  Answer shown_;
  ShortLists lists_;
};

} // namespace passwalk::ui
