#include "native/operations/accounts/credentials.h"

#include "native/base/crypto.h"
#include "native/store/tables/grants.h"
#include "native/store/tables/tokens.h"
#include "shared/core/text.h"

namespace mcpstack::operations {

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

void replacePassword(store::Transaction& transaction, store::User user, std::string hash, Instant now) {
  user.passwordHash = std::move(hash);
  store::saveUser(transaction, user);
  store::deleteTokens(transaction, user.id, store::TokenPurpose::session);
  store::deleteTokens(transaction, user.id, store::TokenPurpose::password_reset);
  for (const store::Grant& grant : store::listGrantsWithTokens(transaction, user.id, now)) {
    store::revokeGrant(transaction, grant.id, now);
  }
}

}  // namespace mcpstack::operations
