#include "rerun/build_line.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <unistd.h>

namespace ptodiag::rerun {
namespace {

fs::path real_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(path, ignored);
}

Unexpected no_build_line(const Text& reason) {
  return bad_input(sentences({reason, say("build.name_a_line")}));
}

/// pip builds in the tree, under build/, and replaces the install only after that has worked. build_ci.py
/// either uninstalls first, or builds a fresh copy of the sources.
std::string pip_line(const fs::path& root, const fs::path& python, const Environment& environment,
                     const std::vector<std::string>& target) {
  const std::string setup = read_file(root / "setup.py").value_or("");
  std::vector<std::string> words;
  if (contains(setup, "PYPTO_ALLOW_WHL_BUILD")) {
    words.emplace_back(
        "PYPTO_ALLOW_WHL_BUILD=1");  // Its guard is for the copy inside CANN, which this is not.
  }
  if (contains(setup, "--backend-type") && environment.contains("ASCEND_HOME_PATH") &&
      !environment.contains("PYPTO_BUILD_EXT_ARGS")) {
    words.emplace_back("PYPTO_BUILD_EXT_ARGS=--backend-type=npu");  // Or the device's side is left out.
  }
  words.push_back(shell_line({python, "-m", "pip", "install", "--verbose", "--no-build-isolation",
                              "--no-deps", "--no-index", "--force-reinstall"}));
  words.push_back(shell_line(target));
  return join(words, " ");
}

/// CANN's copy is replaced only by a .run package, which versions before 9.1.0 cannot make.
Result<std::string> run_package_line(const fs::path& root, const fs::path& python, const TextArgs& facts) {
  const std::string script = read_file(root / "build_ci.py").value_or("");
  if (!contains(script, "py_build_run")) {
    return no_build_line(say("build.no_run_package", facts));
  }
  return shell_line({python, "build_ci.py", "--no_isolation"}) +
         (contains(script, "--whl_into_run") ? " --whl_into_run" : "") +
         R"sh( && bash "$(ls -t build_out/cann-pypto_*.run | head -1)" --full -q --pylocal)sh";
}

std::string version_at(const fs::path& root) {
  static const Pattern version(R"re((?m)^version\s*=\s*"([^"]+)")re");
  const std::string project = read_file(root / "pyproject.toml").value_or("");
  const auto found = version.search(project);
  return found ? found->str(1) : "";
}

}  // namespace

Result<std::string> default_build_line(const fs::path& root, const std::optional<Interpreter>& python,
                                       const Environment& environment) {
  if (!python || !python->pypto) {
    return no_build_line(say("build.no_install"));
  }
  const fs::path install = real_folder(python->pypto->folder);
  const TextArgs facts{{"root", root.string()},
                       {"version", version_at(root)},
                       {"install", install.string()},
                       {"installed", python->pypto->version}};
  if (!is_file(root / "setup.py")) {
    return no_build_line(say("build.no_setup_py", facts));
  }
  if (::access(install.c_str(), W_OK) != 0) {
    return no_build_line(say("build.not_writable", facts));
  }
  if (install == real_folder(root / "python/pypto")) {
    return pip_line(root, python->executable, environment, {"--editable", "."});
  }
  if (install.native().ends_with("/python/site-packages/pypto") && !is_within(install, real_folder(root))) {
    return run_package_line(root, python->executable, facts);
  }
  static const Pattern by_pip(R"((/\.local)?/lib(?:64)?/python[\d.]+/(?:site|dist)-packages/pypto\z)");
  const auto site = by_pip.search(install.native());
  if (!site) {
    return no_build_line(say("build.other_install", facts));
  }
  if (python->pypto->version != facts.at("version").en) {
    return no_build_line(say("build.other_version", facts));
  }
  using Words = std::vector<std::string>;
  return pip_line(root, python->executable, environment,
                  (*site)[1].empty() ? Words{"."} : Words{"--user", "."});
}

}  // namespace ptodiag::rerun
