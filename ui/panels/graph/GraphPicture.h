#pragma once

#include "core/client/commands/Session.h"
#include "core/client/view/layout/Cache.h"
#include "core/client/view/scene/Emphasis.h"
#include "core/client/view/scene/Overview.h"
#include "core/client/view/scene/SpatialIndex.h"

namespace passwalk::ui {

/// A scene that is laid out. Many pictures share one, since most options move nothing.
struct Drawing {
  Scene scene;
  SpatialIndex index;
  Overview overview;
  /// Counts the layouts that the window has made.
  size_t number = 0;
};

/// All that the graph panel needs in order to draw, worked out off the UI thread.
struct Picture {
  struct Request {
    Walk walk;
    std::shared_ptr<const Comparison> comparison;
    ViewOptions options;
    /// These two are copies of the session's fields of the same names.
    std::string path;
    uint32_t reveals = 0;

    bool hasInputOf(const Request& other) const {
      return other.walk && &walk.branch().input() == &other.walk.branch().input();
    }
    bool hasSubjectOf(const Request& other) const {
      return walk == other.walk && comparison == other.comparison &&
             options.hunk == other.options.hunk;
    }
    friend bool operator==(const Request&, const Request&) = default;
  };

  Request request;
  std::shared_ptr<const Drawing> drawing;
  Emphasis emphasis;
  /// Where the highlight lies in the overview.
  std::vector<Rect> highlightedPlaces;

  const Scene& scene() const { return drawing->scene; }
  bool isOverlay() const { return request.options.overlay && scene().subject.isDiff(); }
};

/// Builds pictures on a background thread. It lays a scene out again only if the request needs
/// that.
class PictureBuilder {
public:
  using Answer = absl::StatusOr<std::shared_ptr<const Picture>>;

  Answer build(const Picture::Request& request, const Task& task);

private:
  absl::Status layOut(const Picture::Request& request, const Task& task);

  layout::Cache memory_;
  /// The request for which `drawing_` was made.
  Picture::Request drawn_;
  std::shared_ptr<const Drawing> drawing_;
  size_t layoutCount_ = 0;
};

} // namespace passwalk::ui
