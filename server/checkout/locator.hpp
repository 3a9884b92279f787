#pragma once

#include "checkout/checkout.hpp"
#include "checkout/error_index.hpp"
#include "checkout/site.hpp"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ptodiag::checkout {

/// What a run told about where an error came from. Any part may be empty.
struct ReportedError {
  Place place;
  std::string function;
  std::string message;
};

struct Located {
  enum class How {
    at_line,     ///< The statement at the reported line prints this message, or is in the named function.
    line_only,   ///< One there raises an error, but has too little fixed text to be compared.
    moved,       ///< The checkout is another version: the statement that prints it is elsewhere.
    by_message,  ///< The run named no line.
  };
  std::optional<Site> site;  ///< Nothing rather than a doubtful one.
  How how = How::at_line;
  std::vector<Place> rivals;  ///< Without a site: the statements that fit equally well.
};

/// A function of a backtrace, as the checkout defines it.
struct Definition {
  Place place;  ///< The line that was running if `has_line`, else the function's first.
  bool has_line = false;
  std::string name;
  int length = 0;  ///< In lines.
  Excerpt excerpt;
};

/// Finds in a checkout what a run reported. It keeps the files that it has read.
class Locator {
public:
  explicit Locator(const Checkout& checkout) : m_checkout(checkout) {}

  Located locate(const ReportedError& reported);

  /// Names are like "npu::tile_fwk::Class::method". `running` is the line if a debugger told; failing that, a
  /// function that calls `callee` in one place only was running there. Nothing unless exactly one definition
  /// fits.
  std::optional<Definition> define(std::string_view qualified_name, const Place& running = {},
                                   std::string_view callee = {});

  /// The statements whose error `site` passes on: those of its callee, and so on down. A statement that
  /// passes on nothing stands for itself.
  std::vector<Site> causes_of(const Site& site);

private:
  struct File;
  struct Candidate;
  struct Function;

  const File& load(const std::string& name);
  const ErrorIndex& index();
  std::vector<Function> resolve_call(std::string_view caller, const std::string& callee);
  std::vector<Function> callees_of(const Site& site);
  std::vector<Function> functions_named(std::string_view name);
  std::vector<Candidate> candidates(const std::vector<std::string>& files, const ReportedError& reported);

  const Checkout& m_checkout;
  std::optional<ErrorIndex> m_index;
  std::map<std::string, std::shared_ptr<const File>> m_files;
};

}  // namespace ptodiag::checkout
