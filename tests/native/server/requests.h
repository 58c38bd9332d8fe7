#pragma once

#include "native/http/server.h"

namespace mcpstack::server {

// Returns a request from 192.0.2.1. Its Host is "localhost:8700" unless `headers` name another.
inline http::Request requestTo(std::string method, std::string path, Headers headers = {}) {
  if (headerValue(headers, "Host").empty()) headers.emplace_back("Host", "localhost:8700");
  return {.method = std::move(method),
          .path = std::move(path),
          .headers = std::move(headers),
          .peer = "192.0.2.1"};
}

inline std::pair<std::string, std::string> bearerHeader(const std::string& token) {
  return {"Authorization", "Bearer " + token};
}

}  // namespace mcpstack::server
