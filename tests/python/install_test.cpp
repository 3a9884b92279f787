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

}  // namespace
}  // namespace ptodiag::python
