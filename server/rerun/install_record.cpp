#include "rerun/install_record.hpp"

namespace ptodiag::rerun {
namespace {

constexpr const char* k_executable = "Python";
constexpr const char* k_package = "PyPTO";
constexpr const char* k_libraries = "libraries";

}  // namespace

Environment record_install(const Interpreter& interpreter) {
  Environment record = interpreter.versions;
  record[k_executable] = interpreter.executable;
  if (interpreter.pypto) {
    record[k_package] = interpreter.pypto->folder;
    record[k_libraries] = std::to_string(interpreter.pypto->built_ns());
  }
  return record;
}

std::string python_of(const cases::Attempt& attempt) {
  return attempt.install.contains(k_executable) ? attempt.install.at(k_executable) : "python3";
}

std::optional<python::Install> install_of(const cases::Attempt& attempt) {
  const auto folder = attempt.install.find(k_package);
  return folder == attempt.install.end() ? std::nullopt : python::Install::find(folder->second);
}

InstallChange change_of_install(const cases::Attempt& earlier, const cases::Attempt& later) {
  InstallChange change;
  std::vector<Text> changes;
  for (const auto& [name, before] : earlier.install) {
    const auto found = later.install.find(name);
    const std::string now = found == later.install.end() ? "-" : found->second;
    if (now != before) {
      changes.push_back(name == k_libraries
                            ? say("rerun.libraries_replaced")
                            : say("rerun.was_and_is", {{"name", name}, {"before", before}, {"now", now}}));
      change.is_another = change.is_another || name == k_executable || name == k_package;
    }
  }
  change.what = changes.empty() ? Text() : say("rerun.install_changed", {{"changes", list_of(changes)}});
  return change;
}

}  // namespace ptodiag::rerun
