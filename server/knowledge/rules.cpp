#include "knowledge/rules.hpp"

#include "knowledge/passes.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"
#include "support/yaml.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>

namespace ptodiag::knowledge {
namespace {

template <typename Enum, typename Field>
Result<> read_enum(const Yaml& node, Field& field) {
  if (node) {
    TRY_ASSIGN(field, node.require_enum<Enum>());
  }
  return {};
}

enum class Origin { built_in, project };

/// A project's patterns are checked at once. Ours, which the tests check, compile only when they are tried.
Result<Pattern> read_pattern(const Yaml& node, Origin origin) {
  TRY(node.require(Yaml::Kind::scalar));
  if (origin == Origin::built_in) {
    return Pattern(node.str());
  }
  auto pattern = Pattern::compile(node.str());
  return pattern ? pattern : node.mistake(pattern.error().message);
}

/// Each is a message, or `{message: ..., where: ...}`.
std::vector<Example> read_examples(const Yaml& node) {
  if (node.kind() == Yaml::Kind::scalar) {
    return {{node.str()}};
  }
  std::vector<Example> examples;
  for (const Yaml& item : node.children()) {
    examples.push_back(item.kind() == Yaml::Kind::map
                           ? Example{item["message"].str(), item["where"].str(), item["stack"].str()}
                           : Example{item.str()});
  }
  return examples;
}

std::string_view words_of(std::string_view expression) {
  return std::ranges::lower_bound(all_pattern_words(), expression, {}, &PatternWords::expression)->words;
}

bool may_match(const Rule& rule, std::string_view lowered) {
  return rule.words.empty() || std::ranges::any_of(split_lines(rule.words), [&](std::string_view word) {
           return contains(lowered, word);
         });
}

Result<Rule> read_rule(const Yaml& node, Origin origin) {
  TRY(node.require_keys({"id", "match"}, {"where", "stack", "pass", "role", "category", "component", "fault",
                                          "manner", "summary", "state", "rule", "fixes", "analyser", "solver",
                                          "check", "settings", "docs", "examples"}));
  TRY_ASSIGN(const Pattern pattern, read_pattern(node["match"], origin));
  Rule rule{.id = node["id"].str(),
            .match = pattern,
            .words = origin == Origin::built_in ? words_of(node["match"].str()) : "",
            .pass = node["pass"].str(),
            .summary = node["summary"].text(),
            .state = node["state"].text(),
            .rule = node["rule"].text(),
            .method = {.solver = node["solver"].str(), .check = node["check"].str()},
            .settings = node["settings"].strings(),
            .docs = node["docs"].strings(),
            .examples = read_examples(node["examples"]),
            .defined_at = node.place(),
            .is_built_in = origin == Origin::built_in};
  TRY(read_enum<KernelAnalyser>(node["analyser"], rule.method.analyser));
  TRY(read_enum<Role>(node["role"], rule.role));
  TRY(read_enum<Category>(node["category"], rule.category));
  TRY(read_enum<Component>(node["component"], rule.component));
  TRY(read_enum<Fault>(node["fault"], rule.fault));
  TRY(read_enum<FailureMode>(node["manner"], rule.mode));
  if (node["where"]) {
    TRY_ASSIGN(rule.where, read_pattern(node["where"], origin));
  }
  if (node["stack"]) {
    TRY_ASSIGN(rule.stack, read_pattern(node["stack"], origin));
  }
  if (node["fixes"]) {
    TRY(node["fixes"].require(Yaml::Kind::list));
    std::ranges::transform(node["fixes"].children(), std::back_inserter(rule.fixes), &Yaml::text);
  }
  return rule;
}

Result<> append_rules(const Yaml& document, Origin origin, std::vector<Rule>& rules) {
  if (document) {
    TRY(document.require(Yaml::Kind::list));
  }
  for (const Yaml& node : document.children()) {
    TRY_ASSIGN(Rule rule, read_rule(node, origin));
    rules.push_back(std::move(rule));
  }
  return {};
}

/// What is likely a slip of the pen in a rule that works all the same.
void note_warnings(const Yaml& node, const Rule& rule, Warnings& warnings) {
  static const Pattern placeholder(R"(\{(\w+)\})");
  std::vector<Yaml> texts = node["fixes"].children();
  texts.insert(texts.end(), {node["summary"], node["state"], node["rule"]});
  for (const Yaml& text : texts) {
    warnings.check(text.require_text());
    const std::string both = text.text().en + text.text().zh;
    for (const Match& name : placeholder.search_all(both)) {
      if (!rule.match.has_group(name.str(1)) && name[1] != "message" && name[1] != "stage") {
        warnings.check(text.mistake(say("rules.no_such_group", {{"name", name[1]}})));
      }
    }
  }
  for (const Example& example : rule.examples) {
    if (!rule.match.found_in(example.message)) {
      warnings.check(node["examples"].mistake(say("rules.example_differs", {{"example", example.message}})));
    }
  }
  if (!rule.pass.empty() && find_pass(rule.pass) == nullptr) {
    warnings.check(node["pass"].mistake(say("rules.no_such_pass", {{"name", rule.pass}})));
  }
}

void inherit(const RuleMatch& built_in, RuleMatch& own) {
  own.facts.insert(built_in.facts.begin(), built_in.facts.end());
  Method& method = own.method;
  if (!method.analyser) {
    method.analyser = built_in.method.analyser;
  }
  if (method.check.empty() && method.solver == built_in.method.solver &&
      method.analyser == built_in.method.analyser) {
    method.check = built_in.method.check;
  }
}

std::vector<Rule> load_built_in_rules() {
  std::vector<Rule> rules;
  for (const Resource& file : resources_under("knowledge/rules/")) {
    if (const auto loaded = append_rules(Yaml::built_in(file.name), Origin::built_in, rules); !loaded) {
      throw std::logic_error(loaded.error().message.en);
    }
  }
  return rules;
}

}  // namespace

Result<RuleBook> RuleBook::load(const std::vector<fs::path>& project_files) {
  static const std::vector<Rule> built_in_rules = load_built_in_rules();

  RuleBook book;
  auto project_rules = std::make_shared<std::vector<Rule>>();
  for (const fs::path& file : project_files) {
    TRY_ASSIGN(const Yaml document, Yaml::load(file, book.m_warnings));
    const std::size_t first = project_rules->size();
    TRY(append_rules(document, Origin::project, *project_rules));
    for (std::size_t i = 0; i < document.children().size(); ++i) {
      const Yaml& node = document.children()[i];
      const Rule& rule = project_rules->at(first + i);
      note_warnings(node, rule, book.m_warnings);
      if (&*std::ranges::find(*project_rules, rule.id, &Rule::id) != &rule) {
        book.m_warnings.check(node.mistake(say("rules.repeated_id", {{"id", rule.id}})));
      }
    }
  }
  const auto add = [&](const std::vector<Rule>& rules) {
    std::ranges::transform(rules, std::back_inserter(book.m_rules), [](const Rule& rule) { return &rule; });
  };
  add(*project_rules);
  add(built_in_rules);
  book.m_project_rules = std::move(project_rules);
  return book;
}

void RuleBook::prepare() {
  const RuleBook book = *load();
  for (const Rule* rule : book.m_rules) {
    if (rule->summary.empty() && rule->role == Role::root) {
      std::ignore = rule->match.found_in("");
    }
  }
}

std::optional<RuleMatch> RuleBook::match(std::string_view message, std::string_view context,
                                         std::string_view stack) const {
  const std::string lowered = to_lower(message);
  const auto first_match = [&](bool is_built_in) -> std::optional<RuleMatch> {
    for (const Rule* rule : m_rules) {
      if (rule->is_built_in == is_built_in && may_match(*rule, lowered) &&
          (!rule->where || rule->where->found_in(context)) && rule->match.found_in(message) &&
          (!rule->stack || rule->stack->found_in(stack))) {
        return RuleMatch{rule, rule->match.named_groups(message).value_or(TextArgs()), rule->method};
      }
    }
    return std::nullopt;
  };
  std::optional<RuleMatch> own = first_match(false);
  std::optional<RuleMatch> built_in = first_match(true);
  if (own && built_in) {
    inherit(*built_in, *own);
  }
  return own ? own : built_in;
}

const Rule* RuleBook::find(std::string_view id) const {
  const auto found = std::ranges::find(m_rules, id, &Rule::id);
  return found == m_rules.end() ? nullptr : *found;
}

}  // namespace ptodiag::knowledge
