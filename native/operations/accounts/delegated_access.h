#pragma once

#include "native/operations/framework/operation.h"

// The API keys and invitations that a member made. They end with the role that allowed them.
namespace mcpstack::operations {

// The organization's keys. Each filter that is given narrows them.
std::vector<store::ApiKey> findApiKeys(const Context& context, const std::optional<std::string>& userId,
                                       std::optional<store::Role> aboveRole);

// What becomes of them when a member is removed, or given a lower role.
class DelegatedAccess {
 public:
  // Without a `newRole`, the member is removed.
  static Result<DelegatedAccess> of(const Context& context, const views::Member& member,
                                    std::optional<store::Role> newRole,
                                    const std::optional<std::vector<std::string>>& keepKeyIds);

  void addTo(Plan& plan) const;
  // Gives the names of the keys that it revoked.
  std::vector<std::string> revoke(Transaction& transaction) const;

 private:
  std::vector<store::ApiKey> revoked_;
  std::vector<store::ApiKey> kept_;
  std::vector<store::Token> invitations_;
};

}  // namespace mcpstack::operations
