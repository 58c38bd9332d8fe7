#pragma once

#include <optional>

#include "shared/core/result.h"

namespace mcpstack {

// Where a tool call failed. `request` is the caller's own fault: arguments, permission or quota.
// `address` is a destination that the address rule refuses, and `auth` an upstream's 401 or 403.
NAMED_ENUM(Stage, request, address, dns, connect, tls, timeout, auth, upstream)

// An error, with what the request log records about it.
struct Failure : Error {
  Stage stage = Stage::request;
  // The upstream's HTTP status, if it answered.
  std::optional<int> statusCode;
  // The request may have arrived, and nothing shows whether the upstream acted on it.
  bool inDoubt = false;

  Failure(Error error, Stage stage = Stage::request, std::optional<int> statusCode = std::nullopt)
      : Error(std::move(error)), stage(stage), statusCode(statusCode) {}
};

template <class T = void>
using Attempt = std::expected<T, Failure>;

inline std::unexpected<Failure> upstreamFailure(Stage stage, std::string message,
                                                std::optional<int> statusCode = std::nullopt) {
  return std::unexpected(Failure({Code::upstream_failed, std::move(message)}, stage, statusCode));
}

// Whether a proxy answers with this status when it has lost the server's answer. Envoy and Heroku use 503 for
// that, and Cloudflare 520 and 524.
constexpr bool isLostAnswer(int status) {
  return (status >= 502 && status <= 504) || status == 520 || status == 524;
}

}  // namespace mcpstack
