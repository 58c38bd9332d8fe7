#include "native/gateway/arguments/quoted_numbers.h"

#include <vector>

#include "shared/core/text.h"

namespace mcpstack::gateway {
namespace {

// All the schemas that may describe one value.
class Candidates {
 public:
  explicit Candidates(JsonView root) : root_(root) {}

  void add(JsonView schema) {
    // References can loop, so the number of parts is bounded.
    constexpr std::size_t most = 64;
    if (!schema.isObject() || parts_.size() == most) return;
    parts_.push_back(schema);
    if (const std::string_view reference = schema["$ref"].string(); reference.starts_with('#')) {
      add(root_.pointer(percentDecode(reference.substr(1))));
    }
    for (const std::string_view keyword : {"allOf", "anyOf", "oneOf"}) {
      for (const JsonView branch : schema[keyword].items()) {
        add(branch);
      }
    }
  }

  [[nodiscard]] Candidates ofMember(std::string_view name) const {
    Candidates inner(root_);
    for (const JsonView part : parts_) {
      const JsonView own = part["properties"][name];
      inner.add(own.exists() ? own : part["additionalProperties"]);
    }
    return inner;
  }

  [[nodiscard]] Candidates ofItem(std::size_t index) const {
    Candidates inner(root_);
    for (const JsonView part : parts_) {
      const JsonView own = part["prefixItems"].at(index);
      inner.add(own.exists() ? own : part["items"]);
    }
    return inner;
  }

  // Whether any of the schemas gives the keyword that value, alone or in a list.
  [[nodiscard]] bool anyHas(std::string_view keyword, std::string_view value) const {
    return std::ranges::any_of(parts_, [&](JsonView part) {
      const auto isValue = [&](JsonView given) { return given.string() == value; };
      return isValue(part[keyword]) || std::ranges::any_of(part[keyword].items(), isValue);
    });
  }

 private:
  JsonView root_;
  std::vector<JsonView> parts_;
};

// Returns the number that a string holds, or null for any other value.
Json numberIn(JsonView value) {
  constexpr std::size_t longest = 400;
  const std::string_view text = value.string();
  if (text.empty() || text.size() > longest || !isDigit(text.back())) return {};
  return text.front() == '-' || isDigit(text.front()) ? Json::literal(text) : Json();
}

bool hasQuotedNumber(JsonView value) {
  return numberIn(value).isNumber() || std::ranges::any_of(value.items(), hasQuotedNumber) ||
         std::ranges::any_of(value.members() | std::views::values, hasQuotedNumber);
}

Json unquoted(const Candidates& schemas, JsonView value) {
  if (Json number = numberIn(value); number.isNumber()) {
    constexpr std::size_t longestSafe = 15;
    const bool isLong = value.string().size() > longestSafe || schemas.anyHas("format", "int64") ||
                        schemas.anyHas("format", "uint64");
    const bool wantsNumber = schemas.anyHas("type", "integer") || schemas.anyHas("type", "number");
    return isLong && wantsNumber && !schemas.anyHas("type", "string") ? number : Json(value);
  }

  if (!hasQuotedNumber(value)) return value;
  Json copy;
  for (const JsonView item : value.items()) {
    copy.push(unquoted(schemas.ofItem(copy.size()), item));
  }
  for (const auto [name, member] : value.members()) {
    copy.add(name, unquoted(schemas.ofMember(name), member));
  }
  return copy;
}

}  // namespace

Json withNumbersUnquoted(JsonView schema, JsonView arguments) {
  Candidates schemas(schema);
  schemas.add(schema);
  return unquoted(schemas, arguments);
}

}  // namespace mcpstack::gateway
