#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shared/core/fields.h"
#include "shared/core/json.h"
#include "shared/core/time.h"

// Converts between JSON and records, named enums, instants, vectors, optionals and plain values.
namespace mcpstack {

template <class T>
Json toJson(const T& value);
template <class T>
void readJson(JsonView json, T& value);

// These two visit a record's fields. Unlike lambdas, they are shared by all records. That, and taking the
// name by reference, keeps the WASM module small.
struct FieldWriter {
  Json& object;

  template <class Member>
  void operator()(const std::string_view& name, const Member& member) const {
    if constexpr (isInstanceOf<Member, std::optional>) {
      if (member) (*this)(name, *member);
    } else {
      object.add(name, toJson(member));
    }
  }
};

struct FieldReader {
  JsonView object;

  template <class Member>
  void operator()(const std::string_view& name, Member& member) const {
    readJson(object[name], member);
  }
};

template <class T>
Json toJson(const T& value) {
  if constexpr (Record<T>) {
    Json json = Json::object();
    forEachField(value, FieldWriter{json});
    return json;
  } else if constexpr (isInstanceOf<T, std::vector>) {
    Json json = Json::array();
    for (const auto& item : value) {
      json.push(toJson(item));
    }
    return json;
  } else if constexpr (isInstanceOf<T, std::optional>) {
    return value ? toJson(*value) : Json();
  } else if constexpr (NamedEnum<T>) {
    return nameOf(value);
  } else if constexpr (std::same_as<T, Instant>) {
    return formatInstant(value);
  } else {
    return Json(value);
  }
}

// Leaves `value`, or any member of it, unchanged where the JSON is absent or of another type. Check
// outside input against schemaOf<T>() first. A member that is a view borrows from `json`.
template <class T>
void readJson(JsonView json, T& value) {
  if constexpr (Record<T>) {
    forEachField(value, FieldReader{json});
  } else if constexpr (isInstanceOf<T, std::vector>) {
    for (const JsonView item : json.items()) {
      readJson(item, value.emplace_back());
    }
  } else if constexpr (isInstanceOf<T, std::optional>) {
    using Inner = typename T::value_type;
    if constexpr (NamedEnum<Inner>) {
      if (const T named = enumFrom<Inner>(json.string())) value = named;
    } else if (json.exists() && !json.isNull()) {
      readJson(json, value.emplace(Inner{}));
    }
  } else if constexpr (NamedEnum<T>) {
    value = enumFrom<T>(json.string()).value_or(value);
  } else if constexpr (std::same_as<T, Instant>) {
    value = parseInstant(json.string()).value_or(value);
  } else if constexpr (std::derived_from<T, JsonView>) {
    if (json.exists()) value = T(json);
  } else if constexpr (std::same_as<T, std::string> || std::same_as<T, std::string_view>) {
    if (json.isString()) value = json.string();
  } else if constexpr (std::same_as<T, bool>) {
    value = json.boolean(value);
  } else if constexpr (std::integral<T>) {
    value = static_cast<T>(json.integer(static_cast<std::int64_t>(value)));
  } else {
    value = json.number(value);
  }
}

template <class T>
T fromJson(JsonView json) {
  T value{};
  readJson(json, value);
  return value;
}

Json typeSchema(std::string_view type);
Json enumSchema(std::span<const std::string_view> names);
Json arraySchema(Json items);
Json objectSchema(Json properties, Json required);

// Derives a JSON Schema 2020-12 from a type. A record's schema refuses members that the record lacks.
template <class T>
Json schemaOf() {
  if constexpr (Record<T>) {
    Json properties = Json::object();
    Json required = Json::array();
    const T sample{};
    forEachField(sample, [&]<class Member>(std::string_view name, const Member&) {
      properties.add(name, schemaOf<Member>());
      if (!isInstanceOf<Member, std::optional>) required.push(name);
    });
    return objectSchema(std::move(properties), std::move(required));
  } else if constexpr (isInstanceOf<T, std::vector>) {
    return arraySchema(schemaOf<typename T::value_type>());
  } else if constexpr (isInstanceOf<T, std::optional>) {
    return schemaOf<typename T::value_type>();
  } else if constexpr (NamedEnum<T>) {
    return enumSchema(namesOf<T>);
  } else if constexpr (std::same_as<T, Instant>) {
    return typeSchema("string").add("format", "date-time");
  } else if constexpr (std::same_as<T, Json>) {
    return Json::object();
  } else if constexpr (std::same_as<T, std::string> || std::same_as<T, std::string_view>) {
    return typeSchema("string");
  } else if constexpr (std::same_as<T, bool>) {
    return typeSchema("boolean");
  } else {
    static_assert(std::is_arithmetic_v<T>, "This type has no schema.");
    return typeSchema(std::integral<T> ? "integer" : "number");
  }
}

}  // namespace mcpstack
