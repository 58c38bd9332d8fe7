#include "native/operations/accounts/delegated_access.h"

#include <format>

#include "native/operations/accounts/authority.h"
#include "shared/core/text.h"

namespace mcpstack::operations {
namespace {

// Roles are declared strongest first.
bool outranks(store::Role role, store::Role other) {
  return role < other;
}

bool mayInvite(std::optional<store::Role> role, store::Role invited) {
  return role && !outranks(store::Role::admin, *role) && !outranks(invited, *role);
}

PlannedChange keyChange(const store::ApiKey& key, std::string outcome) {
  return {std::format("API key {} (ends in {})", key.name, key.hint), std::string(nameOf(key.role)),
          std::move(outcome)};
}

}  // namespace

std::vector<store::ApiKey> findApiKeys(const Context& context, const std::optional<std::string>& userId,
                                       std::optional<store::Role> aboveRole) {
  std::vector<store::ApiKey> keys = store::listApiKeys(context.sql(), context.organizationId);
  std::erase_if(keys, [&](const store::ApiKey& key) {
    return (userId && key.userId != userId) || (aboveRole && !outranks(key.role, *aboveRole));
  });
  return keys;
}

Result<DelegatedAccess> DelegatedAccess::of(const Context& context, const views::Member& member,
                                            std::optional<store::Role> newRole,
                                            const std::optional<std::vector<std::string>>& keepKeyIds) {
  // An unknown id is refused, so that a typo cannot revoke the key that it was meant to keep.
  const std::vector<std::string> keptIds = keepKeyIds.value_or(std::vector<std::string>());
  const std::vector<store::ApiKey> own = findApiKeys(context, member.id, std::nullopt);
  for (const std::string& keyId : keptIds) {
    if (std::ranges::contains(own, keyId, &store::ApiKey::id)) continue;
    return fail(Code::not_found,
                std::format("{} made no API key with the id {}.", member.email, quote(keyId)));
  }

  DelegatedAccess delegated;
  if (newRole && !outranks(member.role, *newRole)) return delegated;
  for (store::ApiKey& key : findApiKeys(context, member.id, newRole)) {
    (std::ranges::contains(keptIds, key.id) ? delegated.kept_ : delegated.revoked_).push_back(std::move(key));
  }
  // An invitation that its issuer may no longer make is refused anyway. It is deleted so that it does not
  // work again if the issuer gets the role back.
  for (store::Token& token : store::listLiveTokens(context.sql(), context.organizationId,
                                                   store::TokenPurpose::invitation, context.now)) {
    const std::string issuer = token.details["by"].copyString();
    const bool ends = issuer == member.id
                          ? !mayInvite(newRole, invitedRole(token))
                          : std::ranges::contains(delegated.revoked_, issuer, &store::ApiKey::id);
    if (ends) delegated.invitations_.push_back(std::move(token));
  }
  return delegated;
}

void DelegatedAccess::addTo(Plan& plan) const {
  for (const store::ApiKey& key : revoked_) {
    plan.changes.push_back(keyChange(key, "revoked"));
  }
  for (const store::ApiKey& key : kept_) {
    plan.changes.push_back(keyChange(key, std::format("kept as {}", nameOf(key.role))));
  }
  for (const store::Token& token : invitations_) {
    plan.changes.push_back({"Invitation of " + token.details["email"].copyString(),
                            std::string(nameOf(invitedRole(token))), "withdrawn"});
  }
  if (!revoked_.empty()) plan.notes.emplace_back("Whatever uses a revoked key is refused at once.");
  if (!kept_.empty()) plan.notes.emplace_back("A kept key goes on working for anyone who has a copy of it.");
}

std::vector<std::string> DelegatedAccess::revoke(Transaction& transaction) const {
  for (const store::Token& token : invitations_) {
    store::deleteToken(transaction, token.digest);
  }
  std::vector<std::string> names;
  for (const store::ApiKey& key : revoked_) {
    store::deleteApiKey(transaction, key.id);
    names.push_back(key.name);
  }
  return names;
}

}  // namespace mcpstack::operations
