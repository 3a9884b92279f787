#include "report/report.hpp"

#include "report/checks.hpp"
#include "report/markup.hpp"
#include "report/view.hpp"
#include "support/json.hpp"
#include "support/pattern.hpp"
#include "support/resources.hpp"

#include <mustache.hpp>

#include <stdexcept>

namespace ptodiag::report {
namespace {

namespace mustache = kainjow::mustache;

/// Null and "" become false, so that a section skips them and does not look for the name further out.
mustache::data to_data(const Json& json) {
  if (json.is_object()) {
    mustache::data object;
    for (const auto& [key, value] : json.items()) {
      object.set(key, to_data(value));
    }
    return object;
  }
  if (json.is_array()) {
    mustache::data list(mustache::data::type::list);
    for (const Json& item : json) {
      list.push_back(to_data(item));
    }
    return list;
  }
  if (json.is_string() && !json.get_ref<const std::string&>().empty()) {
    return {json.get<std::string>()};
  }
  return {json == true};
}

/// Mustache says that a line with nothing but section tags leaves no blank line; this library needs help with
/// that.
std::string template_text(const Resource& resource) {
  static const Pattern tags_alone(R"((?m)^((?:\{\{[#^/>!][^}]*\}\})+)\n)");
  return tags_alone.replace_all(resource.content, "\\1");
}

/// The experiment that would close a gap in the evidence, else whatever else would, else a rerun.
Text next_experiment(const Subject& subject) {
  const std::vector<triage::Missing>& gaps = subject.diagnosis.missing;
  const auto closable =
      std::ranges::find_if(gaps, [](const auto& gap) { return gap.followup != triage::Followup::none; });
  if (!gaps.empty()) {
    return (closable != gaps.end() ? *closable : gaps.front()).how;
  }
  return subject.manifest.command.empty() ? say("culprit.get_dumps")
                                          : say("diagnosis.run_probe", {{"case", subject.manifest.id}});
}

/// templates/<format>/report.*, with the folder's other files as partials.
std::string render(const Json& view, Format format) {
  mustache::data data = to_data(view);
  std::string page;
  for (const Resource& resource : resources_under("templates/" + std::string(name_of(format)) + "/")) {
    const std::string name = fs::path(resource.name).stem();
    if (name == "report") {
      page = template_text(resource);
    } else {
      data.set("_" + name, mustache::partial([resource] { return template_text(resource); }));
    }
  }
  mustache::mustache compiled(page);
  compiled.set_custom_escape(format == Format::html ? escape_html : escape_markdown);
  std::string rendered = compiled.render(data);
  if (!compiled.is_valid()) {
    throw std::logic_error("bad report template: " + compiled.error_message());
  }
  return rendered;
}

}  // namespace

Report write_report(const Subject& subject, Format format, Language language) {
  const analyse::Finding& finding = subject.diagnosis.finding();
  const bool has_failed = subject.diagnosis.verdict == triage::Verdict::failed;
  std::vector<cases::Checkpoint> checks = {
      {"format", true},  // Until the Markdown, which shows these, proves otherwise.
      has_failed ? check_evidence(finding, subject.notes) : cases::Checkpoint{"evidence-chain", true},
      has_failed ? check_fixes(finding, subject.notes) : cases::Checkpoint{"actionable-fix", true},
  };
  for (cases::Checkpoint& check : checks) {
    check.experiment = check.is_passed ? Text() : next_experiment(subject);
  }
  const auto write_as = [&](Format wanted) {
    const std::vector<cases::Checkpoint> shown(checks.begin(),
                                               has_failed ? checks.end() : checks.begin() + 1);
    return render(view_of(subject, shown, wanted, language), wanted);
  };
  std::string content = write_as(Format::markdown);
  checks.front() = check_format(content, language);
  if (format != Format::markdown || !checks.front().is_passed) {
    content = write_as(format);
  }
  return {std::move(content), std::move(checks)};
}

}  // namespace ptodiag::report
