#pragma once

#include <filesystem>

#include "shared/core/result.h"

namespace mcpstack::server {

// A file that is written under another name, and gets its own only once it is whole and on disk.
class DraftFile {
 public:
  explicit DraftFile(std::filesystem::path destination);
  // Removes the draft.
  ~DraftFile();
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return draft_; }
  // Fails if the destination exists, or its folder does not.
  [[nodiscard]] Result<> checkDestination() const;
  // Moves the draft to its destination, and fails if a file is there already.
  [[nodiscard]] Result<> publish() const;

 private:
  [[nodiscard]] std::unexpected<Error> unwritable(int error) const;

  std::filesystem::path destination_;
  std::filesystem::path draft_;
};

}  // namespace mcpstack::server
