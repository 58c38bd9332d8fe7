#pragma once

#include <unordered_map>
#include <vector>

#include "shared/core/json.h"

namespace mcpstack::openapi {

// A parsed spec, with its references. An error with Code::too_large fails the whole spec; any other, only
// the operation that met it.
class Document {
 public:
  struct Target {
    // The pointer is the same for every spelling of one reference.
    std::string pointer;
    JsonView value;
  };

  explicit Document(JsonView root) : root_(root) {}

  [[nodiscard]] JsonView root() const { return root_; }
  [[nodiscard]] bool isSwagger() const { return isSwagger_; }

  // Resolves one `$ref`. The target is valid for as long as the document lives.
  Result<const Target*> resolve(std::string_view reference);
  // Returns the node itself or, if it is a reference, the end of the chain of references.
  Result<JsonView> follow(JsonView node);
  // Returns a schema and all that it includes through `$ref` and `allOf`. With `alternatives`, it follows
  // `oneOf` and `anyOf` too.
  Result<std::vector<JsonView>> partsOf(JsonView schema, bool alternatives = false);

  // Counts values and text that were visited or produced, and fails once references have multiplied them past
  // a limit.
  Result<> spend(std::size_t values, std::size_t bytes = 0);
  // Counts one reading of an object's own members toward the same limit as `spend`.
  Result<> spendOn(JsonView node);

 private:
  JsonView find(const std::string& pointer);

  JsonView root_;
  bool isSwagger_ = !root_["openapi"].exists();
  std::unordered_map<std::string_view, Target> targets_;
  // The members of each object that a reference has passed through, by the object's pointer.
  std::unordered_map<std::string, std::unordered_map<std::string_view, JsonView>> indexes_;
  std::size_t spent_ = 0;
};

}  // namespace mcpstack::openapi
