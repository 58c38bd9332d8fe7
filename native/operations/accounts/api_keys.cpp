#include <format>

#include "native/operations/accounts/delegated_access.h"
#include "native/operations/common/checks.h"
#include "native/operations/common/permissions.h"
#include "native/operations/common/targets.h"
#include "native/operations/framework/declare.h"
#include "native/operations/views/done.h"

namespace mcpstack::operations {
namespace {

struct ListApiKeys : PagedOrganizationTarget {
  static constexpr Spec spec{
      .name = "listApiKeys",
      .command = "api-keys list",
      .route = "GET /api-keys",
      .summary = "Lists the organization's API keys, or those that one member made, without their secrets.",
      .permission = managesMembers,
      .audience = Audience::people};
  ARGUMENT(std::optional<std::string>, userId, common::userId);
  ARGUMENT(std::optional<store::Role>, aboveRole, {.description = "Only keys with a higher role than this."});
  ARGUMENT_LIST(organizationId, userId, aboveRole, limit, cursor);

  Result<views::Page<store::ApiKey>> run(const Context& context) const {
    return pageOf(findApiKeys(context, userId, aboveRole));
  }
};

struct CreateApiKey {
  static constexpr Spec spec{
      .name = "createApiKey",
      .command = "api-keys create",
      .route = "POST /api-keys",
      .summary = "Creates an API key with a role, viewer by default. It is shown only once.",
      .permission = managesMembers,
      .audience = Audience::people};
  ARGUMENT(std::string, name, common::name);
  ARGUMENT(std::optional<store::Role>, role, common::role);
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT_LIST(name, role, organizationId);

  [[nodiscard]] store::Role keyRole() const { return role.value_or(store::Role::viewer); }

  Result<Plan> plan(const Context& /*context*/) const {
    if (role == store::Role::owner) return invalid("An API key can be an admin at most.");
    return Plan{"Create the API key " + TRY(cleanName(name)), {{"Role", {}, std::string(nameOf(keyRole()))}}};
  }

  Result<views::NewApiKey> commit(const Context& context, Transaction& transaction) const {
    store::ApiKey key{.id = newId("key"),
                      .organizationId = context.organizationId,
                      .role = keyRole(),
                      .createdBy = context.caller.principal.label,
                      .createdAt = context.now};
    key.name = TRY(cleanName(name));
    const auto callersKey = store::findApiKey(transaction, context.caller.principal.id);
    key.userId = callersKey ? callersKey->userId : context.caller.principal.id;
    const std::string secret =
        access::issueToken(transaction, {.purpose = store::TokenPurpose::api_key, .subject = key.id});
    key.hint = secret.substr(secret.size() - 4);
    store::saveApiKey(transaction, key);
    access::assign(transaction, key.id, access::relationOf(key.role),
                   access::Object::organization(context.organizationId), context.now);
    return views::NewApiKey{key, secret};
  }
};

struct DeleteApiKey {
  static constexpr Spec spec{.name = "deleteApiKey",
                             .command = "api-keys delete",
                             .route = "DELETE /api-keys/{keyId}",
                             .summary = "Deletes an API key. It stops working at once.",
                             .permission = managesMembers,
                             .audience = Audience::people};
  ARGUMENT(std::string, keyId, {.description = "The API key's id."});
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT_LIST(keyId, organizationId);

  Result<Plan> plan(const Context& context) const {
    const auto key = store::findApiKey(context.sql(), keyId);
    if (!key || key->organizationId != context.organizationId) {
      return fail(Code::not_found, std::format("No API key has the id {}.", quote(keyId)));
    }
    return Plan{"Delete the API key " + key->name, {{"API key", key->name}}};
  }

  Result<views::Done> commit(const Context& /*context*/, Transaction& transaction) const {
    store::deleteApiKey(transaction, keyId);
    return views::Done{keyId};
  }
};

}  // namespace

void declareApiKeyOperations(std::vector<Operation>& operations) {
  declareAll<ListApiKeys, CreateApiKey, DeleteApiKey>(operations);
}

}  // namespace mcpstack::operations
