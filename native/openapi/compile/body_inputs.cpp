#include "native/base/headers.h"
#include "native/openapi/compile/body_shape.h"
#include "native/openapi/compile/inputs.h"
#include "native/openapi/compile/value_keywords.h"
#include "native/openapi/syntax.h"
#include "shared/core/codec.h"

namespace mcpstack::openapi {
namespace {

constexpr std::string_view formMedia = "application/x-www-form-urlencoded";
constexpr std::string_view multipartMedia = "multipart/form-data";

// One of the media types in which an operation accepts its body.
struct MediaOption {
  std::string_view contentType;
  JsonView schema;
  JsonView encoding;
};

// The request body as an OpenAPI 3 or a Swagger 2 spec declares it.
struct DeclaredBody {
  std::vector<MediaOption> mediaOptions;
  bool required = false;
  std::string description;
};

BodyFormat formatFor(std::string_view contentType, JsonView schema) {
  const std::string type = mediaType(contentType);
  if (type == formMedia) return BodyFormat::form;
  if (type.starts_with("multipart/")) return BodyFormat::multipart;
  if (isTextMedia(type)) return BodyFormat::text;
  if (isBinary(schema)) return BodyFormat::binary;
  const bool isUnspecific = isOneOf(type, {"", "*/*", "application/*"}) || !type.contains('/');
  return isJsonMedia(type) || isUnspecific ? BodyFormat::json : BodyFormat::binary;
}

// Chooses a type to send, since a range such as "image/*" cannot be a Content-Type.
std::string concreteType(std::string_view contentType, BodyFormat format) {
  const bool isUsable = contentType.contains('/') && !contentType.contains('*') && isHeaderValue(contentType);
  if (format == BodyFormat::multipart) return isUsable ? mediaType(contentType) : std::string(multipartMedia);
  if (isUsable) return std::string(trim(contentType));
  if (format == BodyFormat::json) return "application/json";
  return format == BodyFormat::text ? "text/plain" : "application/octet-stream";
}

// Picks the media type whose format comes first in BodyFormat, preferring application/json to other JSON
// types.
Result<std::pair<MediaOption, BodyFormat>> bestMediaOption(Document& document,
                                                           const std::vector<MediaOption>& mediaOptions) {
  std::optional<std::pair<MediaOption, BodyFormat>> best;
  for (const MediaOption& option : mediaOptions) {
    TRY(document.spend(1, option.contentType.size()));
    const BodyFormat format =
        formatFor(option.contentType, document.follow(option.schema).value_or(JsonView()));
    const bool isPlainJson =
        format == BodyFormat::json && mediaType(option.contentType) == "application/json";
    if (!best || format < best->second || isPlainJson) best = {option, format};
    if (isPlainJson) break;
  }
  return *best;
}

Result<Json> fieldSchema(ToolDraft& draft, const BodyField& field) {
  if (field.schemas.size() <= 1) {
    return draft.schemas.argument(field.schemas.empty() ? JsonView() : field.schemas[0]);
  }
  Json parts = Json::array();
  for (const JsonView schema : field.schemas) {
    parts.push(TRY(draft.schemas.argument(schema)));
  }
  return Json::object({{"allOf", std::move(parts)}});
}

Result<FileUse> filesIn(ToolDraft& draft, const Body& body, const BodyField& field) {
  if (body.format != BodyFormat::multipart || field.schemas.empty()) return FileUse{};
  return fileUseOf(draft.document, field.schemas.front());
}

// Records the fields of a form that are files, or have a style or media type of their own.
Result<> addFieldEncodings(ToolDraft& draft, Body& body, const BodyShape& shape, JsonView encodings) {
  std::unordered_map<std::string_view, JsonView> byName;
  TRY(draft.document.spend(encodings.size()));
  for (const auto member : encodings.members()) {
    byName.insert(member);
  }
  const bool isSwagger = draft.document.isSwagger();
  for (const BodyField& field : shape.fields) {
    const JsonView encoding =
        isSwagger && !field.schemas.empty() ? field.schemas.front() : byName[field.name];
    Parameter parameter = styledParameter(field.name, Location::body, encoding, isSwagger);
    const std::string_view type = trim(split(encoding["contentType"].string(), ',').front());
    const bool isStyled = isSwagger ? encoding["in"].exists() && declaresType(encoding, "array")
                                    : encoding["style"].exists() || encoding["explode"].exists();
    if (TRY(filesIn(draft, body, field)).any()) {
      parameter.style = Style::file;
    } else if (!isStyled && isJsonMedia(mediaType(type))) {
      parameter.style = Style::json;
    } else if (!isStyled && type.empty()) {
      continue;
    }
    if (!type.empty()) parameter.contentType = concreteType(type, BodyFormat::binary);
    body.encodings.push_back(std::move(parameter));
  }
  return {};
}

void addWholeBody(ToolDraft& draft, Body& body, Json schema, const std::string& description) {
  if (!description.empty()) schema.set("description", description);
  body.argument = draft.arguments.freeName("body", "content");
  draft.arguments.add(*body.argument, std::move(schema), body.required);
}

// Fields become arguments of their own, unless a parameter has the name of one: then all go under `body`.
Result<> addFields(ToolDraft& draft, Body& body, const BodyShape& shape, const std::string& description) {
  const bool nested = std::ranges::any_of(
      shape.fields, [&](const BodyField& field) { return draft.arguments.has(field.name); });
  Arguments inner;
  for (const BodyField& field : shape.fields) {
    const FileUse files = TRY(filesIn(draft, body, field));
    Json schema = files.any() ? fileSchema(files, descriptionOf(field.schemas.front()))
                              : TRY(fieldSchema(draft, field));
    const bool requiredWithBody = field.required && !nested && !body.required;
    if (requiredWithBody) {
      body.requiredFields.emplace_back(field.name);
      schema.set("description", trim("Required with any other body field. " + descriptionOf(schema)));
    }
    (nested ? inner : draft.arguments)
        .add(field.name, std::move(schema), field.required && !requiredWithBody);
  }
  if (nested) addWholeBody(draft, body, inner.takeSchema(), description);
  return {};
}

Result<> addStructuredBody(ToolDraft& draft, Body& body, const MediaOption& option,
                           const std::string& description) {
  const bool isForm = body.format != BodyFormat::json;
  const BodyShape shape = TRY(shapeOf(draft.document, draft.schemas, option.schema, isForm));
  if (isForm) TRY(addFieldEncodings(draft, body, shape, option.encoding));
  if (shape.isPlain) return addFields(draft, body, shape, description);

  Json schema = TRY(draft.schemas.argument(option.schema));
  if (isForm && !declaresType(schema, "object")) {
    // A form is made of fields, whatever the spec says.
    if (schema["type"].exists()) schema = Json::object();
    schema.add("type", "object");
  }
  addWholeBody(draft, body, std::move(schema), description);
  return {};
}

Result<> addDeclaredBody(ToolDraft& draft, const DeclaredBody& declared) {
  if (declared.mediaOptions.empty()) return {};
  const auto [option, format] = TRY(bestMediaOption(draft.document, declared.mediaOptions));
  Body& body =
      draft.binding.body.emplace(Body{format, concreteType(option.contentType, format), declared.required});

  const std::string sentAs = std::string(trim(declared.description + " Sent as " + body.contentType + "."));
  if (format == BodyFormat::binary) {
    addWholeBody(draft, body, fileSchema({.single = true}, sentAs), "");
  } else if (format == BodyFormat::text) {
    addWholeBody(draft, body, typeSchema("string"), sentAs);
  } else {
    return addStructuredBody(draft, body, option, declared.description);
  }
  return {};
}

// Swagger declares each field of a form as a parameter.
Result<> addFormParameters(ToolDraft& draft) {
  BodyShape shape;
  bool hasFile = false;
  for (const JsonView declared : draft.parameters) {
    if (!equalsIgnoringCase(declared["in"].string(), "formData") || !declared["name"].isString()) continue;
    shape.fields.push_back({declared["name"].string(), {declared}, isTrue(declared["required"])});
    hasFile = hasFile || TRY(fileUseOf(draft.document, declared)).any();
  }
  if (shape.fields.empty()) return {};

  const std::vector<std::string_view> consumed = swaggerMedia(draft, "consumes");
  const bool isMultipart = hasFile || (std::ranges::contains(consumed, multipartMedia) &&
                                       !std::ranges::contains(consumed, formMedia));
  Body& body = draft.binding.body.emplace(Body{isMultipart ? BodyFormat::multipart : BodyFormat::form,
                                               std::string(isMultipart ? multipartMedia : formMedia),
                                               std::ranges::any_of(shape.fields, &BodyField::required)});
  TRY(addFieldEncodings(draft, body, shape, {}));
  return addFields(draft, body, shape, "");
}

}  // namespace

Result<> addBody(ToolDraft& draft) {
  if (const JsonView written = draft.operation["requestBody"]; written.isObject()) {
    const JsonView requestBody = TRY(draft.document.follow(written));
    DeclaredBody declared{{}, isTrue(requestBody["required"]), descriptionOf(requestBody)};
    for (const auto [type, media] : requestBody["content"].members()) {
      declared.mediaOptions.push_back({type, media["schema"], media["encoding"]});
    }
    return addDeclaredBody(draft, declared);
  }
  for (const JsonView parameter : draft.parameters | std::views::reverse) {
    if (parameter["in"].string() != "body") continue;
    DeclaredBody declared{{}, isTrue(parameter["required"]), descriptionOf(parameter)};
    for (const std::string_view type : swaggerMedia(draft, "consumes")) {
      declared.mediaOptions.push_back({type, parameter["schema"]});
    }
    if (declared.mediaOptions.empty()) declared.mediaOptions.push_back({"", parameter["schema"]});
    return addDeclaredBody(draft, declared);
  }
  return addFormParameters(draft);
}

}  // namespace mcpstack::openapi
