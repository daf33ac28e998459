// Writes a scene as Graphviz source. Open boxes become clusters, and the layout is left to
// Graphviz.

#include "core/client/view/export/Page.h"
#include "core/client/view/scene/Badges.h"
#include "core/client/view/scene/Captions.h"
#include "core/client/view/scene/Rows.h"
#include "core/common/support/Strings.h"

namespace passwalk {
namespace {

/// Escapes text for a quoted label, in which Graphviz expands both backslashes and HTML entities.
std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\')
      safe += '\\';
    safe += letter;
    if (letter == '&')
      safe += "amp;";
  }
  return safe;
}

class DotWriter {
public:
  explicit DotWriter(const Page& page)
      : page_(page), scene_(page.scene()), theme_(page.theme()), children_(scene_.nodes.size()) {
    for (uint32_t index = 1; index < scene_.nodes.size(); ++index)
      children_[scene_.nodes[index].parent].push_back(index);
  }

  std::string write() {
    text_ = cat("digraph passwalk {\ncompound=true; labelloc=t; label=\"", escaped(page_.heading()),
                "\"; fontname=monospace; fontcolor=\"", theme_.text.css(), "\"; bgcolor=\"",
                theme_.canvas.css(),
                "\";\nnode [shape=box, style=\"rounded,filled\", fontname=monospace, fontsize=11, "
                "fontcolor=\"",
                theme_.text.css(), "\"];\n");
    writeNode(0);
    for (const SceneEdge& edge : scene_.edges)
      if (isInOverlay(scene_, edge.from) && isInOverlay(scene_, edge.to))
        writeEdge(edge);
    return text_ + "}\n";
  }

private:
  static std::string labelOf(const SceneNode& node) {
    const Caption& caption = node.captions[node.shown.after ? Side::After : Side::Before];
    std::string label;
    if (node.frame != kNoOp)
      label = cat(signOf(node.frameStatus), "island\\n");
    label += cat(signOf(node.status), escaped(caption.title));
    if (caption.repeats > 1)
      label += ' ' + repeatsLabel(caption);
    const std::string changes = caption.inside ? textOf(caption.inside->changes) : "";
    for (const std::string* line : {&caption.detail, &caption.remark, &caption.note, &changes})
      if (!line->empty())
        label += "\\n" + escaped(*line);
    // Graphviz aligns a line by the escape that ends it.
    std::string_view lineEnd = "\\n";
    for (const auto& [row, side] : rowsShown(node, node.latestSide(), /*overlay=*/true))
      label += cat(std::exchange(lineEnd, ""), signOf(row->status), escaped(row->str()), "\\l");
    return label;
  }

  void writeNode(uint32_t index) {
    const SceneNode& node = scene_.nodes[index];
    const Caption& caption = node.captions[node.latestSide()];
    const Color tint = theme_.of(statusShownBy(node),
                                 caption.mainOp == kNoOp ? theme_.edge : theme_.hues[caption.hue]);
    if (!node.isOpen) {
      if (isInOverlay(scene_, index))
        text_ += cat('n', index, " [label=\"", labelOf(node), "\", color=\"", tint.css(),
                     "\", fillcolor=\"", theme_.canvas.blended(tint, 0.15).css(), "\"];\n");
      return;
    }
    // An edge cannot end at a cluster, only at a node inside it.
    text_ +=
        cat("subgraph cluster", index, " {\nlabel=\"", labelOf(node), "\"; style=rounded; color=\"",
            tint.css(), "\";\nn", index, " [shape=point, style=invis];\n");
    for (const uint32_t child : children_[index])
      writeNode(child);
    text_ += "}\n";
  }

  void writeEdge(const SceneEdge& edge) {
    text_ += cat('n', edge.from, " -> n", edge.to, " [color=\"",
                 theme_.of(edge.status, theme_.edge).css(), '"');
    if (edge.isDashed())
      text_ += ", style=dashed";
    else if (edge.kind == SceneEdge::Kind::Effect)
      text_ += ", style=dotted";
    else if (edge.kind == SceneEdge::Kind::Branch)
      text_ += ", penwidth=2.2";
    if (!edge.note.empty())
      text_ += cat(", label=\"", escaped(edge.note.view()),
                   "\", fontname=monospace, fontsize=9, fontcolor=\"", theme_.mutedText.css(), '"');
    if (edge.isBackEdge)
      text_ += ", constraint=false";
    if (scene_.nodes[edge.from].isOpen)
      text_ += cat(", ltail=cluster", edge.from);
    if (scene_.nodes[edge.to].isOpen)
      text_ += cat(", lhead=cluster", edge.to);
    text_ += "];\n";
  }

  const Page& page_;
  const Scene& scene_;
  const Theme& theme_;
  std::vector<std::vector<uint32_t>> children_;
  std::string text_;
};

} // namespace

absl::StatusOr<std::string> dotOf(const Page& page) { return DotWriter(page).write(); }

} // namespace passwalk
