#include "native/store/tables/tokens.h"

namespace mcpstack::store {

std::optional<Token> findLiveToken(const Sql& sql, std::string_view digest, Instant now) {
  return sql.find<Token>("tokens WHERE digest = ? AND (expiresAt IS NULL OR expiresAt > ?)", digest, now);
}

std::vector<Token> listLiveTokens(const Sql& sql, std::string_view subject, TokenPurpose purpose,
                                  Instant now) {
  return sql.list<Token>("tokens WHERE subject = ? AND purpose = ? AND expiresAt > ? ORDER BY expiresAt DESC",
                         subject, purpose, now);
}

void saveToken(Transaction& transaction, const Token& token) {
  transaction.save("tokens", token);
}

void deleteToken(Transaction& transaction, std::string_view digest) {
  transaction.run("DELETE FROM tokens WHERE digest = ?", digest);
}

void deleteTokens(Transaction& transaction, std::string_view subject, TokenPurpose purpose) {
  transaction.run("DELETE FROM tokens WHERE subject = ? AND purpose = ?", subject, purpose);
}

}  // namespace mcpstack::store
