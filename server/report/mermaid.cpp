#include "report/mermaid.hpp"

#include "report/picture_style.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

namespace ptodiag::report {
namespace {

using analyse::Picture;

/// Mermaid reads "#35;" as a character, and most other punctuation as syntax or HTML.
std::string escaped(std::string_view label) {
  constexpr std::string_view k_harmless = " .,_-=/()[]+";
  std::string text;
  for (const char c : label) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain =
        byte >= 0x80 || std::isalnum(byte) != 0 || k_harmless.find(c) != std::string_view::npos;
    text += is_plain ? std::string(1, c) : "#" + std::to_string(std::max<int>(byte, ' ')) + ";";
  }
  return text;
}

}  // namespace

std::string to_mermaid(const Picture& picture) {
  std::string chart = "flowchart TD\n";
  std::map<std::string, std::string> ids;
  std::set<Picture::Mark> marks;
  for (const Picture::Node& node : picture.nodes) {
    const std::string& id = ids.emplace(node.id, "n" + std::to_string(ids.size())).first->second;
    std::string label = std::string(style_of(node.mark).sign);
    for (std::size_t i = 0; i < node.label.size(); ++i) {
      label += (i > 0 ? "<br/>" : "") + escaped(node.label[i]);
    }
    chart += "  " + id + (node.is_op ? "[\"" : "(\"") + label + (node.is_op ? "\"]" : "\")");
    if (node.mark != Picture::Mark::none) {
      chart += ":::" + std::string(name_of(node.mark));
      marks.insert(node.mark);
    }
    chart += "\n";
  }
  std::string link_styles;
  int link = 0;
  for (const Picture::Edge& edge : picture.edges) {
    if (!ids.contains(edge.from) || !ids.contains(edge.to)) {
      continue;
    }
    const bool is_plain = edge.mark == Picture::Mark::none;
    const char* arrow = edge.mark == Picture::Mark::removed ? " -.-> " : (is_plain ? " --> " : " ==> ");
    chart += "  " + ids[edge.from] + arrow + ids[edge.to] + "\n";
    if (!is_plain) {
      link_styles += "  linkStyle " + std::to_string(link) + " stroke:" + style_of(edge.mark).stroke + "\n";
    }
    ++link;
  }
  for (const Picture::Mark mark : marks) {
    const MarkStyle& style = style_of(mark);
    chart += "  classDef " + std::string(name_of(mark)) + " fill:" + style.fill + ",stroke:" + style.stroke +
             ",stroke-width:2px,color:" + k_ink + "\n";
  }
  return chart + link_styles;
}

}  // namespace ptodiag::report
