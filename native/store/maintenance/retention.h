#pragma once

#include <stop_token>

#include "native/store/engine/database.h"

namespace mcpstack::store {

// How many days things are kept. 0 is forever.
struct Retention {
  // Request logs, deployments' log lines, and grants that have ended.
  int logDays = 0;
  // Counted from a thread's last run.
  int threadDays = 0;
  // The same for the threads of anonymous visitors alone.
  int anonymousThreadDays = 0;
};

// Numbers of rows.
struct Swept {
  std::int64_t requestLogs = 0;
  std::int64_t deploymentLogs = 0;
  std::int64_t grants = 0;
  std::int64_t threads = 0;
  std::int64_t tokens = 0;
  std::int64_t rollups = 0;
  JSON_FIELDS(requestLogs, deploymentLogs, grants, threads, tokens, rollups)

  friend bool operator==(const Swept&, const Swept&) = default;
};

std::int64_t databaseBytes(const Sql& sql);

// Deletes what is past its time, and what nothing can read any more, without holding up other writers.
Swept sweep(Database& database, const Retention& retention, Instant now, const std::stop_token& stop);
// The same for what should not wait for sweep(): deleted agents with their threads, and what anonymous
// visitors have stored past their limit. It is cheap enough to run every few seconds.
Swept sweepPromptly(Database& database, Instant now, const std::stop_token& stop);

}  // namespace mcpstack::store
