#pragma once

#include "core/client/view/scene/Theme.h"

namespace passwalk {

/// Builds one HTML file that steps through a walk. The file needs nothing beside it, and its
/// content security policy forbids network access. Callers pass plain text, which is escaped here.
class WebPage {
public:
  struct Run {
    /// The CSS class in WebPage.css that colours the text. It is empty for plain text.
    std::string_view tone;
    std::string text;
  };
  struct Entry {
    uint32_t number = 0;
    /// Consecutive steps of the same pass are listed under one heading.
    std::string pass;
    std::string rule;
    std::string reason;
    std::vector<std::string> notes;
    /// The first is the step's graph. A click on a closed box may lead to one of the others.
    std::vector<std::string> graphSvgs;
    std::vector<Run> diff;
  };

  WebPage(std::string title, const Theme& theme) : title_(std::move(title)), theme_(theme) {}

  void add(const Entry& entry);
  size_t size() const { return steps_.size(); }
  /// Returns the page. It opens at the step that its URL names, or else at `firstShown`.
  std::string html(uint32_t firstShown) const;

private:
  std::string title_;
  const Theme& theme_;
  std::string lastPass_;
  std::string list_;
  std::string steps_;
};

} // namespace passwalk
