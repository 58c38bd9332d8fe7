#pragma once

#include "shared/core/typed_json.h"

// Describes the field above it to a model, as in CARD_ARGUMENT(title, .min = 1, .max = 200).
#define CARD_ARGUMENT(field, ...)                                      \
  static constexpr Argument argumentFor(FieldTag<FieldName(#field)>) { \
    static_assert(std::is_object_v<decltype(field)>);                  \
    return {__VA_ARGS__};                                              \
  }

// Derives the JSON Schema of a render tool's arguments from its record.
namespace mcpstack::dashboard {

enum class Presence : std::uint8_t {
  // The argument is required, unless its field is a std::optional.
  byType,
  // The model may leave the argument out, and the field then keeps its default.
  defaulted,
  // The field is no argument: the model can neither see nor set it.
  hidden,
};

struct Argument {
  // The bounds apply to a string's length, an array's size or a number's value. Zero sets no bound.
  int min = 0;
  int max = 0;
  Presence presence = Presence::byType;
  const char* description = nullptr;
};

// Holds a field's name in a form that can be a template argument.
struct FieldName {
  std::array<char, 32> letters{};
  explicit consteval FieldName(std::string_view name) { std::ranges::copy(name, letters.begin()); }
};

template <FieldName>
struct FieldTag {};

// Collects the properties of an object's schema.
class ObjectSchema {
 public:
  void add(const std::string_view& name, Json schema, const Argument& argument, bool isOptional);
  Json finish() { return objectSchema(std::move(properties_), std::move(required_)); }

 private:
  Json properties_;
  Json required_;
};

template <class T>
Json argumentSchemaOf();

template <Record T, std::size_t index>
consteval Argument argumentAt() {
  constexpr FieldTag<FieldName(fieldNames<T>[index])> tag;
  if constexpr (requires { T::argumentFor(tag); }) {
    return T::argumentFor(tag);
  } else {
    return {};
  }
}

template <Record T, std::size_t index = 0>
void addArguments(ObjectSchema& object) {
  if constexpr (index < fieldNames<T>.size()) {
    using Member = std::remove_cvref_t<std::tuple_element_t<index, decltype(T().fields())>>;
    static constexpr Argument argument = argumentAt<T, index>();
    if constexpr (argument.presence != Presence::hidden) {
      object.add(fieldNames<T>[index], argumentSchemaOf<Member>(), argument,
                 isInstanceOf<Member, std::optional>);
    }
    addArguments<T, index + 1>(object);
  }
}

template <class T>
Json argumentSchemaOf() {
  if constexpr (Record<T>) {
    ObjectSchema object;
    addArguments<T>(object);
    return object.finish();
  } else if constexpr (std::same_as<T, JsonArrayOf<std::optional<double>>>) {
    return arraySchema(Json::literal(R"({"type":["number","null"]})"));
  } else if constexpr (isInstanceOf<T, JsonArrayOf>) {
    return arraySchema(argumentSchemaOf<InnerType<T>>());
  } else if constexpr (isInstanceOf<T, std::optional>) {
    return argumentSchemaOf<InnerType<T>>();
  } else if constexpr (std::same_as<T, JsonObject>) {
    return typeSchema("object");
  } else {
    return schemaOf<T>();
  }
}

}  // namespace mcpstack::dashboard
