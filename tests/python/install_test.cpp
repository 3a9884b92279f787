#include "python/install.hpp"

#include "helpers/scratch.hpp"

namespace ptodiag::python {
namespace {

TEST(Install, IsFoundWithoutRunningAnything) {
  const test::Scratch scratch;
  const fs::path package =
      scratch.write("env/lib/python3.11/site-packages/pypto/__init__.py", "").parent_path();
  scratch.write("env/lib/python3.11/site-packages/pypto-0.2.0.dist-info/METADATA", "");
  for (const fs::path& hint : {package.parent_path(), package, package / "op/matmul.py"}) {
    EXPECT_THAT(Install::find(hint), testing::Optional(testing::FieldsAre(package, "0.2.0")));
  }
  EXPECT_EQ(Install::beside(scratch / "env/bin/python").value().folder, package);
  EXPECT_FALSE(Install::find(scratch.path()));
}

TEST(Install, OurOwnEnvironmentIsUsedOnlyWhereThePathHasNoPypto) {
  const test::Scratch scratch;
  for (const std::string name : {"ours", "theirs", "bare"}) {
    fs::permissions(scratch.write(name + "/bin/python3", ""), fs::perms::owner_all);
    if (name != "bare") {
      fs::create_directories(scratch / name / "lib/python3.11/site-packages");
      fs::copy(test::source_root() / "tests/agent/stand_in", scratch / name / "lib/python3.11/site-packages",
               fs::copy_options::recursive);
    }
  }
  const std::string bare = scratch / "bare/bin";
  const std::string theirs = scratch / "theirs/bin";
  EXPECT_EQ(with_own_environment(scratch / "ours/bin/ptodiag", bare),
            (scratch / "ours/bin:").string() + bare);
  EXPECT_EQ(with_own_environment(scratch / "ours/bin/ptodiag", theirs), theirs);
  EXPECT_EQ(with_own_environment(scratch / "bare/bin/ptodiag", "/nowhere"), "/nowhere");
}

}  // namespace
}  // namespace ptodiag::python
