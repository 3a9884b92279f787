#include "triage/signature.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <array>

namespace ptodiag::triage {

std::string signature_of(std::string_view message) {
  // What each keeps is its first group.
  static const std::array volatile_parts{
      Pattern(R"((output_)\d{8}_\d{6}[\w.-]*)"),
      Pattern(R"((/cases/)[\w-]+/runs/\d+)"),
      Pattern(R"((/tmp/)[^\s/'"]+)"),
      Pattern(R"(()(?:\d{4}-\d\d-\d\d[ T-])?\d\d:\d\d:\d\d(?:[.,]\d+)*)"),
      Pattern(R"(()\b0x[0-9a-fA-F]{5,}\b)"),
      Pattern(R"((?i)(\b(?:pid|tid|thread|process|lwp|pypto)(?:[ _]?id)?\W{1,3})\d+)"),
      Pattern(R"(()\b\d+(?:\.\d+)? ?(?:[mun]?s|sec|seconds)\b)"),
      Pattern(R"((\bline |\.(?:py|cpp|cc|h|hpp):)\d+(?::\d+)?)"),
      Pattern(R"(()\s+)"),
  };
  std::string signature(trim(message));
  for (const Pattern& part : volatile_parts) {
    signature = part.replace_all(signature, R"(\1_)");
  }
  return signature;
}

}  // namespace ptodiag::triage
