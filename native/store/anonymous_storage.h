#pragma once

#include "native/store/sql.h"

// Anyone can be an anonymous visitor, from any number of addresses, so what they store has one limit for all.
namespace mcpstack::store {

// About what their conversations and request logs take: those of one agent, or of all.
std::int64_t anonymousBytes(const Sql& sql, std::optional<std::string_view> agentId = std::nullopt);

// Fails with quota_exceeded once the limit is reached. 0 is no limit. One agent may take half, so that a
// flood of its visitors does not shut out those of the others.
Result<> requireAnonymousRoom(const Sql& sql, std::string_view agentId, int limitMebibytes);

// Whether the visitors of some agent are refused, or soon will be.
bool isAnonymousStorageShort(const Sql& sql, int limitMebibytes);

}  // namespace mcpstack::store
