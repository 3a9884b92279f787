#include "report/bundle.hpp"

#include "cases/intake.hpp"
#include "cases/secrets.hpp"
#include "logs/scan.hpp"
#include "report/markup.hpp"
#include "support/archive.hpp"
#include "support/encoding.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

namespace ptodiag::report {
namespace {

constexpr std::size_t k_max_text_bytes = std::size_t{8} << 20U;

std::string quoted_block(std::string_view text) {
  return fmt::format("{0}\n{1}\n{0}", fence_for(text), trim_end(text));
}

/// The headings are those of PyPTO's bug report form.
std::string issue_text(const Subject& subject, const cases::Case& owner, Language language) {
  const analyse::Finding& finding = subject.diagnosis.finding();
  std::vector<std::string> versions;
  for (const auto& [name, version] : subject.manifest.versions) {
    versions.push_back(name + " " + version);
  }
  for (const std::string& more : {subject.run.trace().chip, subject.checkout}) {
    versions.insert(versions.end(), more.empty() ? 0 : 1, more);
  }
  const std::string steps = read_file(owner.reproducer()).value_or(subject.manifest.command.str());
  std::string text;
  for (const auto& [heading, body] : std::initializer_list<std::pair<const char*, std::string>>{
           {"Describe the current behavior / 问题描述",
            escape_markdown(subject.diagnosis.summary.in(language))},
           {"Environment / 环境信息", escape_markdown(join(versions, ", "))},
           {"Steps to reproduce the issue / 重现步骤", quoted_block(steps)},
           {"Describe the expected behavior / 预期结果", say("shrink.issue_expected").in(language)},
           {"Related log / screenshot / 日志 / 截图", quoted_block(shorten(finding.root.text, 3000))},
           {"Special notes for this issue / 备注",
            say("shrink.issue_notes", {{"version", product_version()}}).in(language)}}) {
    text += fmt::format("### {}\n\n{}\n\n", heading, body);
  }
  return text;
}

class Staging {
public:
  Staging(const Subject& subject, fs::path folder)
      : m_subject(subject), m_folder(std::move(folder)), m_redact(cases::redactor_for(subject.manifest)) {}
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(m_folder, ignored);
  }

  const fs::path& folder() const { return m_folder; }

  Result<> add(const fs::path& name, std::string_view text) const {
    return write_file(m_folder / name, m_redact(text));
  }

  /// The consoles' ends, and of the logs the errors and what places them.
  Result<> add_texts(const Context& context) const {
    const logs::RunFiles& files = m_subject.run.files();
    for (const fs::path& console : files.consoles) {
      TRY_ASSIGN(const Descriptor file, open_text(console));
      TRY(add(name_of(console), read_tail(file, k_max_text_bytes)));
    }
    for (const fs::path& log : files.text_files()) {
      std::string kept;
      const auto keep = [&](const logs::Record& record) {
        kept.append(record.text).append("\n");
        return true;
      };
      if (std::ranges::count(files.consoles, log) == 0) {
        TRY(logs::scan(
            log,
            {"[ERROR]", "Apply pass", "The Runtime of pass", "Gen OP IS", " Verify for ", "is destroying"},
            keep, context));
        TRY(kept.empty() ? Result<>()
                         : add(name_of(log), std::string_view(kept).substr(
                                                 kept.size() - std::min(kept.size(), k_max_text_bytes))));
      }
    }
    for (const analyse::UserLine& line : m_subject.diagnosis.finding().user_code) {
      if (const auto script = read_file(m_subject.run.as_it_ran(line.place.file), k_max_text_bytes)) {
        TRY(add(line.place.base_name(), *script));
      }
    }
    return {};
  }

  /// Of the failing function: with `passes`, only theirs and the last one's.
  Result<> add_dumps(const std::optional<std::vector<std::string>>& passes) const {
    const graph::FunctionDumps* function =
        m_subject.run.dumps().failing_function(m_subject.diagnosis.finding().function);
    for (const graph::PassDumps& pass :
         function != nullptr ? std::span(function->passes) : std::span<const graph::PassDumps>()) {
      if (passes && std::ranges::count(*passes, pass.name) == 0 && &pass != &function->passes.back()) {
        continue;
      }
      for (const graph::Snapshot* snapshot : {&pass.before, &pass.after}) {
        for (const graph::Dump& dump : *snapshot) {
          TRY(add(name_of(dump.path()), read_file(dump.path()).value_or("")));
        }
      }
    }
    return {};
  }

  /// Generated kernels, for a failure that lies in them.
  Result<> add_cited_files() const {
    const analyse::Chain& chain = m_subject.diagnosis.finding().chain;
    for (const analyse::Link* link : {&chain.symptom, &chain.trigger, &chain.state}) {
      for (const analyse::Citation& cited : link->evidence) {
        if (const auto text = read_file(cited.place.file, k_max_text_bytes);
            text && cited.kind == analyse::Citation::Kind::kernel) {
          TRY(add(name_of(cited.place.file), *text));
        }
      }
    }
    return {};
  }

private:
  fs::path name_of(const fs::path& file) const {
    const fs::path& root = m_subject.run.files().root;
    return is_within(file, root) && file != root ? file.lexically_relative(root) : file.filename();
  }

  const Subject& m_subject;
  fs::path m_folder;
  Redactor m_redact;
};

}  // namespace

Result<fs::path> write_bundle(const Subject& subject, const cases::Case& owner, Language language,
                              const AgreesIn& agrees_in, const Context& context) {
  const Staging staging(subject, (owner.folder() / cases::k_bundle_status).parent_path());
  const analyse::Finding& finding = subject.diagnosis.finding();
  TRY(staging.add_texts(context));
  TRY(staging.add_cited_files());
  TRY(staging.add_dumps(std::vector{finding.culprit_pass, finding.pass}));
  TRY_ASSIGN(const bool is_enough, agrees_in(staging.folder()));
  TRY(is_enough ? Result<>() : staging.add_dumps(std::nullopt));

  if (subject.manifest.exit_code) {
    TRY(write_file(owner.folder() / cases::k_bundle_status, std::to_string(*subject.manifest.exit_code)));
  }
  TRY(staging.add(cases::k_markdown_report, write_report(subject, Format::markdown, language).content));
  TRY(staging.add("issue.md", issue_text(subject, owner, language)));
  for (const fs::directory_entry& file : list_folder(owner.reproducer().parent_path())) {
    TRY_ASSIGN(const std::string content, read_file(file));
    const fs::path name = "reproducer" / file.path().filename();
    TRY(name.extension() == ".py" ? staging.add(name, content)
                                  : write_file(staging.folder() / name, content));
  }
  fs::path archive = owner.folder() / "bundle.tar.gz";
  TRY(pack(staging.folder(), archive));
  return archive;
}

}  // namespace ptodiag::report
