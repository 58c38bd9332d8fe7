#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace mcpstack::store {

// One SQLite connection and its prepared statements. Only one thread may use it at a time.
class Connection {
 public:
  explicit Connection(const std::filesystem::path& file);

  // Returns the statement for this SQL, which is prepared on first use and then cached.
  sqlite3_stmt* prepare(std::string_view sql);
  void runScript(const std::string& sql);
  [[nodiscard]] bool inTransaction() const;
  // Turns off the checkpoint on close, which would move what a crash left in the write-ahead log into the
  // file.
  void leaveFilesUntouched();

 private:
  struct Release {
    void operator()(sqlite3* handle) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  struct TextHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::unique_ptr<sqlite3, Release> handle_;
  std::unordered_map<std::string, std::unique_ptr<sqlite3_stmt, Release>, TextHash, std::equal_to<>>
      statements_;
};

}  // namespace mcpstack::store
