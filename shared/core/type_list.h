#pragma once

#include <concepts>

namespace mcpstack {

template <class... Types>
struct TypeList {
  template <class T>
  static constexpr bool contains = (std::same_as<T, Types> || ...);

  // Calls a lambda such as `[]<class T> {…}` with each type, in order.
  template <class Visit>
  static void forEach(Visit visit) {
    (visit.template operator()<Types>(), ...);
  }
};

}  // namespace mcpstack
