#include "checkout/docs.hpp"
#include "checkout/format.hpp"
#include "checkout/site.hpp"
#include "device/device_codes.hpp"
#include "knowledge/api.hpp"
#include "knowledge/codes.hpp"
#include "knowledge/explanations.hpp"
#include "knowledge/options.hpp"
#include "knowledge/passes.hpp"
#include "knowledge/rules.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"
#include "tools/framework/call.hpp"
#include "tools/framework/page.hpp"

#include <algorithm>
#include <iterator>

namespace ptodiag::tools {

namespace arg {
constexpr Argument<std::string> k_topic{"topic", {.is_required = true}};
}  // namespace arg

namespace {

constexpr std::size_t k_max_site_bytes = 140;
/// Room for a pasted error message that quotes a code.
constexpr std::size_t k_max_topic_bytes = 16384;

using Names = std::vector<std::string>;

/// Builds a reply's data and its text together: a heading, then one labelled line for each fact that is
/// known.
class Explanation {
public:
  Explanation(const Call& call, std::string_view kind, const std::string& name, const Text& summary)
      : m_call(call) {
    m_reply.data = {
        {"kind", kind}, {"name", name}, {"summary", call.show(summary)}, {"details", Json::object()}};
    m_reply.text = name + "\n" + call.show(summary) + "\n";
  }

  void add(const std::string& key, const Text& value) {
    if (!value.empty()) {
      add_line(key, m_call.show(value), m_call.show(value));
    }
  }

  void add_list(const std::string& key, const Names& values, bool is_long = false) {
    if (!values.empty()) {
      add_line(key, values, is_long ? "\n  " + join(values, "\n  ") : join(values, ", "));
    }
  }

  void add_passage(const checkout::Checkout* checkout, const Names& words) {
    if (const auto passage = checkout != nullptr ? checkout::Docs(*checkout).find(words) : std::nullopt) {
      add("docs", passage->place.str());
    }
  }

  Reply& reply() { return m_reply; }

private:
  void add_line(const std::string& key, Json value, const std::string& shown) {
    m_reply.data["details"][key] = std::move(value);
    m_reply.text += replace_all(m_call.show(say("explain." + key, {{"value", shown}})), " \n", "\n") + "\n";
  }

