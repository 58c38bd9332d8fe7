#pragma once

#include "shared/core/codec.h"

// Declares a field of an operation together with its ArgumentSpec:
//
//   ARGUMENT(std::optional<std::int64_t>, limit, {.description = "Items in a page.", .minimum = 1});
#define ARGUMENT(Type, name, ...)                                                                       \
  static constexpr Argument argument_##name{#name, &schemaOf<Type>, !isInstanceOf<Type, std::optional>, \
                                            __VA_ARGS__};                                               \
  static_assert(!argument_##name.spec.description.empty(), #name " needs a description");               \
  Type name

// Takes the place of JSON_FIELDS in an operation, and also derives its input schema. A field that was not
// declared with ARGUMENT does not compile.
#define ARGUMENT_LIST(...)                                                                   \
  JSON_FIELDS(__VA_ARGS__)                                                                   \
  static Json inputSchema() {                                                                \
    return schemaOfArguments({__VA_OPT__(ARGUMENT_EXPAND(ARGUMENT_POINTERS(__VA_ARGS__)))}); \
  }                                                                                          \
  static constexpr std::string_view argumentList = fieldList

// Turns "a, b" into "&argument_a, &argument_b,". A macro cannot call itself, so each name leaves a deferred
// call for the next, and ARGUMENT_EXPAND has the preprocessor scan the text often enough for 20 names.
#define ARGUMENT_POINTERS(name, ...) \
  &argument_##name, __VA_OPT__(ARGUMENT_NEXT ARGUMENT_PARENTHESES(__VA_ARGS__))
#define ARGUMENT_NEXT() ARGUMENT_POINTERS
#define ARGUMENT_PARENTHESES ()
#define ARGUMENT_EXPAND(...) ARGUMENT_SCAN(ARGUMENT_SCAN(ARGUMENT_SCAN(ARGUMENT_SCAN(__VA_ARGS__))))
#define ARGUMENT_SCAN(...) ARGUMENT_SAME(ARGUMENT_SAME(ARGUMENT_SAME(ARGUMENT_SAME(__VA_ARGS__))))
#define ARGUMENT_SAME(...) __VA_ARGS__

namespace mcpstack::operations {

// An argument's description and limits. Every transport publishes them, and the registry enforces them.
struct ArgumentSpec {
  std::string_view description;
  // The limits are JSON Schema's keywords of the same names.
  std::optional<std::int64_t> minLength;
  std::optional<std::int64_t> maxLength;
  std::optional<std::int64_t> minimum;
  std::optional<std::int64_t> maximum;
  std::optional<std::int64_t> minItems;
  std::optional<std::int64_t> maxItems;
  // A secret is accepted only in a REST request's body, so that it never passes through a model or a URL.
  bool secret = false;
  // Leaves the argument out of the operation's tool, because an agent has no use for it.
  bool peopleOnly = false;
};

struct Argument {
  std::string_view name;
  Json (*typeSchema)() = nullptr;
  bool required = false;
  ArgumentSpec spec;

  // Returns the JSON Schema of the argument's type, with its description and limits.
  [[nodiscard]] Json schema() const;
};

// Returns the JSON Schema of an object that has these arguments and no others.
Json schemaOfArguments(std::initializer_list<const Argument*> arguments);

// Returns an operation's input schema without the arguments that are secret or only for people.
Json toolArguments(JsonView schema);

bool isRequired(JsonView objectSchema, std::string_view name);

}  // namespace mcpstack::operations
