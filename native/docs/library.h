#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>

#include "shared/core/result.h"

namespace mcpstack::docs {

class Collection;
class WatchedFolder;

// The product's own docs move to this path when a team's docs are at /docs. It cannot collide with a team's
// page, because files that start with "_" are not pages.
inline constexpr std::string_view productDocsPath = "/docs/_mcpstack";

// The docs that a server has: the product's own, and a team's if --docs is given. It is thread-safe.
class Library {
 public:
  // `folder` holds the team's docs, and `publishedUrl` is where their own site shows them.
  static Result<std::unique_ptr<Library>> open(const std::optional<std::filesystem::path>& folder,
                                               std::optional<std::string> publishedUrl);
  ~Library();

  [[nodiscard]] bool hasTeamDocs() const { return folder_ != nullptr; }
  [[nodiscard]] std::shared_ptr<const Collection> productDocs() const;
  // Returns the docs that visitors read: the team's if there are any, or else the product's.
  [[nodiscard]] Result<std::shared_ptr<const Collection>> publicDocs() const;

 private:
  explicit Library(std::unique_ptr<WatchedFolder> folder);

  std::unique_ptr<WatchedFolder> folder_;
  // The product's docs are indexed on first use, so that the server starts sooner.
  mutable std::once_flag productIndexed_;
  mutable std::shared_ptr<const Collection> product_;
};

}  // namespace mcpstack::docs
