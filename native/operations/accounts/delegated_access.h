#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/accounts.h"

// The API keys and invitations that a member made. They end with the role that allowed them.
namespace mcpstack::operations {

// Lists the organization's API keys. Each filter that is given narrows the list.
std::vector<store::ApiKey> findApiKeys(const Context& context, const std::optional<std::string>& userId,
                                       std::optional<store::Role> aboveRole);

// The API keys and invitations that end when the member who made them is removed or given a lower role.
class DelegatedAccess {
 public:
  // Works out what ends if the member gets `newRole`, or is removed if `newRole` is absent.
  static Result<DelegatedAccess> of(const Context& context, const views::Member& member,
                                    std::optional<store::Role> newRole,
                                    const std::optional<std::vector<std::string>>& keepKeyIds);

  void addTo(Plan& plan) const;
  // Deletes the keys and invitations that end, and returns the names of the keys.
  std::vector<std::string> revoke(Transaction& transaction) const;

 private:
  std::vector<store::ApiKey> revoked_;
  std::vector<store::ApiKey> kept_;
  std::vector<store::Token> invitations_;
};

}  // namespace mcpstack::operations
