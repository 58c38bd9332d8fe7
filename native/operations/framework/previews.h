#pragma once

#include "native/operations/framework/operation.h"

// Ties a write to the plan that a person saw, so that what they confirm is what happens.
namespace mcpstack::operations {

inline constexpr std::string_view previewDigestArgument = "previewDigest";

// True of every write but the creation of a resource, whose preview may not contact its addresses and so
// differs from its final plan.
bool bindsToPreview(const Operation& operation);
void addPreviewDigestArgument(Operation& operation);

// Covers the plan, and whatever was fetched to make it.
std::string previewDigestOf(const Plan& plan, std::string_view contentDigest);
Result<> checkPreviewDigest(std::string_view given, const Plan& plan, std::string_view contentDigest);

// A target's version does not cover those who use it, so an approved write may have gained consequences.
Result<> checkNoNewConsequences(const Plan& approved, const Plan& current);

std::unexpected<Error> specHasChanged();

}  // namespace mcpstack::operations
