#include "native/operations/framework/previews.h"

#include "native/base/crypto.h"
#include "native/operations/framework/arguments.h"

namespace mcpstack::operations {
namespace {

std::unexpected<Error> planChangedError() {
  return fail(Code::conflict, "The plan has changed since it was shown, so nothing was changed.");
}

}  // namespace

bool bindsToPreview(const Operation& operation) {
  const auto& permission = operation.spec.permission;
  return operation.writes() && (!permission || permission->relation != Relation::can_build);
}

void addPreviewDigestArgument(Operation& operation) {
  constexpr Argument previewDigest{
      .name = previewDigestArgument,
      .typeSchema = &schemaOf<std::string>,
      .spec = {.description = "From a plan: fail if the plan is no longer the same.", .peopleOnly = true}};
  Json properties = operation.inputSchema["properties"];
  properties.add(previewDigest.name, previewDigest.schema());
  operation.inputSchema.set("properties", std::move(properties));
}

std::string previewDigestOf(const Plan& plan, std::string_view contentDigest) {
  // A plan without changes has no consequences, and its preview gains a note that says so.
  const Json shown = toJson(plan.changes.empty() ? Plan{plan.title} : plan);
  return digest(shown.dump()).append(contentDigest);
}

Result<> checkPreviewDigest(std::string_view given, const Plan& plan, std::string_view contentDigest) {
  if (!given.ends_with(contentDigest)) return specChangedError();
  if (given != previewDigestOf(plan, contentDigest)) return planChangedError();
  return {};
}

Result<> checkNoNewConsequences(const Plan& approved, const Plan& current) {
  const auto wasShown = [&](const std::string& note) { return std::ranges::contains(approved.notes, note); };
  if (std::ranges::all_of(current.notes, wasShown)) return {};
  return planChangedError();
}

std::unexpected<Error> specChangedError() {
  return fail(Code::conflict, "The spec has changed since this plan was made, so nothing was changed.");
}

}  // namespace mcpstack::operations
