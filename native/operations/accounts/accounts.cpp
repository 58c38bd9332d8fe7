#include "native/operations/accounts/accounts.h"

#include "native/store/tables/gateways.h"

namespace mcpstack::operations {

using store::TokenPurpose;

views::Session startSession(Transaction& transaction, const std::string& userId, Instant now,
                            const std::string& organizationId) {
  const Instant expiresAt = now + sessionLifetime;
  store::Token token{.purpose = TokenPurpose::session, .subject = userId, .expiresAt = expiresAt};
  if (!organizationId.empty()) token.details = Json::object({{"organizationId", organizationId}});
  return {access::issueToken(transaction, std::move(token)), expiresAt};
}

Result<std::string> cleanEmail(std::string_view email) {
  email = trim(email);
  const auto parts = split(email, '@');
  const bool hasSpace = std::ranges::any_of(email, [](unsigned char character) { return character <= ' '; });
  if (parts.size() != 2 || parts[0].empty() || parts[1].empty() || hasSpace) {
    return invalid(quote(email) + " is not an email address.");
  }
  return lowercase(email);
}

Result<std::string> hashNewPassword(std::string_view password) {
  if (countCharacters(password) < 10) return invalid("A password must have at least 10 characters.");
  return hashPassword(password);
}

void replacePassword(Transaction& transaction, store::User user, std::string hash, Instant now) {
  user.passwordHash = std::move(hash);
  store::saveUser(transaction, user);
  store::deleteTokens(transaction, user.id, TokenPurpose::session);
  store::deleteTokens(transaction, user.id, TokenPurpose::password_reset);
  for (const store::Grant& grant : store::listGrantsWithTokens(transaction, user.id, now)) {
    store::revokeGrant(transaction, grant.id, now);
  }
}

views::Link issueLink(Transaction& transaction, const std::string& origin, store::Token token, Instant now) {
  const Instant expiresAt = now + std::chrono::days(token.purpose == TokenPurpose::invitation ? 7 : 1);
  token.expiresAt = expiresAt;
  // After the "#", the token stays out of proxies' logs.
  return {origin + "/welcome#" + access::issueToken(transaction, std::move(token)), expiresAt};
}

std::optional<views::Link> issueSetupLink(store::Database& database, const std::string& origin, Instant now) {
  if (store::hasUsers(database.read())) return std::nullopt;
  return database.write([&](Transaction& transaction) {
    store::deleteTokens(transaction, "", TokenPurpose::setup);
    return issueLink(transaction, origin, {.purpose = TokenPurpose::setup}, now);
  });
}

}  // namespace mcpstack::operations
