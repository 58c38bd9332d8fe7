#pragma once

#include <set>
#include <variant>

#include "shared/core/text.h"
#include "shared/core/typed_json.h"
#include "wasm/source_comments.h"

namespace mcpstack {

// Returns a type's name without its namespaces, as the compiler spells it in this function's signature.
template <class T>
std::string_view unqualifiedNameOf() {
  std::string_view name = __PRETTY_FUNCTION__;
  name.remove_suffix(std::string_view("]").size());
  return name.substr(name.find_last_of(": ") + 1);
}

// Writes TypeScript declarations for the JSON that toJson() makes of C++ types.
class TypeScriptWriter {
 public:
  explicit TypeScriptWriter(const SourceComments& comments) : comments_(comments) {}

  // Returns the TypeScript type for T, and declares an interface for each record in it that has none yet.
  template <class T>
  std::string typeOf() {
    if constexpr (Record<T>) {
      return declareInterface<T>();
    } else if constexpr (NamedEnum<T>) {
      return "'" + join(namesOf<T>, "' | '") + "'";
    } else if constexpr (std::same_as<T, JsonObject>) {
      return "JsonObject";
    } else if constexpr (isInstanceOf<T, JsonOf>) {
      return typeOf<InnerType<T>>();
    } else if constexpr (isInstanceOf<T, JsonArrayOf> || isInstanceOf<T, std::vector>) {
      const std::string item = typeOf<InnerType<T>>();
      return (item.contains('|') && !item.ends_with(']') ? "(" + item + ")" : item) + "[]";
    } else if constexpr (isInstanceOf<T, std::optional>) {
      return typeOf<InnerType<T>>() + " | null";
    } else if constexpr (isInstanceOf<T, std::variant>) {
      return unionOf(std::type_identity<T>());
    } else if constexpr (isInstanceOf<T, std::map>) {
      return "Record<string, " + typeOf<typename T::mapped_type>() + ">";
    } else if constexpr (std::same_as<T, Json>) {
      return "JsonValue";
    } else if constexpr (std::same_as<T, JsonView>) {
      return "unknown";
    } else if constexpr (std::same_as<T, bool>) {
      return "boolean";
    } else if constexpr (std::is_arithmetic_v<T>) {
      return "number";
    } else {
      static_assert(std::convertible_to<T, std::string_view>, "This type has no TypeScript form.");
      return "string";
    }
  }

  // Declares a union of a TypeList's records, which are told apart by a `type` member.
  template <class List>
  void declareTaggedUnion(std::string_view name) {
    std::string alternatives;
    List::forEach([&]<class T> {
      const std::string tag = "{ type: '" + std::string(T::type) + "' }";
      alternatives += "\n  | " + (fieldNames<T>.empty() ? tag : "(" + tag + " & " + typeOf<T>() + ")");
    });
    declare("export type " + std::string(name) + " =" + alternatives + ";");
  }

  void declare(std::string_view declaration) { text_.append("\n").append(declaration).append("\n"); }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  template <class... Alternatives>
  std::string unionOf(std::type_identity<std::variant<Alternatives...>> /*variant*/) {
    return join(std::array{typeOf<Alternatives>()...}, " | ");
  }

  template <Record T>
  std::string declareInterface() {
    std::string name(unqualifiedNameOf<T>());
    if (!declared_.insert(name).second) return name;
    std::string members;
    const T sample{};
    forEachField(sample, [&]<class Member>(std::string_view field, const Member& /*value*/) {
      members += docComment(comments_.onField(name, field), "  ") + "  " + std::string(field);
      if constexpr (isInstanceOf<Member, std::optional>) {
        members += "?: " + typeOf<InnerType<Member>>() + ";\n";
      } else {
        members += ": " + typeOf<Member>() + ";\n";
      }
    });
    declare(docComment(comments_.onRecord(name), "") + "export interface " + name + " {\n" + members + "}");
    return name;
  }

  static std::string docComment(const std::vector<std::string>& lines, const std::string& indent) {
    if (lines.empty()) return "";
    return indent + "/** " + join(lines, "\n" + indent + " * ") + " */\n";
  }

  const SourceComments& comments_;
  std::set<std::string> declared_;
  std::string text_;
};

}  // namespace mcpstack
