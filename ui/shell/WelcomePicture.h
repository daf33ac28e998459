#pragma once

#include "ui/base/state/Background.h"
#include "ui/base/state/Frame.h"
#include "ui/panels/graph/GraphPicture.h"

namespace passwalk::ui {

/// The picture on the welcome screen: a step of the tour, before and after. It is made as any other
/// step's is, once and in the background.
class WelcomePicture {
public:
  /// `area` is in screen pixels. It stays an empty frame if the sample cannot be read.
  void draw(const Frame& frame, const Rect& area);

private:
  static PictureBuilder::Answer build(const std::string& path, const Task& task);

  Background<std::string, PictureBuilder::Answer> builder_{build, OnNewRequest::Finish};
  std::shared_ptr<const Picture> picture_;
};

} // namespace passwalk::ui
