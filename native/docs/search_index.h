#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "native/docs/page.h"

struct sqlite3;

namespace mcpstack::docs {

struct Hit {
  const Page* page = nullptr;
  const Section* section = nullptr;
  std::string excerpt;
};

// Full-text search over sections, in an SQLite database in memory. Safe to share between threads. Throws
// if SQLite fails, which no query can make it do.
class SearchIndex {
 public:
  // The pages must outlive the index.
  explicit SearchIndex(std::span<const Page> pages);

  // Best first. `query` is plain words: none of it is search syntax.
  std::vector<Hit> search(std::string_view query, int limit);

 private:
  std::mutex mutex_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  // By row id.
  std::vector<Hit> rows_;
};

}  // namespace mcpstack::docs
