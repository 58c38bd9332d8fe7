#include "native/operations/accounts/sessions.h"

#include "native/operations/common/arguments.h"
#include "native/operations/framework/declare.h"
#include "native/operations/views/done.h"

namespace mcpstack::operations {
namespace {

struct SignIn {
  static constexpr Spec spec{.name = "signIn",
                             .route = "POST /sessions",
                             .summary = "Signs in. Gives a bearer token, and sets the dashboard's cookie.",
                             .audience = Audience::anyone};
  ARGUMENT(std::string, email, common::email);
  ARGUMENT(std::string, password, common::password);
  ARGUMENT_LIST(email, password);

  Result<views::Session> run(const Context& context) const {
    const auto wrong = fail(Code::unauthenticated, "The email or password is wrong.");
    const auto user = store::findUserByEmail(context.sql(), trim(email));
    // Hashing anyway makes an unknown email take as long as a known one, so timing reveals no accounts.
    if (!user) hashPassword(password);
    if (!user || !verifyPassword(user->passwordHash, password)) return wrong;

    return context.services.database.write([&](Transaction& transaction) -> Result<views::Session> {
      if (store::findUser(transaction, user->id).value().passwordHash != user->passwordHash) return wrong;
      return startSession(transaction, user->id, context.now);
    });
  }
};

struct SignOut {
  static constexpr Spec spec{.name = "signOut",
                             .route = "DELETE /sessions/current",
                             .summary = "Ends the caller's session.",
                             .audience = Audience::people};
  ARGUMENT_LIST();

  Result<views::Done> run(const Context& context) const {
    const store::User user = TRY(signedInUser(context));
    context.services.database.write(
        [&](Transaction& transaction) { store::deleteToken(transaction, context.caller.token.digest); });
    return views::Done{user.id};
  }
};

struct SwitchOrganization {
  static constexpr Spec spec{.name = "switchOrganization",
                             .command = "organizations switch",
                             .route = "PUT /sessions/current/organization",
                             .summary = "Chooses the organization that this session's calls default to.",
                             .permission = Permission{ObjectType::organization, Relation::viewer},
                             .audience = Audience::people};
  ARGUMENT(std::string, organizationId, common::organizationId);
  ARGUMENT_LIST(organizationId);

  Result<views::Done> run(const Context& context) const {
    TRY(signedInUser(context));
    context.services.database.write([&](Transaction& transaction) {
      if (auto token = store::findLiveToken(transaction, context.caller.token.digest, context.now)) {
        token->details = Json::object({{"organizationId", organizationId}});
        store::saveToken(transaction, *token);
      }
    });
    return views::Done{organizationId};
  }
};

}  // namespace

views::Session startSession(Transaction& transaction, const std::string& userId, Instant now,
                            const std::string& organizationId) {
  const Instant expiresAt = now + sessionLifetime;
  store::Token token{.purpose = store::TokenPurpose::session, .subject = userId, .expiresAt = expiresAt};
  if (!organizationId.empty()) token.details = Json::object({{"organizationId", organizationId}});
  return {access::issueToken(transaction, std::move(token)), expiresAt};
}

Result<store::User> signedInUser(const Context& context) {
  if (auto user = store::findUser(context.sql(), context.caller.principal.id)) return *std::move(user);
  return invalid("This needs a person's session, and the token is an API key.");
}

void declareSessionOperations(std::vector<Operation>& operations) {
  declareAll<SignIn, SignOut, SwitchOrganization>(operations);
}

}  // namespace mcpstack::operations
