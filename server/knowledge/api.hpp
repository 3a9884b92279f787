#pragma once

#include "checkout/checkout.hpp"
#include "support/enums.hpp"
#include "support/text.hpp"
#include "support/yaml.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ptodiag::knowledge {

/// The versions of PyPTO whose API and error numbers we know.
enum class Release { wheel, master };
constexpr auto enum_names(Release) {
  return names("0.2.0", "master");
}

/// Public names, such as "pypto.amax", "Tensor.sum" and "pypto.DT_FP32". A function has its parameters as a
/// `def` lists them: "input", "dim", "keepdim=False", "*".
using Api = std::map<std::string, std::optional<std::vector<std::string>>>;

const Api& api_of(Release release);

/// The parameters of a function of the `pypto` module as a checkout defines it, in one line.
std::optional<std::string> parameters_in(const checkout::Checkout& checkout, const std::string& function);

/// What a function of the `pypto` module asks of its arguments and its tile. Empty for most.
Text limits_of(std::string_view function);

/// How torch, NumPy and Python say what PyPTO says otherwise: knowledge/idioms.yaml.
const Yaml& idioms();

}  // namespace ptodiag::knowledge
