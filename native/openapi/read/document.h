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
    // The same for every spelling of one reference.
    std::string pointer;
    JsonView value;
  };

  explicit Document(JsonView root) : root_(root) {}

  [[nodiscard]] JsonView root() const { return root_; }
  [[nodiscard]] bool isSwagger() const { return isSwagger_; }

  // Where one `$ref` leads. The target lasts as long as the document.
  Result<const Target*> resolve(std::string_view reference);
  // The node itself or, if it is a reference, the end of the chain.
  Result<JsonView> follow(JsonView node);
  // A schema and all that it takes in through `$ref` and `allOf`. With `alternatives`, also through `oneOf`
  // and `anyOf`.
  Result<std::vector<JsonView>> partsOf(JsonView schema, bool alternatives = false);

  // Counts values and text that were visited or produced, which references can multiply.
  Result<> spend(std::size_t values, std::size_t bytes = 0);
  // Counts one reading of an object's own members.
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
