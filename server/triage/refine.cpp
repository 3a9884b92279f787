#include "triage/refine.hpp"

#include "checkout/locator.hpp"
#include "knowledge/callee_errors.hpp"
#include "knowledge/codegen_errors.hpp"
#include "support/strings.hpp"
#include "triage/signature.hpp"

#include <utility>

namespace ptodiag::triage {
namespace {

using knowledge::Category;
using knowledge::Component;
using knowledge::KernelAnalyser;

constexpr const char* k_build_failed = "F63001";

std::optional<KernelAnalyser> analyser_for(const Failure& failure) {
  if (failure.code == k_build_failed) {
    return KernelAnalyser::build;
  }
  if (failure.method.analyser) {
    return failure.method.analyser;
  }
  if (failure.root.logger == "AICPU") {
    return KernelAnalyser::device;
  }
  return failure.component == Component::codegen ? std::optional(KernelAnalyser::generation) : std::nullopt;
}

/// PyPTO v9.1.0 goes on after a failed build, and dies of a lookup of the kernel that it lacks:
/// "F00003 _Map_base::at".
void see_through_later_error(const run::Run& run, const Context& context, Failure& failure) {
  if (failure.code == "F00003" && failure.cause && !run.compiler_output(context).failed_objects.empty()) {
    failure.masked_code = std::exchange(failure.code, k_build_failed);
    failure.cascade.insert(failure.cascade.begin(), std::exchange(failure.root, *failure.cause));
    failure.message = failure.root.message;
    failure.raised_at = {};
    failure.cause.reset();
  }
}

Category likeliest_category(const Failure& failure, const knowledge::RuleBook& rules,
                            const checkout::Checkout* checkout) {
  if (failure.method.analyser == KernelAnalyser::device) {
    return Category::device_exception;
  }
  if (const auto known = knowledge::find_codegen_error(failure.root.code_name);
      known && failure.method.analyser == KernelAnalyser::generation) {
    return known->category;
  }
  if (checkout == nullptr || !is_raised_by_pypto(failure) ||
      (failure.mode != FailureMode::error && failure.raised_at.empty())) {
    return Category::other;
  }
  checkout::Locator locator(*checkout);
  const auto site =
      locator.locate({failure.raised_at, failure.root.site_function, failure.root.message}).site;
  return site && !site->callee.empty() ? knowledge::category_behind(*site, locator, rules) : Category::other;
}

}  // namespace

void refine(const run::Run& run, const knowledge::RuleBook& rules, const checkout::Checkout* checkout,
            const Context& context, Failure& failure) {
  failure.method.analyser = analyser_for(failure);
  if (failure.method.analyser == KernelAnalyser::build) {
    failure.generated_op.reset();  // Every op was generated: the last one is no suspect.
    see_through_later_error(run, context, failure);
    for (const codegen::Diagnostic& error : run.compiler_output(context).errors) {
      failure.compiler_errors.push_back(signature_of(error.message));
    }
  }
  if (failure.category == Category::other) {
    failure.category = likeliest_category(failure, rules, checkout);
  }
}

bool is_raised_by_pypto(const Failure& failure) {
  const std::string& file = failure.raised_at.file;
  const bool is_in_script = file.ends_with(".py") && !contains(file, "pypto/");
  return failure.component != Component::aicore && !is_in_script &&
         (failure.component != Component::environment || failure.root.logger == "PYPTO");
}

}  // namespace ptodiag::triage
