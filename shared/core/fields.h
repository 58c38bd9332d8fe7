#pragma once

#include <tuple>
#include <type_traits>

#include "shared/core/named_enum.h"

// Lists a struct's members once. Its JSON form, its JSON Schema and its database row all follow from the
// list. A std::optional member may be absent; the others are required.
#define JSON_FIELDS(...)                                      \
  static constexpr std::string_view fieldList = #__VA_ARGS__; \
  auto fields() {                                             \
    return std::tie(__VA_ARGS__);                             \
  }                                                           \
  auto fields() const {                                       \
    return std::tie(__VA_ARGS__);                             \
  }

namespace mcpstack {

template <class T>
concept Record = requires { std::remove_cvref_t<T>::fieldList; };

template <Record T>
inline constexpr auto fieldNames = splitNames<countNames(T::fieldList)>(T::fieldList);

// Calls visit(name, member) for each member, in order.
template <Record T, class Visit>
void forEachField(T& record, Visit visit) {
  std::apply(
      [&](auto&... members) {
        [[maybe_unused]] auto name = fieldNames<std::remove_const_t<T>>.begin();
        (visit(*name++, members), ...);
      },
      record.fields());
}

template <class T, template <class...> class Template>
inline constexpr bool isInstanceOf = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isInstanceOf<Template<Arguments...>, Template> = true;

}  // namespace mcpstack
