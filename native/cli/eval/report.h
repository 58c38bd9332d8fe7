#pragma once

#include "shared/core/codec.h"

namespace mcpstack::cli::eval {

struct CaseReport {
  std::string id;
  std::vector<std::string> say;
  bool passed = false;
  std::optional<std::string> reason;
  bool wrongWrite = false;
  std::string model;
  std::vector<std::string> calls;
  std::string shown;
  std::int64_t inputTokens = 0;
  std::int64_t cachedInputTokens = 0;
  std::int64_t outputTokens = 0;
  std::int64_t durationMs = 0;
  JSON_FIELDS(id, say, passed, reason, wrongWrite, model, calls, shown, inputTokens, cachedInputTokens,
              outputTokens, durationMs)
};

struct Report {
  std::int64_t total = 0;
  std::int64_t passed = 0;
  std::int64_t wrongWrites = 0;
  std::int64_t inputTokens = 0;
  std::int64_t cachedInputTokens = 0;
  std::int64_t outputTokens = 0;
  std::int64_t durationMs = 0;
  // There are fewer than `total` cases if the server stopped answering.
  std::vector<CaseReport> cases;
  JSON_FIELDS(total, passed, wrongWrites, inputTokens, cachedInputTokens, outputTokens, durationMs, cases)

  void add(CaseReport report);
  // Describes the case that was added last.
  [[nodiscard]] std::string progress() const;
  [[nodiscard]] std::string summary() const;
};

}  // namespace mcpstack::cli::eval
