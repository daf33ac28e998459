#pragma once

#include "core/layout/Memory.h"
#include "core/scene/SpatialIndex.h"
#include "ui/Background.h"
#include "ui/Camera.h"
#include "ui/Frame.h"

namespace passwalk::ui {

/// The graphs before and after the step, under one camera and one selection.
class GraphPanel {
public:
  GraphPanel();

  /// Returns whether it is in motion, and needs another frame.
  bool draw(const Frame& frame);
  bool isWorking() const { return builder_.isPending(); }
  bool isSlow() const { return builder_.isSlow(); }
  void cancel() { builder_.cancel(); }

private:
  struct Request {
    Walk walk;
    ViewOptions options;
    friend bool operator==(const Request&, const Request&) = default;
  };
  struct Picture {
    Request request;
    Scene scene;
    SpatialIndex index;
  };
  using Answer = absl::StatusOr<std::shared_ptr<const Picture>>;

  Answer build(const Request& request, const Task& task);
  void adopt(const Frame& frame, std::shared_ptr<const Picture> picture);
  void move(const Frame& frame, const Camera::Pose& pose);
  void zoom(const Frame& frame, Zoom how);
  double limited(const Frame& frame, double scale) const;
  void drawHeader(const Frame& frame, Side side, Rect area);
  void handleMouse(const Frame& frame, Side side, Point corner);
  void drawPane(const Frame& frame, Side side, Point corner, const VisibleItems& items) const;
  void drawKey(const Frame& frame, Point corner) const;
  void drawFooter(const Frame& frame);
  uint32_t nodeAt(Point point, Side side) const;

  /// These two belong to the builder's thread.
  layout::Memory memory_;
  Request remembered_;
  Background<Request, Answer> builder_;
  std::shared_ptr<const Picture> picture_;
  std::string error_;
  Camera camera_;
  /// Whether the user has chosen the scale, which steps then leave alone.
  bool hasOwnScale_ = false;
  bool isDragging_ = false;
  uint32_t hovered_ = layout::kNone;
};

} // namespace passwalk::ui
