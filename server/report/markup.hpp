#pragma once

#include <string>
#include <string_view>

namespace ptodiag::report {

/// One line of Markdown that reads as `text`, also in a table cell. Escapes only what could be taken for
/// markup, so that the file stays pleasant to read unrendered.
std::string escape_markdown(std::string_view text);

/// A code fence that nothing in `content` can close.
std::string fence_for(std::string_view content);

std::string escape_html(std::string_view text);

}  // namespace ptodiag::report