  const Call& m_call;
  Reply m_reply;
};

template <typename Range, typename Projection>
Names names_of(const Range& items, Projection name) {
  Names found;
  std::ranges::transform(items, std::back_inserter(found), name);
  return found;
}

Reply explain_code(const Call& call, const checkout::Checkout* checkout, const std::string& code,
                   const std::vector<knowledge::Code>& codes) {
  std::vector<knowledge::Code> named;
  std::ranges::copy_if(codes, std::back_inserter(named),
                       [&](const auto& known) { return known.code == code; });
  const auto component = knowledge::component_of_code(code);
  const Text part = component ? Text(name_of(*component)) : Text();
  const knowledge::CodeExplanation prose = knowledge::explain_code(code);
  // A checkout of another version may give the number another meaning.
  const bool is_reused = !named.empty() && knowledge::canonical_code(code, named.front().name) != code;
  const Text summary = !prose.rule.empty() && !is_reused ? prose.rule
                       : !named.empty()
                           ? say(code.ends_with("FFFF") ? "explain.general_code" : "explain.named_code")
                       : checkout != nullptr ? say("explain.undeclared_code")
                                             : say("explain.unnamed_code");
  Explanation explanation(call, "code", code, summary);
  explanation.add_list("enum_names", names_of(named, &knowledge::Code::full_name));
  explanation.add("component", part);
  const Names spellings = named.empty() ? Names() : knowledge::other_spellings(code);
  explanation.add_list("spellings", spellings);
  explanation.add("advice", named.empty() || is_reused ? Text() : prose.advice);
  if (const std::string moved = knowledge::code_once_numbered(code); moved != code) {
    const auto meant = std::ranges::find(knowledge::known_codes(), moved, &knowledge::Code::code);
    explanation.add("older_meaning", sentences({meant->name + ".", knowledge::explain_code(moved).rule}));
  } else if (named.empty()) {
    explanation.add_list("near_matches",
                         names_of(knowledge::nearest_codes(code, codes),
                                  [](const knowledge::Code& near) { return near.code + " " + near.name; }));
  }
  // Pass and CodeGen codes are headed by name too, and by a spelling that depends on the docs' age.
  explanation.add_passage(checkout,
                          spellings.empty() ? Names{"# " + code} : Names{"# F", " " + named.front().name});
  return explanation.reply();
}

Result<Reply> explain_retcode(const Call& call, const std::string& number, const Text& meaning) {
  TRY_ASSIGN(const knowledge::RuleBook rules, knowledge::RuleBook::load());
  Explanation explanation(call, "retcode", number, meaning);
  if (const auto match = rules.match(number)) {
    explanation.add("advice", fill(sentences(match->rule->fixes), match->facts));
  }
  return explanation.reply();
}

Names error_sites(const checkout::Checkout& checkout, const Names& files) {
  Names sites;
  for (const std::string& file : files) {
    const checkout::Outline outline(file, checkout.read(file));
    for (const checkout::Raiser& raiser : checkout::raisers_in(outline)) {
      const std::string message =
          raiser.format.empty() ? raiser.asserted : replace_all(raiser.format, {&checkout::k_hole, 1}, "{}");
      sites.push_back(Place{file, raiser.statement->first_line}.brief() + " " +
                      shorten(trim(message), k_max_site_bytes));
    }
  }
  return sites;
}

void add_error_sites(const Call& call, const Names& sites, Explanation& explanation) {
  Page page(call, {.rows = 10, .max_rows = 30});
  for (const std::string& site : sites) {
    page.add([&] { return site; });
  }
  explanation.add("error_site_count", page.total());
  explanation.add_list("error_sites", page.rows().get<Names>(), true);
  explanation.reply().next = page.next_page();
}

Reply explain_pass(const Call& call, const checkout::Checkout* checkout, const std::string& name,
                   const Names& pipeline) {
  static const knowledge::Pass k_unknown;
  const knowledge::Pass* found = knowledge::find_pass(name);
  const knowledge::Pass& pass = found != nullptr ? *found : k_unknown;
  const Names own_files = checkout != nullptr ? checkout->pass_files(name) : Names();
  const knowledge::PassExplanation prose = knowledge::explain_pass(name);
  Explanation explanation(
      call, "pass", name,
      sentences({found != nullptr ? prose.does : say("explain.new_pass"),
                 checkout != nullptr && own_files.empty() ? say("explain.not_in_checkout") : Text()}));
  explanation.add("ensures", prose.ensures);
  explanation.add("stage", found != nullptr ? Text(name_of(pass.stage)) : Text());
  if (const auto at = std::ranges::find(pipeline, name); at != pipeline.end()) {
    explanation.add("position",
                    std::to_string(at - pipeline.begin() + 1) + "/" + std::to_string(pipeline.size()));
    explanation.add("previous_pass", at == pipeline.begin() ? "" : *std::prev(at));
    explanation.add("next_pass", std::next(at) == pipeline.end() ? "" : *std::next(at));
  } else {
    explanation.add("strategy", pass.strategy);
  }
  Names needed_by = pipeline;
  std::erase_if(needed_by, [&](const std::string& other) {
    return std::ranges::count(knowledge::needs_of(other, checkout), name) == 0;
  });
  std::vector<knowledge::Option> options = knowledge::all_options();
  std::erase_if(options, [&](const auto& option) { return std::ranges::count(option.passes, name) == 0; });
  explanation.add_list("needs", knowledge::needs_of(name, checkout));
  explanation.add_list("needed_by", needed_by);
  explanation.add_list("options", names_of(options, &knowledge::Option::name));
  explanation.add("workaround", prose.workaround);
  explanation.add_list("files", own_files.empty() ? pass.files : own_files, true);
  if (!own_files.empty()) {
    add_error_sites(call, error_sites(*checkout, own_files), explanation);
  }
  return explanation.reply();
}

Reply explain_option(const Call& call, const checkout::Checkout* checkout, const knowledge::Option& option) {
  const Text prose = knowledge::explain_option(option.name);
  const bool is_absent = checkout != nullptr && !option.is_declared;
  Explanation explanation(
      call, "option", option.name,
      sentences({prose.empty() ? option.label : prose, is_absent ? say("explain.not_in_checkout") : Text()}));
  explanation.add("group", option.group);
  explanation.add("valid_values", option.valid_values());
  explanation.add("default", option.default_value);
  explanation.add_list("passes", option.passes);
  explanation.add_passage(checkout, {"set_" + option.group, "| " + option.name});
  return explanation.reply();
}

/// "pypto.amax(input, dim, keepdim=False)". Empty when that release lacks it.
std::string signature_in(knowledge::Release release, const std::string& name) {
  const knowledge::Api& api = knowledge::api_of(release);
  const auto entry = api.find(name);
  return entry == api.end() ? "" : entry->second ? name + "(" + join(*entry->second, ", ") + ")" : name;
}

/// What to write in PyPTO for one of torch's names.
Names equivalents_of(const std::string& function) {
  Names found = names_of(knowledge::idioms()["functions"][function].strings(), [](const std::string& other) {
    return signature_in(knowledge::Release::master, "pypto." + other);
  });
  for (const Yaml& recipe : knowledge::idioms()["recipes"].children()) {
    if (recipe.key().starts_with(function + "(")) {
      found.push_back(recipe.key() + " = " + replace_all(replace_all(recipe.str(), "{", ""), "}", ""));
    }
  }
  return found;
}

/// For "pypto.topk", "topk", "Tensor.sum" or "torch.cat". Nothing for a name that is not known.
std::optional<Reply> explain_function(const Call& call, const checkout::Checkout* checkout,
                                      const std::string& topic) {
  using knowledge::Release;
  const std::string function = topic.substr(topic.rfind('.') + 1);
  const std::string path = replace_all(topic, "pypto.Tensor.", "Tensor.");
  const std::string name =
      path.starts_with("pypto.") || path.starts_with("Tensor.") ? path : "pypto." + function;
  const bool is_plain = name == "pypto." + function;
  const auto declared =
      checkout != nullptr && is_plain ? knowledge::parameters_in(*checkout, function) : std::nullopt;
  const std::string newer = signature_in(Release::master, name);
  const std::string older = signature_in(Release::wheel, name);
  const std::string signature = declared ? name + "(" + *declared + ")" : newer.empty() ? older : newer;
  const Names equivalents = equivalents_of(function);
  if (signature.empty() && equivalents.empty()) {
    return std::nullopt;
  }
  Explanation explanation(call, "function", name,
                          signature.empty() ? say("explain.no_function", {{"name", name}}) : Text(signature));
  if (!declared && newer != older) {
    explanation.add("versions", newer.empty()   ? say("explain.only_older")
                                : older.empty() ? say("explain.only_newer")
                                                : say("explain.older_signature", {{"signature", older}}));
  }
  explanation.add("limits", knowledge::limits_of(function));
  explanation.add_list("equivalents", equivalents, true);
  explanation.add_passage(checkout, {"# " + name});
  return explanation.reply();
}

/// Those that `topic` is a misspelling of, else a part of.
Names names_like(const std::string& topic, const Names& known) {
  constexpr std::size_t k_shortest_part = 3;
  constexpr std::size_t k_most = 5;
  Names like = near_matches(topic, known);
  if (like.empty() && topic.size() >= k_shortest_part) {
    std::ranges::copy_if(known, std::back_inserter(like),
                         [&](const std::string& name) { return contains(to_lower(name), to_lower(topic)); });
    like.resize(std::min(like.size(), k_most));
  }
  return like;
}

Reply offer(const Call& call, const std::string& topic, const Text& summary, const Names& choices) {
  Explanation explanation(call, "unknown", shorten(topic, k_max_site_bytes), summary);
  explanation.add_list("near_matches", choices);
  if (!choices.empty()) {
    explanation.reply().next.push_back({"explain", {{"topic", choices.front()}}});
  }
  return explanation.reply();
}

Result<Reply> explain(Call& call) {
  static const Pattern quoted_code(R"((?i)\bErr\s?code:? *(F[0-9A-F]{5})\b(?:.*Enum: ([\w:]+))?)");
  TRY_ASSIGN(const checkout::Checkout* checkout, call.checkout());
  const std::string topic(trim(call.get(arg::k_topic)));
  if (topic.size() > k_max_topic_bytes) {
    return bad_input(say("explain.long_topic", {{"limit", k_max_topic_bytes}}));
  }
  const std::vector<knowledge::Code> codes = knowledge::all_codes(checkout);
  const auto quoted = quoted_code.search(topic);
  if (to_lower(quoted ? (*quoted)[1] : topic) == "ffffff") {
    return Explanation(call, "code", "FFFFFF", say("explain.no_code")).reply();
  }
  if (const Text meaning = device::describe_retcode(parse_integer(topic).value_or(0)); !meaning.empty()) {
    return explain_retcode(call, topic, meaning);
  }
  const std::string code =
      quoted ? knowledge::canonical_code((*quoted)[1], (*quoted)[2]) : knowledge::canonical_code(topic);
  if (!code.empty()) {
    return explain_code(call, checkout, code, codes);
  }

  const Names pipeline = knowledge::pipeline_of(checkout);
  Names known = names_of(knowledge::all_passes(), &knowledge::Pass::name);
  std::ranges::copy_if(pipeline, std::back_inserter(known),
                       [](const auto& pass) { return !knowledge::is_pass(pass); });
  if (const auto pass = std::ranges::find(known, letters_of(topic), letters_of); pass != known.end()) {
    return explain_pass(call, checkout, *pass, pipeline);
  }
  if (const auto option = knowledge::option_of(topic, checkout)) {
    return explain_option(call, checkout, *option);
  }
  const std::vector<knowledge::Code> named = knowledge::codes_named(topic, codes);
  if (named.size() == 1) {
    return explain_code(call, checkout, named.front().code, codes);
  }
  if (!named.empty()) {
    return offer(call, topic, say("explain.ambiguous"), names_of(named, &knowledge::Code::full_name));
  }
  if (auto function = explain_function(call, checkout, topic)) {
    return std::move(*function);
  }
  for (const auto& [name, parameters] : knowledge::api_of(knowledge::Release::master)) {
    known.push_back(name);
  }
  std::ranges::transform(knowledge::all_options(), std::back_inserter(known), &knowledge::Option::name);
  std::ranges::transform(codes, std::back_inserter(known), &knowledge::Code::name);
  std::ranges::transform(codes, std::back_inserter(known), &knowledge::Code::code);
  return offer(call, topic, say("explain.unknown"), names_like(topic, known));
}

}  // namespace

Tool explain_tool() {
  return {
      .name = "explain",
      .description =
          "Explain a PyPTO error code (any spelling), ACL retcode, pass, option or function, or give PyPTO's "
          "way to write a torch function.",
      .parameters = {arg::k_topic, arg::k_source, arg::k_offset, arg::k_limit},
      .fields = {{"kind", "string"}, {"name", "string"}, {"summary", "string"}, {"details", "object"}},
      .handler = explain};
}

}  // namespace ptodiag::tools
