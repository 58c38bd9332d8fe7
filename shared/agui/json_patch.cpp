#include "shared/agui/json_patch.h"

#include "shared/agui/sse.h"

namespace mcpstack::agui {
namespace {

NAMED_ENUM(PatchOperation, add, remove, replace, move, copy, test)

// A few short operations can double the document's size or depth again and again, so each value is charged to
// `room`, and must fit at its new depth.
bool applyOperation(Json& document, PatchOperation operation, JsonView fields, std::size_t& room) {
  const std::string_view path = fields["path"].string("absent");
  if (operation == PatchOperation::remove) return document.edit(path, Json::Edit::remove);

  const std::string_view from = fields["from"].string("absent");
  const bool hasSource = operation == PatchOperation::move || operation == PatchOperation::copy;
  const JsonView source = hasSource ? document.pointer(from) : fields["value"];
  if (!source.exists()) return false;
  if (operation == PatchOperation::test) return document.pointer(path) == source;

  const std::string text = source.dump();
  if (text.size() > room) return false;
  room -= text.size();
  const auto depthLeft = static_cast<int>(Json::defaultMaxDepth - std::ranges::count(path, '/'));
  Result<Json> value = Json::parse(text, depthLeft);
  if (!value) return false;
  if (operation == PatchOperation::move) {
    if (path.starts_with(std::string(from) + '/')) return false;
    document.edit(from, Json::Edit::remove);
  }
  const Json::Edit kind = operation == PatchOperation::replace ? Json::Edit::replace : Json::Edit::add;
  return document.edit(path, kind, std::move(*value));
}

}  // namespace

std::optional<Json> applyPatch(Json document, JsonView patch) {
  std::size_t room = SseParser::maxEventBytes;
  for (const JsonView fields : patch.items()) {
    const auto operation = enumFrom<PatchOperation>(fields["op"].string());
    if (operation && !applyOperation(document, *operation, fields, room)) return std::nullopt;
  }
  if (document.dump().size() > SseParser::maxEventBytes) return std::nullopt;
  return document;
}

}  // namespace mcpstack::agui
