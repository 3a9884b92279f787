#include "rerun/build_line.hpp"

#include "helpers/made_up_checkout.hpp"
#include "helpers/scratch.hpp"
#include "rerun/build.hpp"

namespace ptodiag::rerun {
namespace {

class DefaultBuild : public testing::Test {
protected:
  DefaultBuild() {
    scratch.write("src/pyproject.toml", "[project]\nversion = \"0.2.0\"\n");
    scratch.write("src/setup.py", "");
    scratch.write("src/build_ci.py", "");
  }

  /// The line, or the refusal, for a PyPTO of `version` under `site`.
  std::string line_for(const fs::path& site, const std::string& version = "0.2.0") const {
    const fs::path package = scratch.write(site / "pypto/__init__.py", "").parent_path();
    const auto line =
        default_build_line(scratch / "src", Interpreter{"/env/bin/python", {{package, version}}},
                           {{"ASCEND_HOME_PATH", "/cann"}});
    return line ? *line : test::error_of(line);
  }

  test::Scratch scratch;
};

TEST_F(DefaultBuild, InstallsAsPyptoWasInstalled) {
  const std::string pip =
      "/env/bin/python -m pip install --verbose --no-build-isolation --no-deps --no-index --force-reinstall ";
  EXPECT_EQ(line_for("src/python"), pip + "--editable .");
  EXPECT_EQ(line_for("env/lib/python3.11/site-packages"), pip + ".");
  EXPECT_EQ(line_for(".local/lib/python3.9/site-packages"), pip + "--user .");

  scratch.write("src/setup.py", "PYPTO_ALLOW_WHL_BUILD --backend-type");
  EXPECT_EQ(line_for("src/python"),
            "PYPTO_ALLOW_WHL_BUILD=1 PYPTO_BUILD_EXT_ARGS=--backend-type=npu " + pip + "--editable .");
  scratch.write("src/build_ci.py", "def py_build_run");
  EXPECT_THAT(line_for("cann/python/site-packages"),
              testing::HasSubstr("build_ci.py --no_isolation && bash"));
  scratch.write("src/build_ci.py", "def py_build_run --whl_into_run");
  EXPECT_THAT(line_for("cann/python/site-packages"), testing::HasSubstr("--no_isolation --whl_into_run &&"));
}

TEST_F(DefaultBuild, IsRefusedWhereItWouldNotReplaceLikeWithLike) {
  using testing::HasSubstr;
  EXPECT_THAT(line_for("cann/python/site-packages"), HasSubstr("cannot make the .run package"));
  EXPECT_THAT(line_for("other/python"), HasSubstr("would not replace"));
  EXPECT_THAT(line_for("env/lib/python3.11/site-packages", "0.1.2"),
              HasSubstr("would replace it with 0.2.0"));
  EXPECT_THAT(test::error_of(default_build_line(scratch / "src", std::nullopt, {})),
              HasSubstr("Nothing was built"));
}

TEST_F(DefaultBuild, IsOutOfDateOnceASourceThatItLacksIsNewer) {
  using namespace std::chrono_literals;
  const fs::path root = test::write_checkout(scratch);
  const auto write = [&](const fs::path& file, const char* content, std::chrono::hours later) {
    fs::last_write_time(scratch.write(file, content), fs::file_time_type::clock::now() + later);
  };
  const auto newer = [&] {
    return source_newer_than_build(test::must(checkout::Checkout::open(root, scratch / "cache")),
                                   {scratch / "site/pypto"});
  };
  write("site/pypto/lib/libtile_fwk_passes.so", "", 1h);
  write("site/pypto/op.py", "same", 1h);
  write(root / "python/pypto/op.py", "same", 2h);
  write(root / "docs/notes.md", "", 2h);
  EXPECT_EQ(newer(), std::nullopt);
  write(root / "python/pypto/op.py", "edited", 2h);
  EXPECT_EQ(newer(), "python/pypto/op.py");
  write(root / "framework/src/passes/mended.cpp", "", 3h);
  EXPECT_EQ(newer(), "framework/src/passes/mended.cpp");
}

}  // namespace
}  // namespace ptodiag::rerun
