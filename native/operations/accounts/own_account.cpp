#include "native/operations/accounts/caller_permissions.h"
#include "native/operations/accounts/credentials.h"
#include "native/operations/accounts/sessions.h"
#include "native/operations/common/checks.h"
#include "native/operations/common/plans.h"
#include "native/operations/common/targets.h"
#include "native/operations/framework/declare.h"
#include "native/operations/views/done.h"

namespace mcpstack::operations {
namespace {

struct GetIdentity : OrganizationTarget {
  static constexpr Spec spec{.name = "getIdentity",
                             .command = "account show",
                             .route = "GET /me",
                             .summary = "Says who the caller is, and what they may do.",
                             .permission = Permission{ObjectType::organization, Relation::viewer},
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
  ARGUMENT(std::string, name, common::name);
  ARGUMENT_LIST(name);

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
  ARGUMENT(std::string, password, common::password);
  ARGUMENT(std::string, newPassword,
           {.description = "At least 10 characters.", .maxLength = 1024, .secret = true});
  ARGUMENT_LIST(password, newPassword);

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

void declareOwnAccountOperations(std::vector<Operation>& operations) {
  declareAll<GetIdentity, RenameAccount, ChangePassword>(operations);
}

}  // namespace mcpstack::operations
