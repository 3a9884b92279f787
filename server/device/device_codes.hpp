#pragma once

#include "support/text.hpp"

#include <string_view>

namespace ptodiag::device {

/// What an ACL return code such as 507015 means; empty when knowledge/device.yaml lacks it.
Text describe_retcode(int retcode);

/// What a core's decimal error codes, such as "95, 263", mean; empty when none is known.
Text describe_error_code(std::string_view codes);

}  // namespace ptodiag::device
