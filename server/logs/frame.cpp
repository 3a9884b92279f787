#include "logs/frame.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::logs {

std::string Frame::name() const {
  static const Pattern operator_name(R"(\boperator(\(\)|[^\w\s(]+| [^(]+))");
  const std::string text =
      replace_all(replace_all(function, "(anonymous namespace)::", ""), "[abi:cxx11]", "");
  std::string bare;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (depth == 0 && bare.ends_with("operator")) {
      if (const auto match = operator_name.search(std::string_view(text).substr(i - 8))) {
        return bare + match->str(1);
      }
    }
    if (c == '<') {
      ++depth;
    } else if (c == '>') {
      depth = std::max(depth - 1, 0);
    } else if (depth == 0 && c == '(') {
      break;
    } else if (depth == 0 && c == ' ') {
      bare.clear();  // That was the return type.
    } else if (depth == 0) {
      bare += c;
    }
  }
  return bare;
}

std::string Frame::short_name() const {
  return replace_all(name(), "npu::tile_fwk::", "");
}

std::string Frame::brief() const {
  return function.empty() || place.empty() ? name() + place.brief() : name() + " at " + place.brief();
}

bool Frame::is_pyptos() const {
  return is_pyptos_function() || contains(library, "tile_fwk");
}

}  // namespace ptodiag::logs
