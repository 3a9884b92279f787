#include "device/device_codes.hpp"

#include "support/strings.hpp"
#include "support/yaml.hpp"

namespace ptodiag::device {
namespace {

const Yaml& table() {
  static const Yaml document = Yaml::built_in("knowledge/device.yaml");
  return document;
}

}  // namespace

Text describe_retcode(int retcode) {
  return table()["retcodes"][std::to_string(retcode)].text();
}

Text describe_error_code(std::string_view codes) {
  std::vector<Text> meanings;
  for (const std::string_view code : split(codes, ',')) {
    if (const Yaml& meaning = table()["error_codes"][trim(code)]) {
      meanings.push_back(meaning.text());
    }
  }
  return list_of(meanings);
}

}  // namespace ptodiag::device
