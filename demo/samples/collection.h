#pragma once

#include <mutex>

#include "native/http/server.h"
#include "shared/core/json.h"

namespace mcpstack::demo {

// Serves records from memory through ordinary REST routes. They start afresh with each run of the demo.
class Collection {
 public:
  // Each record has an id such as "T-100". A new one starts from `defaults`.
  explicit Collection(JsonView records, Json defaults = Json::object());

  // `path` is what follows the collection's name: nothing, an id, or an id and the name of a list in it.
  Result<http::Response> handle(const http::Request& request, std::span<const std::string_view> path);

 private:
  [[nodiscard]] Json matching(std::string_view query) const;

  std::mutex mutex_;
  std::vector<Json> records_;
  Json defaults_;
  std::string idPrefix_;
  std::int64_t lastNumber_ = 0;
};

}  // namespace mcpstack::demo
