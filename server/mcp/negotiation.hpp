#pragma once

#include "mcp/protocol.hpp"
#include "mcp/transport.hpp"

namespace ptodiag::mcp {

/// Whether the request stands alone, rather than relying on a handshake. `headers` is null on stdio.
bool is_self_contained(const Request& request, const Headers* headers);

/// The revision that a self-contained request names, once its metadata and headers are found to agree.
tl::expected<Revision, RpcError> declared_revision(const Request& request, const Headers* headers);

/// The legacy revision that answers `initialize`.
Revision handshake_revision(const Request& initialize);

}  // namespace ptodiag::mcp
