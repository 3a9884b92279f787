#include "report/citations.hpp"

#include "logs/line.hpp"
#include "logs/line_reader.hpp"
#include "support/archive.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <utility>
#include <vector>

namespace ptodiag::report {
namespace {

using analyse::Citation;

/// A caller names a file in full, from the run's root or working folder or the checkout, or by its base name.
std::vector<std::pair<fs::path, Citation::Kind>> files_meant_by(const fs::path& name, const run::Run& run,
                                                                const checkout::Checkout* checkout) {
  std::vector<std::pair<fs::path, Citation::Kind>> meant;
  const auto add_named = [&](const std::vector<fs::path>& paths, Citation::Kind kind) {
    for (const fs::path& path : paths) {
      if (path.filename() == name.filename()) {
        meant.emplace_back(path, kind);
      }
    }
  };
  add_named(run.files().text_files(), Citation::Kind::log);
  add_named(run.files().scripts, Citation::Kind::script);
  for (const std::string& file :
       checkout != nullptr ? checkout->files_named(name.native()) : std::vector<std::string>()) {
    meant.emplace_back(checkout->root() / file,
                       file.ends_with(".md") ? Citation::Kind::document : Citation::Kind::source);
  }
  for (const fs::path& folder : {run.files().root, fs::path(run.command().cwd)}) {
    meant.emplace_back(folder / name,
                       name.extension() == ".py" ? Citation::Kind::script : Citation::Kind::graph);
  }
  return meant;
}

}  // namespace

std::optional<Citation> resolve_citation(std::string_view reference, const run::Run& run,
                                         const checkout::Checkout* checkout) {
  static const Pattern shape(R"(\A(.+?):(\d+)(?::|\z))");
  const auto match = shape.search(reference);
  if (!match || match->integer(2) < 1) {
    return std::nullopt;
  }
  for (const auto& [path, kind] : files_meant_by(match->str(1), run, checkout)) {
    if (const auto file = open_text(path)) {
      logs::LineReader lines(*file);
      while (lines.line() < match->integer(2) && lines.peek()) {
        lines.advance();
      }
      if (const auto line = lines.peek()) {
        return Citation{.kind = kind,
                        .place = {path.string(), lines.line()},
                        .excerpt = shorten(logs::clean_line(*line).text, 500)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace ptodiag::report
