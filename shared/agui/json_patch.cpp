#include "shared/agui/json_patch.h"

#include "shared/agui/sse.h"
#include "shared/core/text.h"

namespace mcpstack::agui {
namespace {

NAMED_ENUM(PatchOperation, add, remove, replace, move, copy, test)

// `operation` is add, remove or replace.
bool editArray(Json& array, std::string_view token, PatchOperation operation, JsonView value) {
  const auto size = static_cast<std::int64_t>(array.size());
  const std::int64_t target = token == "-" ? size : parseInteger(token).value_or(-1);
  if (target < 0 || target > size - (operation == PatchOperation::add ? 0 : 1)) return false;

  Json edited = Json::array();
  std::int64_t index = 0;
  for (const JsonView item : array.items()) {
    const bool isTarget = index++ == target;
    if (isTarget && operation != PatchOperation::remove) edited.push(value);
    if (!isTarget || operation == PatchOperation::add) edited.push(item);
  }
  if (target == size) edited.push(value);
  array = std::move(edited);
  return true;
}

bool edit(Json& document, std::string_view path, PatchOperation operation, JsonView value) {
  if (path.empty()) {
    document = value;
    return true;
  }
  const std::string_view step = path.substr(0, path.find('/', 1));
  const JsonView current = document.pointer(step);
  Json child;
  if (step.size() < path.size()) {
    if (!current.exists()) return false;
    child = current;
    if (!edit(child, path.substr(step.size()), operation, value)) return false;
    operation = PatchOperation::replace;
    value = child;
  }

  if (document.isArray()) return editArray(document, step.substr(1), operation, value);
  if (!document.isObject() || (operation != PatchOperation::add && !current.exists())) return false;
  const std::string key = replaceAll(replaceAll(step.substr(1), "~1", "/"), "~0", "~");
  if (operation == PatchOperation::remove) {
    document.take(key);
  } else {
    document.set(key, value);
  }
  return true;
}

bool applyOperation(Json& document, PatchOperation operation, JsonView fields) {
  const std::string_view path = fields["path"].string("absent");
  if (!path.empty() && !path.starts_with('/')) return false;
  if (operation == PatchOperation::remove) return edit(document, path, operation, {});

  const std::string_view from = fields["from"].string("absent");
  const bool hasSource = operation == PatchOperation::move || operation == PatchOperation::copy;
  const JsonView source = hasSource ? document.pointer(from) : fields["value"];
  if (!source.exists()) return false;
  if (operation == PatchOperation::test) return document.pointer(path) == source;

  const Json value = source;
  if (operation == PatchOperation::move) edit(document, from, PatchOperation::remove, {});
  if (!edit(document, path, hasSource ? PatchOperation::add : operation, value)) return false;
  // A few short operations can double the document's size or depth again and again.
  const std::string text = document.dump();
  return text.size() <= SseParser::maxEventBytes && Json::parse(text);
}

}  // namespace

std::optional<Json> applyPatch(Json document, JsonView patch) {
  for (const JsonView fields : patch.items()) {
    const auto operation = enumFrom<PatchOperation>(fields["op"].string());
    if (operation && !applyOperation(document, *operation, fields)) return std::nullopt;
  }
  return document;
}

}  // namespace mcpstack::agui
