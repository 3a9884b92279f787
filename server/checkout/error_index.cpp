#include "checkout/error_index.hpp"

#include "checkout/format.hpp"
#include "checkout/site.hpp"
#include "support/identifiers.hpp"
#include "support/parallel.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <iterator>

namespace ptodiag::checkout {
namespace {

// After a first line that identifies the sources, each line starts with one of these marks.
constexpr char k_file = '@';
constexpr char k_format = '"';
constexpr char k_function = '(';

std::string signature_of(const Checkout& checkout, const std::vector<std::string>& files) {
  std::string stamps(product_version());
  const std::string root = checkout.root().string() + '/';
  for (const std::string& file : files) {
    const Fingerprint print = Fingerprint::of(root + file);
    stamps += file + std::to_string(print.size) + ' ' + std::to_string(print.modified_ns);
  }
  return stable_hash(stamps) + '\n';
}

std::string entries_of(const Checkout& checkout, const std::string& file) {
  const Outline outline(file, checkout.read(file));
  std::string entries = k_file + file + '\n';
  for (const Raiser& raiser : raisers_in(outline)) {
    entries += k_format + raiser.format + '\n';
  }
  for (const Statement& statement : outline.statements()) {
    if (const std::string name = outline.function_name(statement); !name.empty()) {
      entries += k_function + name + '\n';
    }
  }
  return entries;
}

/// The files whose entry of this kind has the highest score above 0.
template <typename Score>
std::vector<std::string> best_files(std::string_view entries, char kind, const Score& score_of) {
  std::vector<std::string> files;
  std::string_view file;
  std::size_t best = 1;
  for (const std::string_view line : split_lines(entries)) {
    if (line.starts_with(k_file)) {
      file = line.substr(1);
    }
    const std::size_t score = line.starts_with(kind) ? score_of(line.substr(1)) : 0;
    if (score > best) {
      best = score;
      files.clear();
    }
    if (score == best && (files.empty() || files.back() != file)) {
      files.emplace_back(file);
    }
  }
  return files;
}

}  // namespace

bool is_named(std::string_view defined, std::string_view wanted) {
  return defined == wanted ||
         (wanted.starts_with("::") && (defined.ends_with(wanted) || defined == wanted.substr(2)));
}

ErrorIndex::ErrorIndex(const Checkout& checkout)
    : m_entries(read_file(checkout.cache_file("sites")).value_or("")) {
  std::vector<std::string> files;
  std::ranges::copy_if(checkout.files(), std::back_inserter(files),
                       [](const std::string& file) { return !file.ends_with(".md"); });
  const std::string signature = signature_of(checkout, files);
  if (m_entries.starts_with(signature)) {
    return;
  }
  std::vector<std::string> entries(files.size());
  parallel_for(files.size(), [&](std::size_t i) { entries[i] = entries_of(checkout, files[i]); });
  m_entries = signature + join(entries, "");
  std::ignore = write_file(checkout.cache_file("sites"), m_entries);  // Without a cache we are only slower.
}

std::vector<std::string> ErrorIndex::files_printing(std::string_view message) const {
  return best_files(m_entries, k_format, [&](std::string_view format) { return fit(format, message); });
}

std::vector<std::string> ErrorIndex::files_defining(std::string_view function) const {
  return best_files(m_entries, k_function,
                    [&](std::string_view name) { return is_named(name, function) ? 1U : 0U; });
}

}  // namespace ptodiag::checkout
