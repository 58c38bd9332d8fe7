#include "shared/core/schema.h"

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "shared/core/text.h"

namespace mcpstack {
namespace {

bool hasType(JsonView value, std::string_view type) {
  if (type == "string") return value.isString();
  if (type == "integer") return value.isInteger();
  if (type == "number") return value.isNumber();
  if (type == "boolean") return value.isBool();
  if (type == "array") return value.isArray();
  if (type == "object") return value.isObject();
  return type != "null" || value.isNull();
}

std::string withArticle(std::string_view type) {
  if (type == "null") return "null";
  const bool startsWithVowel = type.find_first_of("aio") == 0;
  return std::string(startsWithVowel ? "an " : "a ").append(type);
}

constexpr std::size_t longestList = 400;

// Appends a name to a list for an error message. Returns false once the list is long enough.
bool extendList(std::string& list, std::string_view name) {
  list.append(list.empty() ? "" : ", ").append(name);
  return list.size() <= longestList;
}

using MembersByName = std::map<std::string_view, JsonView>;

std::unexpected<Error> wrong(const std::string& path, const std::string& problem) {
  return invalid((path.empty() ? "The arguments" : quote(path)) + " " + shorten(problem, 2 * longestList) +
                 ".");
}

std::unexpected<Error> tooComplex() {
  return invalid("The arguments are too complex to check.");
}

class Validator {
 public:
  explicit Validator(JsonView root) : root_(root) {}

  // Grants work in proportion to the value's size, and returns the path of a repeated key if it has one. A
  // repeated key could show one value to a reviewer and give another to the tool.
  std::optional<std::string> survey(JsonView value) {
    workLeft_ = std::min(workLeft_ + workPerValue + value.string().size(), mostWork);
    for (std::size_t index = 0; value.at(index).exists(); ++index) {
      if (const auto inside = survey(value.at(index))) return "[" + std::to_string(index) + "]" + *inside;
    }
    MembersByName seen;
    for (const auto [name, member] : value.members()) {
      const auto inside = std::exchange(seen[name], member).exists() ? "" : survey(member);
      if (inside) return std::string(".").append(name) + *inside;
    }
    return std::nullopt;
  }

  Result<> check(JsonView schema, JsonView value, const std::string& path, int depth) {
    if (depth > maxDepth) workLeft_ = 0;
    spend(workPerStep + 8 * schema.size() + (path.size() + value.string().size()) / 8);
    if (workLeft_ == 0) return tooComplex();
    if (schema.isBool() && !schema.boolean()) return wrong(path, "is not allowed");

    TRY(checkType(schema["type"], value, path));
    TRY(checkChoices(schema, value, path));
    TRY(checkBounds(schema, value, path));
    if (value.isObject()) TRY(checkMembers(schema, value, path, depth + 1));
    if (const JsonView itemSchema = schema["items"]; itemSchema.exists()) {
      for (std::size_t index = schema["prefixItems"].size(); value.at(index).exists(); ++index) {
        TRY(check(itemSchema, value.at(index), path + "[" + std::to_string(index) + "]", depth + 1));
      }
    }
    return checkComposition(schema, value, path, depth + 1);
  }

 private:
  // References can loop, and nested alternatives can multiply. A unit of work is about one comparison.
  static constexpr int maxDepth = 256;
  static constexpr std::size_t workPerStep = 50;
  static constexpr std::size_t workPerValue = 20'000;
  static constexpr std::size_t mostWork = 100'000'000;

  void spend(std::size_t work) { workLeft_ -= std::min(work, workLeft_); }

  Result<> checkType(JsonView type, JsonView value, const std::string& path) {
    spend(workPerStep * type.size());
    if (type.isString()) {
      if (hasType(value, type.string())) return {};
      return wrong(path, "must be " + withArticle(type.string()));
    }
    std::vector<std::string> allowed;
    for (const JsonView name : type.items()) {
      if (hasType(value, name.string())) return {};
      allowed.push_back(withArticle(name.string()));
    }
    if (allowed.empty()) return {};
    return wrong(path, "must be " + join(allowed, " or "));
  }

  // Comparing or writing out a value costs as much as its text is long.
  std::string textOf(JsonView value) {
    std::string text = value.dump();
    spend(text.size());
    return text;
  }

  Result<> checkChoices(JsonView schema, JsonView value, const std::string& path) {
    if (const JsonView only = schema["const"]; only.exists()) {
      const std::string text = textOf(only);
      if (only != value) return wrong(path, "must be " + text);
    }
    const auto choices = schema["enum"].items();
    spend(choices.size());
    if (!choices.empty() && value.size() > 0) textOf(schema["enum"]);
    if (choices.empty() || std::ranges::find(choices, value) != choices.end()) return {};
    std::string allowed;
    for (const JsonView choice : choices) {
      if (!extendList(allowed, textOf(choice))) break;
    }
    return wrong(path, "must be one of " + shorten(allowed, longestList));
  }

  static Result<> checkCount(std::size_t count, JsonView least, JsonView most, std::string_view unit,
                             const std::string& path) {
    if (least.isNumber() && static_cast<double>(count) < least.number()) {
      return wrong(path, "must have at least " + counted(least.integer(), unit));
    }
    if (most.isNumber() && static_cast<double>(count) > most.number()) {
      return wrong(path, "must have at most " + counted(most.integer(), unit));
    }
    return {};
  }

