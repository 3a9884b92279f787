#include "diagnosis/finding.hpp"

namespace ptodiag::diagnosis {

Citation cite(const logs::Record& record) {
  return {.kind = Citation::Kind::log, .place = record.found_at, .excerpt = record.text};
}

}  // namespace ptodiag::diagnosis
