#pragma once

#include "native/store/engine/database.h"

namespace mcpstack::store {

// While it lives, this thread's reads share one lock of the file, where each statement would take its own.
// Database::read still sees every write of this process that has returned.
//
// It holds back checkpoints, so it must not last through a wait for the network.
class ReadScope {
 public:
  explicit ReadScope(Database& database);
  ~ReadScope();
  ReadScope(const ReadScope&) = delete;
  ReadScope& operator=(const ReadScope&) = delete;

 private:
  friend class Database;

  // The connection of this thread's scope, if it has one.
  static std::optional<Sql> share(const Database& database);
  static void noteCommit();

  void begin();
  void end() const;

  const Database& database_;
  Sql sql_;
  std::uint64_t commitsSeen_ = 0;
};

}  // namespace mcpstack::store
