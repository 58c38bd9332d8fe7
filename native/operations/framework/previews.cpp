#include "native/operations/framework/previews.h"

#include "native/base/crypto.h"
#include "native/operations/framework/arguments.h"

namespace mcpstack::operations {
namespace {

std::unexpected<Error> planHasChanged() {
  return fail(Code::conflict, "The plan has changed since it was shown, so nothing was changed.");
}

}  // namespace

bool bindsToPreview(const Operation& operation) {
  const auto& need = operation.spec.need;
  return operation.writes && (!need || need->relation != Relation::can_build);
}

void addPreviewDigestArgument(Operation& operation) {
  Json properties = operation.inputSchema["properties"];
  properties.add(previewDigestArgument, typeSchema("string"));
  operation.inputSchema.set("properties", std::move(properties));
  operation.inputSchema = describeArguments(operation.inputSchema);
}

std::string previewDigestOf(const Plan& plan, std::string_view contentDigest) {
  // A plan without changes has no consequences, and its preview gains a note that says so.
  const Json shown = toJson(plan.changes.empty() ? Plan{plan.title} : plan);
  return digest(shown.dump()).append(contentDigest);
}

Result<> checkPreviewDigest(std::string_view given, const Plan& plan, std::string_view contentDigest) {
  if (!given.ends_with(contentDigest)) return specHasChanged();
  if (given != previewDigestOf(plan, contentDigest)) return planHasChanged();
  return {};
}

Result<> checkNoNewConsequences(const Plan& approved, const Plan& current) {
  const auto wasShown = [&](const std::string& note) { return std::ranges::contains(approved.notes, note); };
  if (std::ranges::all_of(current.notes, wasShown)) return {};
  return planHasChanged();
}

std::unexpected<Error> specHasChanged() {
  return fail(Code::conflict, "The spec has changed since this plan was made, so nothing was changed.");
}

}  // namespace mcpstack::operations