  static Result<> checkBounds(JsonView schema, JsonView value, const std::string& path) {
    if (value.isString()) {
      return checkCount(countCharacters(value.string()), schema["minLength"], schema["maxLength"],
                        "character", path);
    }
    if (value.isArray()) {
      return checkCount(value.size(), schema["minItems"], schema["maxItems"], "item", path);
    }
    if (!value.isNumber()) return {};

    if (const JsonView bound = schema["minimum"]; bound.isNumber() && value.compareNumber(bound) < 0) {
      return wrong(path, "must be at least " + bound.dump());
    }
    if (const JsonView bound = schema["maximum"]; bound.isNumber() && value.compareNumber(bound) > 0) {
      return wrong(path, "must be at most " + bound.dump());
    }
    if (const JsonView bound = schema["exclusiveMinimum"];
        bound.isNumber() && value.compareNumber(bound) <= 0) {
      return wrong(path, "must be more than " + bound.dump());
    }
    if (const JsonView bound = schema["exclusiveMaximum"];
        bound.isNumber() && value.compareNumber(bound) >= 0) {
      return wrong(path, "must be less than " + bound.dump());
    }
    return {};
  }

  static std::unexpected<Error> unknownMember(JsonView properties, const std::string& path) {
    std::string known;
    for (const auto [name, schema] : properties.members()) {
      if (!extendList(known, name.substr(0, longestList + 1))) break;
    }
    if (!known.empty()) known = " (known: " + shorten(known, longestList) + ")";
    return wrong(path, "is not a known argument" + known);
  }

  // Many lookups in a wide object would take quadratic time without the index.
  JsonView find(JsonView object, std::string_view name, MembersByName& index) {
    constexpr std::size_t widestUnindexed = 32;
    spend(widestUnindexed + name.size() / 8);
    if (object.size() <= widestUnindexed) return object[name];
    if (index.empty()) {
      spend(widestUnindexed * object.size());
      for (const auto [key, member] : object.members()) {
        index[key] = member;
      }
    }
    return index[name];
  }

  Result<> checkMembers(JsonView schema, JsonView value, const std::string& path, int depth) {
    const std::string prefix = path.empty() ? "" : path + ".";
    const JsonView properties = schema["properties"];
    const JsonView others =
        schema["patternProperties"].exists() ? JsonView() : schema["additionalProperties"];

    MembersByName declared;
    MembersByName given;
    for (const auto [name, member] : value.members()) {
      spend(workPerStep + (prefix.size() + name.size()) / 8);
      if (workLeft_ == 0) return tooComplex();
      const std::string memberPath = prefix + std::string(name);
      if (const JsonView own = find(properties, name, declared); own.exists()) {
        TRY(check(own, member, memberPath, depth));
      } else if (others.isBool() && !others.boolean()) {
        return unknownMember(properties, memberPath);
      } else if (others.isObject()) {
        TRY(check(others, member, memberPath, depth));
      }
    }
    for (const JsonView name : schema["required"].items()) {
      if (!find(value, name.string(), given).exists()) {
        return wrong(prefix + name.copyString(), "is required");
      }
    }
    return {};
  }

  Result<> checkAnyOf(JsonView branches, JsonView value, const std::string& path, int depth) {
    std::vector<std::string> problems;
    for (const JsonView branch : branches.items()) {
      Result<> outcome = check(branch, value, path, depth);
      if (outcome || workLeft_ == 0) return outcome;
      problems.push_back(std::move(outcome.error().message));
    }
    if (problems.empty()) return {};
    constexpr std::size_t longest = 600;
    return invalid(shorten(join(problems, " Or: "), longest));
  }

  // Each step of the pointer searches an object.
  JsonView resolve(std::string_view pointer) {
    JsonView target = root_;
    while (!pointer.empty()) {
      const std::string_view step = pointer.substr(0, pointer.find('/', 1));
      spend(target.size());
      target = target.pointer(step);
      pointer.remove_prefix(step.size());
    }
    return target;
  }

  Result<> checkComposition(JsonView schema, JsonView value, const std::string& path, int depth) {
    if (const std::string_view reference = schema["$ref"].string(); reference.starts_with('#')) {
      spend(reference.size());
      const std::size_t known = targets_.size();
      JsonView& target = targets_[reference];
      if (targets_.size() > known) target = resolve(percentDecode(reference.substr(1)));
      TRY(check(target, value, path, depth));
    }
    for (const JsonView part : schema["allOf"].items()) {
      TRY(check(part, value, path, depth));
    }
    TRY(checkAnyOf(schema["anyOf"], value, path, depth));
    return checkAnyOf(schema["oneOf"], value, path, depth);
  }

  JsonView root_;
  MembersByName targets_;
  std::size_t workLeft_ = 1'000'000;
};

}  // namespace

Result<> validate(JsonView schema, JsonView arguments) {
  Validator validator(schema);
  if (const auto path = validator.survey(arguments)) {
    return wrong(path->substr(path->starts_with('.') ? 1 : 0), "is given twice");
  }
  return validator.check(schema, arguments, "", 0);
}

}  // namespace mcpstack
