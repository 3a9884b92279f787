#pragma once

#include "edits/patch.hpp"
#include "python/script.hpp"
#include "support/text.hpp"

namespace ptodiag::search {

/// Keeps a fix away from tests, checks, goldens, tolerances and installed packages, whoever proposed it.
class OffLimits {
public:
  /// Why a pass with this patch would be no fix. Empty when it touches none of those.
  Text operator()(const edits::Patch& patch);

private:
  std::map<fs::path, python::Script> m_scripts;
};

}  // namespace ptodiag::search
