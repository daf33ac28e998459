#include "core/client/view/export/WebPage.h"

#include "core/common/support/Strings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/SHA256.h>
#include <llvm/Support/raw_ostream.h>

namespace passwalk {
namespace {

constexpr llvm::StringLiteral kStyle =
#include "core/client/view/export/WebPage.css.inc"
    ;
constexpr llvm::StringLiteral kScript =
#include "core/client/view/export/WebPage.js.inc"
    ;

std::string asHtml(std::string_view text) {
  std::string html;
  llvm::raw_string_ostream out(html);
  llvm::printHTMLEscaped(text, out);
  return html;
}

std::string element(std::string_view name, std::string_view kind, std::string_view text) {
  return cat('<', name, kind.empty() ? "" : cat(" class=\"", kind, '"'), '>', asHtml(text), "</",
             name, '>');
}

std::string coloursOf(const Theme& theme) {
  std::string rules;
  for (const auto& [name, color] :
       {std::pair("canvas", theme.canvas), std::pair("panel", theme.panel),
        std::pair("raised", theme.raised), std::pair("border", theme.border),
        std::pair("text", theme.text), std::pair("muted", theme.mutedText),
        std::pair("accent", theme.accent), std::pair("added", theme.added),
        std::pair("removed", theme.removed), std::pair("changed", theme.changed),
        std::pair("moved", theme.moved)})
    rules += cat("--", name, ':', color.css(), ';');
  return cat(":root{", rules, "color-scheme:", &theme == &Theme::dark() ? "dark" : "light", "}\n");
}

} // namespace

void WebPage::add(const Entry& entry) {
  if (std::exchange(lastPass_, entry.pass) != entry.pass)
    list_ += element("h3", "", entry.pass);
  list_ += cat("<a href=\"#", entry.number, "\"><span>", entry.number, "</span>",
               asHtml(entry.rule), entry.notes.empty() ? "" : " ✎", "</a>\n");
  steps_ += cat("<template data-step=\"", entry.number, "\"><header><h2>", asHtml(entry.rule), ' ',
                element("small", "", entry.pass), "</h2>", element("p", "reason", entry.reason));
  for (const std::string& note : entry.notes)
    steps_ += element("p", "note", note);
  steps_ += "</header><figure></figure>";
  for (const std::string& svg : entry.graphSvgs)
    steps_ += cat("<template>", svg, "</template>");
  steps_ += "<pre>";
  for (const auto& [tone, text] : entry.diff)
    steps_ += tone.empty() ? asHtml(text) : element("span", tone, text);
  steps_ += "</pre></template>\n";
}

std::string WebPage::html(uint32_t firstShown) const {
  // Only the script with this hash may run, whatever else were to get into the page.
  const std::string hash =
      llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef(kScript)));
  return cat(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-)",
             hash, R"('">
<meta name="viewport" content="width=device-width, initial-scale=1">
)",
             element("title", "", title_ + " - passwalk"), "\n<style>", coloursOf(theme_),
             kStyle.str(), "</style></head>\n<body data-first=\"", firstShown,
             "\"><div id=\"bar\">", element("h1", "", title_), R"html(
<button id="back" title="Previous step (←)">◀</button><button id="next" title="Next step (→)">▶</button>
<input id="slider" type="range" min="0" aria-label="Step"><output id="place"></output>
<button id="zoom" title="Fit the graph, or show it at its own size (Z)"></button></div>
<nav>)html",
             list_, "</nav><main><noscript>Stepping needs JavaScript.</noscript></main>\n", steps_,
             "<script>", kScript.str(), "</script></body></html>\n");
}

} // namespace passwalk
