#include "native/models/catalog.h"
#include "native/operations/framework/declare.h"

namespace mcpstack::operations {
namespace {

struct GetInstance {
  static constexpr Spec spec{.name = "getInstance",
                             .command = "instance show",
                             .route = "GET /instance",
                             .summary = "Gives the server's version and default model.",
                             .audience = Audience::anyone};
  ARGUMENT_LIST();

  Result<views::Instance> run(const Context& context) const {
    views::Instance instance = context.services.instance;
    instance.model = context.services.catalog.defaultModel(context.sql());
    instance.models = context.services.catalog.names(context.sql());
    return instance;
  }
};

}  // namespace

void declareInstanceOperations(std::vector<Operation>& operations) {
  declareAll<GetInstance>(operations);
}

}  // namespace mcpstack::operations
