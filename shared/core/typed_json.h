#pragma once

#include <map>

#include "shared/core/codec.h"

// Record members that stay JSON, and still say what they hold. Schemas and TypeScript types follow the shape
// that they name. Their values pass through unconverted, and add no container's code to the WASM module.
namespace mcpstack {

// Holds JSON that has the form of `Shape`. Nothing checks that it does.
template <class Shape>
struct JsonOf : Json {
  JsonOf() = default;
  explicit JsonOf(Json json) : Json(std::move(json)) {}
};

using JsonObject = JsonOf<std::map<std::string, Json>>;

// Holds a JSON array of `Item`. An item is written as it is pushed, so it may borrow from temporaries.
template <class Item>
struct JsonArrayOf : Json {
  JsonArrayOf() : Json(Json::array()) {}
  explicit JsonArrayOf(Json json) : Json(std::move(json)) {}

  void push(const Item& item) { Json::push(toJson(item)); }
};

template <class T>
struct InnerTypeOf;
template <template <class...> class Template, class First, class... Others>
struct InnerTypeOf<Template<First, Others...>> {
  using Type = First;
};

// Names what a std::optional, a std::vector, a JsonOf or a JsonArrayOf holds.
template <class T>
using InnerType = typename InnerTypeOf<T>::Type;

}  // namespace mcpstack
