#include "shared/core/schema.h"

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

std::string listed(const std::vector<std::string>& names) {
  constexpr std::size_t longest = 400;
  return shorten(join(names, ", "), longest);
}

class Validator {
 public:
  explicit Validator(JsonView root) : root_(root) {}

  Result<> check(JsonView schema, JsonView value, const std::string& path, int depth) {
    // References can loop, and nested alternatives can multiply.
    if (depth > maxDepth || --stepsLeft_ < 0) return invalid("The arguments are too complex to check.");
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
  static constexpr int maxDepth = 256;

  static std::unexpected<Error> wrong(const std::string& path, const std::string& problem) {
    return invalid((path.empty() ? "The arguments" : quote(path)) + " " + problem + ".");
  }

  static Result<> checkType(JsonView type, JsonView value, const std::string& path) {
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

  static Result<> checkChoices(JsonView schema, JsonView value, const std::string& path) {
    if (const JsonView only = schema["const"]; only.exists() && only != value) {
      return wrong(path, "must be " + only.dump());
    }
    const auto choices = schema["enum"].items();
    if (choices.empty() || std::ranges::find(choices, value) != choices.end()) return {};
    std::vector<std::string> allowed;
    for (const JsonView choice : choices) {
      allowed.push_back(choice.dump());
    }
    return wrong(path, "must be one of " + listed(allowed));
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

    const double number = value.number();
    if (const JsonView bound = schema["minimum"]; bound.isNumber() && number < bound.number()) {
      return wrong(path, "must be at least " + bound.dump());
    }
    if (const JsonView bound = schema["maximum"]; bound.isNumber() && number > bound.number()) {
      return wrong(path, "must be at most " + bound.dump());
    }
    if (const JsonView bound = schema["exclusiveMinimum"]; bound.isNumber() && number <= bound.number()) {
      return wrong(path, "must be more than " + bound.dump());
    }
    if (const JsonView bound = schema["exclusiveMaximum"]; bound.isNumber() && number >= bound.number()) {
      return wrong(path, "must be less than " + bound.dump());
    }
    return {};
  }

  static std::unexpected<Error> unknownMember(JsonView properties, const std::string& path) {
    std::vector<std::string> known;
    for (const auto [name, schema] : properties.members()) {
      known.emplace_back(name);
    }
    return wrong(path, "is not a known argument" + (known.empty() ? "" : " (known: " + listed(known) + ")"));
  }

  Result<> checkMembers(JsonView schema, JsonView value, const std::string& path, int depth) {
    const std::string prefix = path.empty() ? "" : path + ".";
    const JsonView properties = schema["properties"];
    const JsonView others =
        schema["patternProperties"].exists() ? JsonView() : schema["additionalProperties"];

    for (const auto [name, member] : value.members()) {
      const std::string memberPath = prefix + std::string(name);
      if (const JsonView own = properties[name]; own.exists()) {
        // A repeated key could show one value to a reviewer and give another to the tool.
        if (value[name] != member) return wrong(memberPath, "is given twice");
        TRY(check(own, member, memberPath, depth));
      } else if (others.isBool() && !others.boolean()) {
        return unknownMember(properties, memberPath);
      } else if (others.isObject()) {
        TRY(check(others, member, memberPath, depth));
      }
    }
    for (const JsonView name : schema["required"].items()) {
      if (!value[name.string()].exists()) return wrong(prefix + name.copyString(), "is required");
    }
    return {};
  }

  Result<> checkAnyOf(JsonView branches, JsonView value, const std::string& path, int depth) {
    std::vector<std::string> problems;
    for (const JsonView branch : branches.items()) {
      Result<> outcome = check(branch, value, path, depth);
      if (outcome || stepsLeft_ < 0) return outcome;
      problems.push_back(std::move(outcome.error().message));
    }
    if (problems.empty()) return {};
    constexpr std::size_t longest = 600;
    return invalid(shorten(join(problems, " Or: "), longest));
  }

  Result<> checkComposition(JsonView schema, JsonView value, const std::string& path, int depth) {
    if (const std::string_view reference = schema["$ref"].string(); reference.starts_with('#')) {
      TRY(check(root_.pointer(percentDecode(reference.substr(1))), value, path, depth));
    }
    for (const JsonView part : schema["allOf"].items()) {
      TRY(check(part, value, path, depth));
    }
    TRY(checkAnyOf(schema["anyOf"], value, path, depth));
    return checkAnyOf(schema["oneOf"], value, path, depth);
  }

  JsonView root_;
  int stepsLeft_ = 1'000'000;
};

}  // namespace

Result<> validate(JsonView schema, JsonView arguments) {
  return Validator(schema).check(schema, arguments, "", 0);
}

}  // namespace mcpstack
