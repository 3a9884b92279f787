#pragma once

#include "analyse/script/solution.hpp"

#include <string>
#include <vector>

namespace ptodiag::analyse {

/// An expression in one of the user's files. An empty one reads as an expression of kind `nothing`.
class Code {
public:
  Code() = default;
  Code(const python::Script& script, const Expression* node) : m_script(&script), m_node(node) {}

  /// The smallest that holds an extent.
  static Code at(const Scene& scene, const Extent& extent);
  /// Where a value is used.
  static Code of(const Scene& scene, const Value& value);
  /// The one that the agent saw raise the error.
  static Code raising(const Scene& scene);

  explicit operator bool() const { return m_node != nullptr; }
  const Expression& operator*() const;
  const Expression* operator->() const { return &**this; }
  bool operator==(const Code& other) const { return m_node == other.m_node; }

  /// Another expression of the same file.
  Code with(const Expression* node) const { return m_script != nullptr ? Code(*m_script, node) : Code(); }
  Code part(std::size_t index) const;
  std::vector<Code> arguments() const;
  std::vector<Code> flattened() const;
  Code parent() const;
  /// The object of a method call, or the module of a function's.
  Code receiver() const;
  /// What a name was assigned in this file; else empty.
  Code definition() const;
  /// The later reads of the name that this is assigned to, up to its next assignment.
  std::vector<Code> uses() const;

  // These need an expression.
  const python::Script& script() const { return *m_script; }
  const python::Statement& statement() const { return *m_script->statement_at(m_node->line); }

  Extent extent() const;
  Place place() const { return extent().place(); }
  std::string text() const;
  /// text(), in brackets where an operator or a dot next to it would need them.
  std::string operand() const;
  /// Whether it is how the file names PyPTO, or something reached from that by dots.
  bool is_pypto() const;

private:
  const python::Script* m_script = nullptr;
  const Expression* m_node = nullptr;
};

/// Any expression's text, as Code::operand() gives it.
std::string as_operand(const std::string& text);

/// As the agent saw it, else as its parts tell. Of kind `other` when neither does.
Value value_of(const Scene& scene, const Code& code);

/// `x.shape`, through a name within a tensor's expression if one has the same shape.
std::string shape_of(const Scene& scene, const Code& tensor);

/// The statements of the kernel's body.
std::vector<Code> body_of_kernel(const Scene& scene);

/// The statements of the user's function that `call` calls, its `def` first. Empty when it is not known.
std::vector<Code> helper_called(const Scene& scene, const Code& call);

/// Adds the edit that writes `text` for `code`, and the advice that says so. `code` may be the left of `+=`.
void rewrite(Change& change, const Code& code, const std::string& text);
Change rewriting(const Scene& scene, const Code& code, const std::string& text, std::string meaning = {});

/// Makes the first the solution's own change, and the rest its alternatives. A lone one needs no meaning.
void offer(Solution& solution, std::vector<Change> changes);

}  // namespace ptodiag::analyse
