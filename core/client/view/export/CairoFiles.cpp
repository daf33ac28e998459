// Writes PNG and PDF files, by painting a page on a Cairo surface.

#include "core/client/view/export/Page.h"
#include "core/client/view/export/Picture.h"
#include "core/client/view/scene/Captions.h"
#include "core/client/view/scene/TextColumns.h"
#include "core/common/support/Strings.h"

#include <cairo-ft.h>
#include <cairo-pdf.h>
#include <cairo.h>
#include <llvm/ADT/StringExtras.h>

#include <cmath>
#include <numbers>

namespace passwalk {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

class CairoCanvas : public Canvas {
public:
  CairoCanvas(cairo_surface_t* surface, double scale, double thinnestLine)
      : cairo_(cairo_create(surface)), thinnestLine_(thinnestLine) {
    cairo_scale(cairo_, scale, scale);
    // Hinted advances would make text wider or narrower than its box was measured for.
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo_, options);
    cairo_font_options_destroy(options);
  }
  ~CairoCanvas() override { cairo_destroy(cairo_); }
  CairoCanvas(const CairoCanvas&) = delete;
  CairoCanvas& operator=(const CairoCanvas&) = delete;

  void box(const Rect& box, double radius, Color fill, const Stroke& outline) override {
    constexpr double kQuarter = std::numbers::pi / 2;
    const double r = std::min({radius, box.w / 2, box.h / 2});
    cairo_new_sub_path(cairo_);
    cairo_arc(cairo_, box.right() - r, box.y + r, r, -kQuarter, 0);
    cairo_arc(cairo_, box.right() - r, box.bottom() - r, r, 0, kQuarter);
    cairo_arc(cairo_, box.x + r, box.bottom() - r, r, kQuarter, 2 * kQuarter);
    cairo_arc(cairo_, box.x + r, box.y + r, r, 2 * kQuarter, 3 * kQuarter);
    cairo_close_path(cairo_);
    finishShape(fill, outline);
  }

  void curve(std::span<const Point> points, const Stroke& stroke) override {
    cairo_move_to(cairo_, points.front().x, points.front().y);
    for (size_t i = 1; i + 2 < points.size(); i += 3)
      cairo_curve_to(cairo_, points[i].x, points[i].y, points[i + 1].x, points[i + 1].y,
                     points[i + 2].x, points[i + 2].y);
    finishShape(kTransparent, stroke);
  }

  void triangle(const std::array<Point, 3>& corners, Color fill) override {
    for (const Point corner : corners)
      cairo_line_to(cairo_, corner.x, corner.y);
    finishShape(fill, {});
  }

  void text(Point at, std::string_view text, const TextStyle& style) override {
    if (style.align == TextStyle::Align::Center)
      at.x -= textWidth(text, style.size) / 2;
    use(style.color);
    forEachRun(text, [&](const TextRun& run) {
      if (run.wideLetter != 0)
        cairo_set_font_face(cairo_, faceWith(run.wideLetter));
      else
        cairo_select_font_face(cairo_, "JetBrains Mono", CAIRO_FONT_SLANT_NORMAL,
                               style.isBold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
      cairo_set_font_size(cairo_, style.size * (run.wideLetter != 0 ? kWideLetterScale : 1));
      cairo_move_to(cairo_, at.x + run.column * style.size * metrics::kAdvance,
                    at.y + style.size * metrics::kBaseline);
      cairo_show_text(cairo_, std::string(run.text).c_str());
    });
    cairo_new_path(cairo_);
  }

private:
  using FontFace = std::unique_ptr<cairo_font_face_t, decltype(&cairo_font_face_destroy)>;

  /// Cairo does not fall back on other fonts, so fontconfig is asked for one that has the letter.
  cairo_font_face_t* faceWith(char32_t letter) {
    if (const auto known = faces_.find(letter); known != faces_.end())
      return known->second.get();
    const std::string name = cat("sans-serif:charset=", llvm::utohexstr(letter));
    FcPattern* pattern = FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str()));
    FontFace face(cairo_ft_font_face_create_for_pattern(pattern), cairo_font_face_destroy);
    FcPatternDestroy(pattern);
    return faces_.emplace(letter, std::move(face)).first->second.get();
  }

  void use(Color color) {
    cairo_set_source_rgba(cairo_, color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                          color.alpha / 255.0);
  }

  void finishShape(Color fill, const Stroke& stroke) {
    if (fill.alpha != 0) {
      use(fill);
      cairo_fill_preserve(cairo_);
    }
    if (stroke.color.alpha != 0) {
      use(stroke.color);
      cairo_set_line_width(cairo_, std::max(stroke.width, thinnestLine_));
      cairo_set_dash(cairo_, &metrics::kDash, stroke.isDashed ? 1 : 0, 0);
      cairo_stroke(cairo_);
    }
    cairo_new_path(cairo_);
  }

  cairo_t* cairo_;
  double thinnestLine_;
  absl::flat_hash_map<char32_t, FontFace> faces_;
};

cairo_status_t appendTo(void* bytes, const unsigned char* data, unsigned size) {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
  return CAIRO_STATUS_SUCCESS;
}

absl::StatusOr<std::string> pngOfSurface(const Surface& surface) {
  std::string bytes;
  const cairo_status_t status = cairo_surface_write_to_png_stream(surface.get(), appendTo, &bytes);
  if (status != CAIRO_STATUS_SUCCESS)
    return invalidArgument("cannot make the PNG: ", cairo_status_to_string(status));
  return bytes;
}

} // namespace

absl::StatusOr<std::string> pngOf(const Page& page) {
  // Twice the size suits slides and dense screens. Large graphs shrink to what viewers can open.
  constexpr double kLongestSide = 16000;
  constexpr double kMostPixels = 40e6;
  const Point size = page.size();
  const double scale = std::min(
      {2.0, kLongestSide / std::max(size.x, size.y), std::sqrt(kMostPixels / (size.x * size.y))});
  const Surface surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, std::ceil(size.x * scale),
                                                   std::ceil(size.y * scale)),
                        cairo_surface_destroy);
  CairoCanvas canvas(surface.get(), scale, /*thinnestLine=*/0.5 / scale);
  page.draw(canvas, scale);
  return pngOfSurface(surface);
}

absl::StatusOr<std::string> pdfOf(const Page& page) {
  // PDF readers refuse a page with a longer side.
  constexpr double kLongestSide = 14400;
  const Point size = page.size();
  const double scale = std::min(1.0, kLongestSide / std::max(size.x, size.y));
  std::string bytes;
  const Surface surface(
      cairo_pdf_surface_create_for_stream(appendTo, &bytes, size.x * scale, size.y * scale),
      cairo_surface_destroy);
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE, page.heading().c_str());
  // Shapes can be zoomed into, so all detail is drawn.
  CairoCanvas canvas(surface.get(), scale, /*thinnestLine=*/0);
  page.draw(canvas, 1);
  cairo_surface_finish(surface.get());
  if (const cairo_status_t status = cairo_surface_status(surface.get());
      status != CAIRO_STATUS_SUCCESS)
    return invalidArgument("cannot make the PDF: ", cairo_status_to_string(status));
  return bytes;
}

absl::StatusOr<std::string> encodePng(std::span<uint32_t> pixels, int width) {
  return pngOfSurface(
      Surface(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels.data()),
                                                  CAIRO_FORMAT_RGB24, width, pixels.size() / width,
                                                  width * sizeof(uint32_t)),
              cairo_surface_destroy));
}

} // namespace passwalk
