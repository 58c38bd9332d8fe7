#include "native/operations/common/permissions.h"
#include "native/operations/framework/declare.h"
#include "native/operations/views/done.h"

namespace mcpstack::operations {
namespace {

struct RotateSigningKey {
  static constexpr Spec spec{
      .name = "rotateSigningKey",
      .command = "instance rotate-signing-key",
      .route = "POST /instance/signing-key",
      .summary = "Replaces the AuthGateway's signing key. Tokens already issued verify until they expire.",
      .permission = managesInstallation,
      .audience = Audience::people};
  ARGUMENT_LIST();

  Result<Plan> plan(const Context& /*context*/) const {
    return Plan{"Replace the AuthGateway's signing key", {{"Signing key", "old", "new"}}};
  }

  Result<views::Done> commit(const Context& context, Transaction& transaction) const {
    return views::Done{context.services.upstreams.authGateway().keys().rotate(transaction, context.now)};
  }
};

}  // namespace

void declareSigningKeyOperations(std::vector<Operation>& operations) {
  declareAll<RotateSigningKey>(operations);
}

}  // namespace mcpstack::operations
