#include "native/store/anonymous_storage.h"

#include <format>

namespace mcpstack::store {
namespace {

constexpr double bytesPerMebibyte = 1 << 20;
// With its index entries.
constexpr std::int64_t bytesPerRequestLog = 500;
constexpr double shareOfOneAgent = 0.5;
constexpr double shareToWarnAt = 0.8;

double anonymousMebibytes(const Sql& sql, std::optional<std::string_view> agentId = std::nullopt) {
  return static_cast<double>(anonymousBytes(sql, agentId)) / bytesPerMebibyte;
}

}  // namespace

std::int64_t anonymousBytes(const Sql& sql, std::optional<std::string_view> agentId) {
  return sql.number(
      "SELECT sum(threadBytes + requestLogs * ?) FROM anonymousStorage WHERE agentId = ifnull(?, agentId)",
      bytesPerRequestLog, agentId);
}

Result<> requireAnonymousRoom(const Sql& sql, std::string_view agentId, int limitMebibytes) {
  if (limitMebibytes == 0) return {};
  const auto full = [](double mebibytes, std::string_view holder) {
    return fail(Code::quota_exceeded,
                std::format("{} has reached its limit of {} MiB for the conversations of anonymous visitors. "
                            "Sign in if you can, or try again later.",
                            holder, mebibytes));
  };
  const double agentLimit = limitMebibytes * shareOfOneAgent;
  if (anonymousMebibytes(sql, agentId) >= agentLimit) return full(agentLimit, "This assistant");
  if (anonymousMebibytes(sql) >= limitMebibytes) return full(limitMebibytes, "The server");
  return {};
}

bool isAnonymousStorageShort(const Sql& sql, int limitMebibytes) {
  if (limitMebibytes == 0) return false;
  const double threshold = limitMebibytes * shareToWarnAt;
  const auto isShort = [&](const std::string& agentId) {
    return anonymousMebibytes(sql, agentId) >= threshold * shareOfOneAgent;
  };
  return anonymousMebibytes(sql) >= threshold ||
         std::ranges::any_of(sql.query<std::string>("SELECT agentId FROM anonymousStorage"), isShort);
}

}  // namespace mcpstack::store
