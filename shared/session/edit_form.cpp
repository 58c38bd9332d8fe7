#include "shared/session/edit_form.h"

#include "shared/core/schema.h"
#include "shared/core/text.h"
#include "shared/session/wording.h"

namespace mcpstack::session {
namespace {

constexpr std::size_t longestSingleLine = 80;

// Follows references within `root` until one leads to a part that says what the value is.
JsonView definitionOf(JsonView root, JsonView part) {
  constexpr int mostHops = 8;
  for (int hop = 0; hop < mostHops && part["$ref"].string().starts_with('#'); ++hop) {
    if (part["properties"].exists() || part["enum"].exists()) break;
    const JsonView target = root.pointer(percentDecode(part["$ref"].string().substr(1)));
    if (!target.exists()) break;
    part = target;
  }
  return part;
}

Json choicesOf(JsonView property) {
  if (property["type"].string() == "boolean") return Json::array({true, false});
  return property["enum"];
}

FieldKind kindOf(JsonView property, JsonView value) {
  const std::string_view type = property["type"].string();
  if (choicesOf(property).isArray()) return FieldKind::choice;
  if (type == "integer" || type == "number") return FieldKind::number;
  if (type == "array" && property["items"]["type"].string() == "string") return FieldKind::lines;
  if (type != "string") return FieldKind::json;
  const bool isLong = value.string().size() > longestSingleLine || value.string().contains('\n');
  return isLong ? FieldKind::multiline : FieldKind::text;
}

std::string fieldText(FieldKind kind, JsonView value) {
  if (!value.exists()) return "";
  if (kind == FieldKind::json) return value.dump();
  if (kind != FieldKind::lines) return displayText(value);
  std::vector<std::string> lines;
  for (const JsonView item : value.items()) {
    lines.push_back(displayText(item));
  }
  return join(lines, "\n");
}

std::string fieldLabel(std::string_view name, JsonView property) {
  return std::string(property["title"].string(labelFor(name)));
}

bool isRequired(JsonView schema, std::string_view name) {
  return std::ranges::any_of(schema["required"].items(),
                             [&](JsonView each) { return each.string() == name; });
}

// Text that is not what the schema wants stays text, so that the schema check can name the field.
Json valueFromText(FieldKind kind, JsonView property, std::string_view text) {
  if (kind == FieldKind::text || kind == FieldKind::multiline) return text;
  if (kind == FieldKind::choice) {
    const Json choices = choicesOf(property);
    for (const JsonView choice : choices.items()) {
      if (displayText(choice) == text) return choice;
    }
    return text;
  }
  if (kind != FieldKind::lines) return Json::parse(text).value_or(Json(text));
  Json list = Json::array();
  for (const std::string_view line : split(text, '\n')) {
    if (!trim(line).empty()) list.push(trim(line));
  }
  return list;
}

}  // namespace

JsonArrayOf<Field> describeFields(JsonView schema, JsonView arguments) {
  JsonArrayOf<Field> fields;
  const JsonView form = definitionOf(schema, schema);
  for (const auto [name, property] : form["properties"].members()) {
    const JsonView definition = definitionOf(schema, property);
    const FieldKind kind = kindOf(definition, arguments[name]);
    const bool required = isRequired(form, name);
    const std::string label = fieldLabel(name, property);
    const std::string value = fieldText(kind, arguments[name]);
    Field field{.name = name,
                .label = label,
                .kind = kind,
                .value = value,
                .required = required,
                .locked = required && name.ends_with("Id")};
    if (property["description"].isString()) field.description = property["description"].string();
    if (kind == FieldKind::choice) field.choices.emplace(choicesOf(definition));
    fields.push(field);
  }
  return fields;
}

Result<Json> applyFields(JsonView schema, JsonView arguments, JsonView typed) {
  Json edited = arguments.isObject() ? Json(arguments) : Json::object();
  const JsonView form = definitionOf(schema, schema);
  for (const auto [name, property] : form["properties"].members()) {
    if (!typed[name].isString()) continue;
    const JsonView definition = definitionOf(schema, property);
    const FieldKind kind = kindOf(definition, arguments[name]);
    const std::string_view text = typed[name].string();
    const bool isText = kind == FieldKind::text || kind == FieldKind::multiline;
    if (trim(text).empty() && !(isText && validate(definition, Json(text)))) {
      edited.take(name);
    } else {
      edited.set(name, valueFromText(kind, definition, text));
    }
  }
  const Result<> checked = validate(schema, edited);
  if (checked) return edited;

  // The person knows a field by its label.
  std::string problem = checked.error().message;
  for (const auto [name, property] : form["properties"].members()) {
    const std::string quoted = quote(name);
    if (problem.starts_with(quoted)) problem.replace(0, quoted.size(), fieldLabel(name, property));
  }
  return invalid(problem);
}

}  // namespace mcpstack::session
