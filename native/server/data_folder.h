#pragma once

#include <cstdio>

#include "native/base/crypto.h"
#include "native/store/database.h"

namespace mcpstack::server {

// All that a server keeps: its database, and the key that upstream credentials are encrypted with. Only one
// server at a time can have it open.
class DataFolder {
 public:
  // Creates it on first use, readable by its owner alone.
  static Result<std::unique_ptr<DataFolder>> open(const std::filesystem::path& path);
  static std::filesystem::path databaseFile(const std::filesystem::path& folder) {
    return folder / "mcpstack.db";
  }

  [[nodiscard]] store::Database& database() { return *database_; }
  [[nodiscard]] SecretBox secretBox() const { return SecretBox(key_); }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  Result<> lock(const std::filesystem::path& path);
  Result<> loadKey(const std::filesystem::path& file);

  std::unique_ptr<std::FILE, Close> lock_;
  std::unique_ptr<store::Database> database_;
  std::string key_;
};

}  // namespace mcpstack::server
