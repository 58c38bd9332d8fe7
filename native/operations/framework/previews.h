#pragma once

#include "native/operations/framework/operation.h"

// Ties a write to the plan that a person saw, so that what they confirm is what happens.
namespace mcpstack::operations {

inline constexpr std::string_view previewDigestArgument = "previewDigest";

// Returns true for every write except the creation of a resource. A creation's preview may not contact its
// addresses, and so differs from its final plan.
bool bindsToPreview(const Operation& operation);
void addPreviewDigestArgument(Operation& operation);

// Returns a digest of the plan and of whatever was fetched to make it.
std::string previewDigestOf(const Plan& plan, std::string_view contentDigest);
// Fails with conflict unless `given` is the digest of this plan and content.
Result<> checkPreviewDigest(std::string_view given, const Plan& plan, std::string_view contentDigest);

// Fails if the current plan has a note that the approved one lacked. The target's version alone cannot show
// this, because it does not change when something starts to use the target.
Result<> checkNoNewConsequences(const Plan& approved, const Plan& current);

std::unexpected<Error> specChangedError();

}  // namespace mcpstack::operations
