#include "native/operations/accounts/sessions.h"

#include "native/operations/accounts/credentials.h"
#include "native/operations/accounts/permissions.h"
#include "native/operations/common/checks.h"
#include "native/operations/common/plans.h"
#include "native/operations/common/targets.h"
#include "native/operations/framework/declare.h"

namespace mcpstack::operations {
namespace {

struct SignIn {
  static constexpr Spec spec{.name = "signIn",
                             .route = "POST /sessions",
                             .summary = "Signs in. Gives a bearer token, and sets the dashboard's cookie.",
                             .audience = Audience::anyone};
  std::string email;
  std::string password;
  JSON_FIELDS(email, password)

  Result<views::Session> run(const Context& context) const {
    const auto wrong = fail(Code::unauthenticated, "The email or password is wrong.");
    const auto user = store::findUserByEmail(context.sql(), trim(email));
    // An unknown email takes as long as a known one.
    if (!user) hashPassword(password);
    if (!user || !verifyPassword(user->passwordHash, password)) return wrong;

    return context.services.database.write([&](Transaction& transaction) -> Result<views::Session> {
      if (store::findUser(transaction, user->id).value().passwordHash != user->passwordHash) return wrong;
      return startSession(transaction, user->id, context.now);
    });
  }
};

Result<store::User> signedInUser(const Context& context) {
  if (auto user = store::findUser(context.sql(), context.caller.principal.id)) return *std::move(user);
  return invalid("This needs a person's session, and the token is an API key.");
}

struct SignOut {
  static constexpr Spec spec{.name = "signOut",
                             .route = "DELETE /sessions/current",
                             .summary = "Ends the caller's session.",
                             .audience = Audience::people};
  JSON_FIELDS()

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
                             .need = Need{ObjectType::organization, Relation::viewer},
                             .audience = Audience::people};
  std::string organizationId;
  JSON_FIELDS(organizationId)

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

struct GetIdentity : OfOrganization {
  static constexpr Spec spec{.name = "getIdentity",
                             .command = "account show",
                             .route = "GET /me",
                             .summary = "Says who the caller is, and what they may do.",
                             .need = Need{ObjectType::organization, Relation::viewer},
                             .audience = Audience::people};

  Result<views::Identity> run(const Context& context) const {
    const access::Principal& principal = context.caller.principal;
    return views::Identity{principal.id, principal.label, principal.name, permissionsOf(context),
                           principal.has(Relation::admin, access::Object::installation())};
  }
};

struct RenameAccount {
  static constexpr Spec spec{.name = "renameAccount",
                             .command = "account rename",
                             .route = "PATCH /me",
                             .summary = "Changes the caller's name.",
                             .audience = Audience::people};
  std::string name;
  JSON_FIELDS(name)

  Result<Plan> plan(const Context& context) const {
    const store::User user = TRY(signedInUser(context));
    Plan plan{"Rename " + user.email};
    addChange(plan, "Name", user.name, TRY(cleanName(name)));
    return plan;
  }

  Result<views::Done> commit(const Context& context, Transaction& transaction) const {
    store::User user = TRY(signedInUser(context));
    user.name = TRY(cleanName(name));
    store::saveUser(transaction, user);
    return views::Done{user.id};
  }
};

struct ChangePassword {
  static constexpr Spec spec{
      .name = "changePassword",
      .command = "account change-password",
      .route = "PUT /me/password",
      .summary = "Changes the caller's password, and ends their other sessions and grants.",
      .audience = Audience::people};
  std::string password;
  std::string newPassword;
  JSON_FIELDS(password, newPassword)

  std::string hash;

  Result<Plan> plan(const Context& context) const {
    return Plan{"Change the password of " + TRY(signedInUser(context)).email, {{"Password", "old", "new"}}};
  }

  Result<> fetch(const Context& context) {
    const store::User user = TRY(signedInUser(context));
    if (!verifyPassword(user.passwordHash, password)) return invalid("The current password is wrong.");
    hash = TRY(hashNewPassword(newPassword));
    return {};
  }

  Result<views::Done> commit(const Context& context, Transaction& transaction) const {
    const store::User user = TRY(signedInUser(context));
    const store::Token current =
        store::findLiveToken(transaction, context.caller.token.digest, context.now).value();
    replacePassword(transaction, user, hash, context.now);
    store::saveToken(transaction, current);
    return views::Done{user.id};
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

void declareSessionOperations(std::vector<Operation>& operations) {
  declareAll<SignIn, SignOut, SwitchOrganization, GetIdentity, RenameAccount, ChangePassword>(operations);
}

}  // namespace mcpstack::operations
