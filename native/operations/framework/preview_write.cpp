#include <format>

#include "native/operations/all_operations.h"
#include "native/operations/framework/declare.h"
#include "native/operations/framework/previews.h"
#include "native/operations/framework/registry.h"

namespace mcpstack::operations {
namespace {

struct Preview : Plan {
  // If the write is called with this digest, it fails unless its plan is still the same.
  std::optional<std::string> previewDigest;
  JSON_FIELDS(title, changes, notes, previewDigest)
};

struct PreviewWrite {
  static constexpr Spec spec{.name = "previewWrite",
                             .route = "POST /plans",
                             .summary = "Gives the plan of a write without making it.",
                             .audience = Audience::people};
  ARGUMENT(std::string, operation, {.description = "The name of a write, such as mcpstackUpdateMcpServer."});
  ARGUMENT(Json, arguments, {.description = "Its arguments."});
  ARGUMENT_LIST(operation, arguments);

  Result<Preview> run(const Context& context) const {
    const Operation* write = findOperation(operation);
    if (!write) return invalid(std::format("No operation is named {}.", quote(operation)));
    const store::Approval planned = TRY(context.registry.preview(context.caller, *write, arguments));
    Preview preview{planned.plan};
    if (bindsToPreview(*write)) preview.previewDigest = previewDigestOf(planned.plan, planned.contentDigest);
    return preview;
  }
};

}  // namespace

void declarePreviewOperations(std::vector<Operation>& operations) {
  declareAll<PreviewWrite>(operations);
}

}  // namespace mcpstack::operations
