#pragma once

#include "native/store/tables/threads.h"

// Reads parts of a thread that may be too long to hold whole. Hidden messages are left out.
namespace mcpstack::store {

std::optional<StoredMessage> findFirstMessageFrom(const Sql& sql, std::string_view threadId,
                                                  std::int64_t sequence);
std::optional<StoredMessage> findLastMessageUpTo(const Sql& sql, std::string_view threadId,
                                                 std::int64_t sequence);
// The assistant's latest message, and the results that its calls have.
std::vector<StoredMessage> listLastStep(const Sql& sql, std::string_view threadId);

}  // namespace mcpstack::store
