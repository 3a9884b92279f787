#include "cli/reference.hpp"
#include "helpers/scratch.hpp"
#include "support/pattern.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"
#include "support/yaml.hpp"

#include <map>
#include <set>

namespace ptodiag {
namespace {

using test::must;

/// Each C++ file of the product, by its path under server/.
std::map<fs::path, std::string> sources() {
  std::map<fs::path, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(test::source_root() / "server")) {
    if (entry.path().extension() == ".cpp" || entry.path().extension() == ".hpp") {
      files.emplace(entry.path().lexically_relative(test::source_root() / "server"),
                    must(read_file(entry.path())));
    }
  }
  return files;
}

std::set<std::string> placeholders(const std::string& text) {
  std::set<std::string> found;
  for (const Match& match : Pattern(R"(\{([a-z_0-9]+)\})").search_all(text)) {
    found.insert(match.str(1));
  }
  return found;
}

TEST(Tree, AFolderIncludesOnlyThoseDeclaredBeforeIt) {
  const std::string build = must(read_file(test::source_root() / "server/CMakeLists.txt"));
  std::map<std::string, std::size_t> order;
  for (const Match& layer : Pattern(R"((?m)^layer\((\w+))").search_all(build)) {
    order.emplace(layer[1], order.size());
  }
  order.emplace("main.cpp", order.size());
  for (const auto& [path, content] : sources()) {
    for (const Match& include : Pattern(R"((?m)^#include "(\w+)/)").search_all(content)) {
      EXPECT_LE(order.at(include.str(1)), order.at(*path.begin())) << path << " includes " << include[1];
    }
  }
}

TEST(Tree, EveryMessageThatTheCodeNamesExists) {
  std::vector<std::string> files;
  for (const Resource& resource : resources_under("knowledge/messages/")) {
    files.push_back(fs::path(resource.name).stem());
  }
  const Pattern id("\"((?:" + join(files, "|") + ")\\.[a-z0-9_-]*[a-z0-9])\"");
  const Pattern file_name(R"(\.(?:json|patch|md|html|txt|log|yaml|lock|py|gdb|o|hpp|cpp|h)\z)");
  int named = 0;
  for (const auto& [path, content] : sources()) {
    for (const Match& match : id.search_all(content)) {
      EXPECT_TRUE(say(match[1]) != Text(match[1]) || file_name.found_in(match[1]))
          << path << " names " << match[1];
      ++named;
    }
  }
  EXPECT_GT(named, 300);
}

TEST(Tree, BothLanguagesOfAMessageTakeTheSameValues) {
  for (const Resource& resource : resources_under("knowledge/messages/")) {
    for (const auto& [key, text] : messages_of(fs::path(resource.name).stem().native())) {
      EXPECT_FALSE(text.empty()) << resource.name << ": " << key;
      EXPECT_EQ(placeholders(text.en), placeholders(text.zh)) << resource.name << ": " << key;
    }
  }
}

TEST(Tree, NoTwoMessagesShareAName) {
  for (const Resource& resource : resources_under("knowledge/messages/")) {
    const Yaml messages = Yaml::built_in(resource.name);
    std::set<std::string> keys;
    for (const Yaml& message : messages.children()) {
      EXPECT_TRUE(keys.insert(message.key()).second) << resource.name << ": " << message.key();
    }
  }
}

TEST(Tree, TheToolReferenceIsCurrent) {
  EXPECT_EQ(must(read_file(test::source_root() / "docs/tools.md")), cli::tool_reference())
      << "run: ptodiag reference > docs/tools.md";
}

}  // namespace
}  // namespace ptodiag
