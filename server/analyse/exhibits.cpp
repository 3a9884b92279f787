#include "analyse/exhibits.hpp"

#include <algorithm>

namespace ptodiag::analyse {

Citation cite(const logs::Record& record) {
  return {.kind = Citation::Kind::log, .place = record.found_at, .excerpt = record.text};
}

void extend(Link& link, const Text& sentence, const std::vector<Citation>& evidence) {
  link.text = sentences({link.text, sentence});
  for (const Citation& citation : evidence) {
    if (!citation.place.empty() && std::ranges::count(link.evidence, citation.place, &Citation::place) == 0) {
      link.evidence.push_back(citation);
    }
  }
}

}  // namespace ptodiag::analyse
