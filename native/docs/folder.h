#pragma once

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <thread>

#include "native/docs/collection.h"

namespace mcpstack::docs {

// Keeps a folder of docs indexed, on a thread of its own. Nothing hidden or outside the folder is ever read.
// Destroying it abandons any indexing that is under way.
class WatchedFolder {
 public:
  WatchedFolder(std::filesystem::path root, BaseUrls baseUrls);

  // Returns the latest complete index. If the first is not ready within a second, fails with
  // Code::unavailable.
  [[nodiscard]] Result<std::shared_ptr<const Collection>> current() const;

 private:
  void watch(const std::stop_token& stop);

  std::filesystem::path root_;
  BaseUrls baseUrls_;
  mutable std::mutex mutex_;
  mutable std::condition_variable_any indexed_;
  std::shared_ptr<const Collection> current_;
  std::jthread watcher_;
};

}  // namespace mcpstack::docs
