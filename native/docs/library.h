#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>

#include "shared/core/result.h"

namespace mcpstack::docs {

class Collection;
class WatchedFolder;

// Where the product's own docs are while a team's are at /docs. No page of theirs starts with "_".
inline constexpr std::string_view productDocsPath = "/docs/_mcpstack";

// The docs that a server has: the product's own, and perhaps a team's. Safe to share between threads.
class Library {
 public:
  // `publishedUrl` is where the team's folder can already be read.
  static Result<std::unique_ptr<Library>> open(const std::optional<std::filesystem::path>& folder,
                                               std::optional<std::string> publishedUrl);
  ~Library();

  [[nodiscard]] bool hasTeamDocs() const { return folder_ != nullptr; }
  [[nodiscard]] std::shared_ptr<const Collection> productDocs() const;
  // What visitors read: the team's docs, or else the product's.
  [[nodiscard]] Result<std::shared_ptr<const Collection>> publicDocs() const;

 private:
  explicit Library(std::unique_ptr<WatchedFolder> folder);

  std::unique_ptr<WatchedFolder> folder_;
  // Indexed on first use, which keeps that out of the server's start.
  mutable std::once_flag productIndexed_;
  mutable std::shared_ptr<const Collection> product_;
};

}  // namespace mcpstack::docs
