#pragma once

#include "analyse/exhibits.hpp"
#include "python/script.hpp"
#include "python/trace.hpp"

#include <map>
#include <string>

namespace ptodiag::analyse {

using python::Extent;

/// The user's files as a run saw them, by the paths that Extents give.
class Sources {
public:
  explicit Sources(const python::Trace& trace) : m_trace(&trace) {}

  /// One that the trace has no copy of.
  const python::Script& add(python::Script script);
  /// Empty when it is not at hand. It may be a JSON or YAML table.
  const python::Script& file(const std::string& path) const;

  /// In full, which Extent::text may not be.
  std::string text(const Extent& extent) const;
  UserLine line(const Place& place, const Text& why) const;

private:
  const python::Trace* m_trace;
  mutable std::map<std::string, python::Script> m_files;
};

python::Span span_of(const python::Script& script, const Extent& extent);
Extent extent_of(const python::Script& script, python::Span span);

UserLine user_line(const python::Script& script, int line, const Text& why);

}  // namespace ptodiag::analyse
