#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

NAMED_ENUM(TokenPurpose, session, api_key, setup, invitation, password_reset, oauth_code, oauth_access,
           oauth_refresh, known_client)

// The meaning of a secret such as a session token or a one-time link. Only the secret's digest is stored.
struct Token {
  std::string digest;
  TokenPurpose purpose = TokenPurpose::session;
  // The id of a user, API key, grant or organization, depending on the purpose.
  std::string subject;
  Json details;
  std::optional<Instant> expiresAt;
  JSON_FIELDS(digest, purpose, subject, details, expiresAt)
};

std::optional<Token> findLiveToken(const Sql& sql, std::string_view digest, Instant now);
// Lists the subject's unexpired tokens, starting with the one that expires last.
std::vector<Token> listLiveTokens(const Sql& sql, std::string_view subject, TokenPurpose purpose,
                                  Instant now);
void saveToken(Transaction& transaction, const Token& token);
void deleteToken(Transaction& transaction, std::string_view digest);
void deleteTokens(Transaction& transaction, std::string_view subject, TokenPurpose purpose);

}  // namespace mcpstack::store
