#include "core/scene/Lighting.h"

namespace passwalk {

void light(Scene& scene, std::span<const OpId> ops) {
  if (ops.empty())
    return;
  for (const OpId op : ops)
    for (const Side side : kBothSides)
      if (const auto node = scene.nodeOfOp[side].find(op); node != scene.nodeOfOp[side].end())
        scene.nodes[node->second].isLit = true;
  const Snapshot& snapshot = scene.subject.snapshots.after;
  for (const SceneEdge& edge : scene.edges)
    if (SceneNode& from = scene.nodes[edge.from];
        from.kind == SceneNode::Kind::Argument && from.shown.after && scene.nodes[edge.to].isLit)
      if (const SceneNode* owner = scene.find(from.op, Side::After); owner && owner->isLit)
        from.isLit |= !snapshot.value({from.op, from.index}).sharding.empty();
  // An open box can be as large as the graph, so it counts only if nothing else is lit.
  for (const bool isOpen : {false, true})
    if (!scene.litArea)
      for (const SceneNode& node : scene.nodes)
        if (node.isLit && node.isOpen == isOpen)
          scene.litArea = scene.litArea.value_or(node.box).united(node.box);
}

Color DimmableCanvas::shade(Color color) const {
  return isDim ? color.blended(background_, 0.68) : color;
}

void DimmableCanvas::box(const Rect& box, double radius, Color fill, const Stroke& outline) {
  target_.box(box, radius, shade(fill), {shade(outline.color), outline.width, outline.isDashed});
}

void DimmableCanvas::curve(std::span<const Point> points, const Stroke& stroke) {
  target_.curve(points, {shade(stroke.color), stroke.width, stroke.isDashed});
}

void DimmableCanvas::triangle(const std::array<Point, 3>& corners, Color fill) {
  target_.triangle(corners, shade(fill));
}

void DimmableCanvas::text(Point at, std::string_view text, const TextStyle& style) {
  target_.text(at, text, {style.size, shade(style.color), style.isBold, style.align});
}

} // namespace passwalk
