#include "native/openapi/call/request_body.h"

#include <format>

#include "native/base/crypto.h"
#include "native/base/headers.h"
#include "native/openapi/call/styles.h"
#include "native/openapi/syntax.h"

namespace mcpstack::openapi {
namespace {

struct Content {
  std::string bytes;
  std::string type;
};

// Reads an argument of the form that fileSchema() describes.
Result<Content> fileContent(std::string_view argument, JsonView file, std::string_view defaultType) {
  Content content{.type = std::string(file["contentType"].string(defaultType))};
  if (!isHeaderValue(content.type)) {
    return invalid("The contentType of " + quote(argument) + " has a line break or control character.");
  }
  const JsonView encoded = file.isString() ? file : file["base64"];
  if (encoded.isString() == file["text"].isString()) {
    return invalid(quote(argument) + R"( needs either "base64" or "text".)");
  }
  if (!encoded.isString()) {
    content.bytes = file["text"].string();
    return content;
  }
  auto bytes = decodeBase64(encoded.string());
  if (!bytes) return invalid(quote(argument) + R"( is not valid base64. To send text, use {"text": "…"}.)");
  content.bytes = *std::move(bytes);
  return content;
}

// A field that the binding does not list repeats for each item of an array, and is JSON if it is an object.
Parameter encodingOf(const Body& body, std::string_view name, JsonView value) {
  const auto listed = std::ranges::find(body.encodings, name, &Parameter::name);
  if (listed != body.encodings.end()) return *listed;
  return {std::string(name), Location::body, value.isObject() ? Style::json : Style::form, true};
}

std::string urlEncodedForm(const Body& body, JsonView fields) {
  std::string form;
  for (const auto [name, value] : fields.members()) {
    if (!value.isNull()) appendToQuery(form, encodingOf(body, name, value), value);
  }
  return form;
}

class Multipart {
 public:
  Result<> addField(const Parameter& field, JsonView value) {
    if (field.style == Style::file) return addFiles(field, value);
    const bool isJson = field.style == Style::json || (field.explode && value.at(0).isObject());
    const std::string type = field.contentType.value_or(isJson ? "application/json" : "");
    for (const auto& [name, text] : styledPairs(field, value, unescaped)) {
      addPart("name=" + quoted(name), {text, type});
    }
    return {};
  }

  Content finish(std::string_view type) {
    bytes_ += std::format("--{}--\r\n", boundary_);
    return {std::move(bytes_), std::format("{}; boundary={}", type, boundary_)};
  }

 private:
  // Escapes a name as browsers do, so that it cannot end its header.
  static std::string quoted(std::string_view name) {
    std::string text = "\"";
    for (const char character : name) {
      const std::string_view one(&character, 1);
      const bool isSafe = isHeaderValue(one) && character != '"' && character != '\\';
      text += isSafe ? std::string(one) : percentEncode(one);
    }
    return text + "\"";
  }

  Result<> addFiles(const Parameter& field, JsonView value) {
    for (const JsonView file : value.items()) {
      TRY(addFiles(field, file));
    }
    if (value.isArray()) return {};
    const Content content =
        TRY(fileContent(field.name, value, field.contentType.value_or("application/octet-stream")));
    addPart(
        std::format("name={}; filename={}", quoted(field.name), quoted(value["filename"].string(field.name))),
        content);
    return {};
  }

  void addPart(std::string_view disposition, const Content& content) {
    bytes_ += std::format("--{}\r\nContent-Disposition: form-data; {}\r\n", boundary_, disposition);
    if (!content.type.empty()) bytes_ += std::format("Content-Type: {}\r\n", content.type);
    bytes_.append("\r\n").append(content.bytes).append("\r\n");
  }

  // The boundary is random, so that no content can contain it.
  std::string boundary_ = newToken("part");
  std::string bytes_;
};

Result<Content> multipartForm(const Body& body, JsonView fields) {
  Multipart form;
  for (const auto [name, value] : fields.members()) {
    if (!value.isNull()) TRY(form.addField(encodingOf(body, name, value), value));
  }
  return form.finish(body.contentType);
}

Result<Content> encodeBody(const Body& body, JsonView value) {
  if (body.format == BodyFormat::form) return Content{urlEncodedForm(body, value), body.contentType};
  if (body.format == BodyFormat::multipart) return multipartForm(body, value);
  if (body.format == BodyFormat::binary) {
    return fileContent(body.argument.value_or(""), value, body.contentType);
  }
  return Content{body.format == BodyFormat::text ? value.copyString() : value.dump(), body.contentType};
}

Json fieldsAmong(JsonView arguments, const std::vector<Parameter>& parameters) {
  Json fields = Json::object();
  for (const auto [name, value] : arguments.members()) {
    if (!std::ranges::contains(parameters, name, &Parameter::argument)) fields.add(name, value);
  }
  return fields;
}

}  // namespace

Result<> writeBody(net::Request& request, const Binding& binding, JsonView arguments) {
  if (!binding.body) return {};
  const Body& body = *binding.body;
  const Json fields = body.argument ? Json() : fieldsAmong(arguments, binding.parameters);
  const JsonView value = body.argument ? arguments[*body.argument] : JsonView(fields);
  if (body.argument ? !value.exists() : fields.size() == 0 && !body.required) return {};

  for (const std::string& name : body.requiredFields) {
    if (!value[name].exists()) {
      return invalid(quote(name) + " is required when any other body field is given.");
    }
  }
  Content content = TRY(encodeBody(body, value));
  request.body = std::move(content.bytes);
  request.headers.emplace_back("Content-Type", std::move(content.type));
  return {};
}

}  // namespace mcpstack::openapi
