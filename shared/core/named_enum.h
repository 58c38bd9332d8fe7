#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

// Declares an enum whose enumerators are also its names on the wire and in the database.
#define NAMED_ENUM(Name, ...)                     \
  enum class Name : std::uint8_t { __VA_ARGS__ }; \
  constexpr std::string_view enumNames(Name) {    \
    return #__VA_ARGS__;                          \
  }

namespace mcpstack {

constexpr std::size_t countNames(std::string_view list) {
  return list.empty() ? 0 : static_cast<std::size_t>(std::ranges::count(list, ',')) + 1;
}

// Splits a list such as "a, b, c" into its names. A trailing underscore is dropped, so that a name which is
// taken in C++ can still be used.
template <std::size_t count>
constexpr std::array<std::string_view, count> splitNames(std::string_view list) {
  std::array<std::string_view, count> names;
  for (auto& name : names) {
    list.remove_prefix(list.find_first_not_of(", "));
    name = list.substr(0, list.find(','));
    list.remove_prefix(name.size());
    if (name.ends_with('_')) name.remove_suffix(1);
  }
  return names;
}

template <class T>
concept NamedEnum = requires(T value) { enumNames(value); };

template <NamedEnum T>
inline constexpr auto namesOf = splitNames<countNames(enumNames(T{}))>(enumNames(T{}));

template <NamedEnum T>
constexpr std::string_view nameOf(T value) {
  return namesOf<T>[static_cast<std::size_t>(value)];
}

template <NamedEnum T>
constexpr std::optional<T> enumFrom(std::string_view name) {
  const auto found = std::ranges::find(namesOf<T>, name);
  if (found == namesOf<T>.end()) return std::nullopt;
  return static_cast<T>(found - namesOf<T>.begin());
}

}  // namespace mcpstack
