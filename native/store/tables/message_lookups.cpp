#include "native/store/tables/message_lookups.h"

namespace mcpstack::store {

std::optional<StoredMessage> findFirstMessageFrom(const Sql& sql, std::string_view threadId,
                                                  std::int64_t sequence) {
  return sql.find<StoredMessage>(
      "messages WHERE threadId = ? AND sequence >= ? AND hidden IS NULL ORDER BY sequence LIMIT 1", threadId,
      sequence);
}

std::optional<StoredMessage> findLastMessageUpTo(const Sql& sql, std::string_view threadId,
                                                 std::int64_t sequence) {
  return sql.find<StoredMessage>(
      "messages WHERE threadId = ? AND sequence <= ? AND hidden IS NULL ORDER BY sequence DESC LIMIT 1",
      threadId, sequence);
}

std::vector<StoredMessage> listLastStep(const Sql& sql, std::string_view threadId) {
  return sql.list<StoredMessage>(
      "messages WHERE threadId = ?1 AND role != 'user' AND hidden IS NULL AND sequence >= "
      "(SELECT max(sequence) FROM messages WHERE threadId = ?1 AND role = 'assistant' AND hidden IS NULL) "
      "ORDER BY sequence",
      threadId);
}

}  // namespace mcpstack::store
