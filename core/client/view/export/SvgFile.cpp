// Writes SVG by hand, since Cairo's SVG turns text into outlines that can be neither searched nor
// copied.

#include "core/client/view/export/Page.h"
#include "core/client/view/scene/Captions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <cmath>

namespace passwalk {
namespace {

/// A coordinate that prints to a tenth of a unit.
struct Number {
  double value;
};

llvm::raw_ostream& operator<<(llvm::raw_ostream& out, Number number) {
  const int64_t tenths = std::llround(std::abs(number.value) * 10);
  out << (number.value < 0 && tenths > 0 ? "-" : "") << tenths / 10;
  return tenths % 10 == 0 ? out : out << '.' << tenths % 10;
}

llvm::raw_ostream& operator<<(llvm::raw_ostream& out, Point point) {
  return out << Number{point.x} << ',' << Number{point.y};
}

class SvgCanvas : public Canvas {
public:
  explicit SvgCanvas(llvm::raw_ostream& out) : out_(out) {}

  void box(const Rect& box, double radius, Color fill, const Stroke& outline) override {
    startRect(box);
    out_ << " rx=\"" << Number{radius} << '"';
    finishShape(fill, outline);
  }

  void curve(std::span<const Point> points, const Stroke& stroke) override {
    out_ << "<path d=\"M" << points.front() << 'C';
    for (const Point point : points.subspan(1))
      out_ << point << ' ';
    out_ << '"';
    finishShape(kTransparent, stroke);
  }

  void triangle(const std::array<Point, 3>& corners, Color fill) override {
    out_ << "<polygon points=\"" << corners[0] << ' ' << corners[1] << ' ' << corners[2] << '"';
    finishShape(fill, {});
  }

  void text(Point at, std::string_view text, const TextStyle& style) override {
    out_ << "<text x=\"" << Number{at.x} << "\" y=\""
         << Number{at.y + style.size * metrics::kBaseline} << "\" font-size=\""
         << Number{style.size} << '"' << (style.isBold ? " font-weight=\"bold\"" : "")
         << (style.align == TextStyle::Align::Center ? " text-anchor=\"middle\"" : "");
    paintWith("fill", style.color);
    out_ << '>';
    llvm::printHTMLEscaped(text, out_);
    out_ << "</text>\n";
  }

  void hotspot(const Rect& area, const Hotspot& spot) override {
    startRect(area);
    if (spot.link)
      out_ << " data-link=\"" << *spot.link << "\" data-box=\"" << static_cast<uint64_t>(spot.box)
           << '"';
    out_ << R"( fill="none" pointer-events="all"><title>)";
    llvm::printHTMLEscaped(spot.tooltip, out_);
    out_ << "</title></rect>\n";
  }

private:
  void startRect(const Rect& box) {
    out_ << "<rect x=\"" << Number{box.x} << "\" y=\"" << Number{box.y} << "\" width=\""
         << Number{box.w} << "\" height=\"" << Number{box.h} << '"';
  }

  void paintWith(llvm::StringRef attribute, Color color) {
    out_ << ' ' << attribute << "=\"" << (color.alpha == 0 ? "none" : color.css()) << '"';
    if (color.alpha != 0 && color.alpha != 255)
      out_ << ' ' << attribute << "-opacity=\"" << color.alpha * 100 / 255 << "e-2\"";
  }

  void finishShape(Color fill, const Stroke& stroke) {
    paintWith("fill", fill);
    if (stroke.color.alpha != 0) {
      paintWith("stroke", stroke.color);
      out_ << " stroke-width=\"" << Number{stroke.width} << '"';
      if (stroke.isDashed)
        out_ << " stroke-dasharray=\"" << Number{metrics::kDash} << '"';
    }
    out_ << "/>\n";
  }

  llvm::raw_ostream& out_;
};

} // namespace

absl::StatusOr<std::string> svgOf(const Page& page) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << Number{page.size().x}
      << "\" height=\"" << Number{page.size().y} << "\" viewBox=\"0,0," << page.size()
      << "\" font-family=\"'JetBrains Mono',monospace\" style=\"font-variant-ligatures:none\">\n";
  SvgCanvas canvas(out);
  page.draw(canvas, 1);
  out << "</svg>\n";
  return text;
}

} // namespace passwalk
