#pragma once

#include <expected>
#include <string>
#include <utility>

#include "shared/core/named_enum.h"

namespace mcpstack {

NAMED_ENUM(Code, invalid_argument, not_found, permission_denied, quota_exceeded, conflict, upstream_failed,
           unauthenticated, rate_limited, too_large, unavailable, declined, cancelled, internal)

struct Error {
  Code code = Code::internal;
  // The message names the cause in words fit to show a user, and never holds a secret.
  std::string message;

  // Writes the error as a failed tool result holds it: "not_found: No server has the id …".
  [[nodiscard]] std::string text() const { return std::string(nameOf(code)) + ": " + message; }
};

template <class T = void>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> fail(Code code, std::string message) {
  return std::unexpected(Error{code, std::move(message)});
}

inline std::unexpected<Error> invalid(std::string message) {
  return fail(Code::invalid_argument, std::move(message));
}

}  // namespace mcpstack

// Evaluates to a std::expected's value, or returns its error from the enclosing function.
#define TRY(...)                                                      \
  ({                                                                  \
    auto attempt = (__VA_ARGS__);                                     \
    if (!attempt) return std::unexpected(std::move(attempt).error()); \
    *std::move(attempt);                                              \
  })
