#include "native/openapi/read/document.h"

#include <format>
#include <unordered_set>

#include "shared/core/text.h"

namespace mcpstack::openapi {

JsonView Document::find(const std::string& pointer) {
  JsonView current = root_;
  std::string walked;
  for (const std::string_view token : split(pointer, '/') | std::views::drop(1)) {
    if (current.isObject()) {
      const auto [index, isNew] = indexes_.try_emplace(walked);
      if (isNew) {
        for (const auto member : current.members()) {
          index->second.insert(member);
        }
      }
      const auto member = index->second.find(replaceAll(replaceAll(token, "~1", "/"), "~0", "~"));
      current = member == index->second.end() ? JsonView() : member->second;
    } else {
      current = current.pointer("/" + std::string(token));
    }
    walked.append("/").append(token);
  }
  return current;
}

Result<const Document::Target*> Document::resolve(std::string_view reference) {
  if (const auto known = targets_.find(reference); known != targets_.end()) return &known->second;

  const bool isLocal = reference.starts_with('#');
  std::string pointer = percentDecode(reference.substr(isLocal ? 1 : 0));
  // Older tools write "Pet" for "#/definitions/Pet", and people forget the first slash.
  if (!isLocal) pointer.insert(0, isSwagger_ ? "/definitions/" : "/components/schemas/");
  if (!pointer.starts_with('/')) pointer.insert(0, "/");

  const JsonView value = find(pointer);
  if (value.exists()) return &(targets_[reference] = {std::move(pointer), value});
  return invalid(
      "The reference " + quote(reference) +
      (isLocal ? " leads to nothing in the spec." : " is to another file. Bundle the spec into one."));
}

Result<JsonView> Document::follow(JsonView node) {
  constexpr int longestChain = 64;
  for (int step = 0; step < longestChain; ++step) {
    TRY(spendOn(node));
    const JsonView reference = node["$ref"];
    if (!reference.isString()) return node;
    node = TRY(resolve(reference.string()))->value;
  }
  return invalid(std::format("The reference {} leads to itself, or through more than {} others.",
                             quote(node["$ref"].string()), longestChain));
}

Result<std::vector<JsonView>> Document::partsOf(JsonView schema, bool alternatives) {
  std::vector<JsonView> parts;
  std::vector<JsonView> pending = {schema};
  std::unordered_set<std::string_view> seen;
  while (!pending.empty()) {
    const JsonView part = pending.back();
    pending.pop_back();
    parts.push_back(part);
    TRY(spendOn(part));

    for (const std::string_view keyword : {"anyOf", "oneOf", "allOf"}) {
      if (!alternatives && keyword != "allOf") continue;
      std::ranges::copy(part[keyword].items() | std::views::reverse, std::back_inserter(pending));
    }
    if (const JsonView reference = part["$ref"]; reference.isString()) {
      const Target* target = TRY(resolve(reference.string()));
      if (seen.insert(target->pointer).second) pending.push_back(target->value);
    }
  }
  return parts;
}

Result<> Document::spendOn(JsonView node) {
  // Reading text is much cheaper than keeping it.
  constexpr std::size_t discount = 16;
  std::size_t values = 1;
  std::size_t bytes = 0;
  for (const auto [key, member] : node.members()) {
    values += 1 + (member.isArray() ? member.size() : 0);
    bytes += member.string().size();
    for (const JsonView item : member.items()) {
      bytes += item.string().size();
    }
  }
  return spend(values, bytes / discount);
}

Result<> Document::spend(std::size_t values, std::size_t bytes) {
  constexpr std::size_t maxMegabytes = 256;
  constexpr std::size_t bytesPerValue = 24;
  spent_ += values * bytesPerValue + bytes;
  if (spent_ <= maxMegabytes << 20) return {};
  return fail(Code::too_large, std::format("The spec's references expand to more than {} MB.", maxMegabytes));
}

}  // namespace mcpstack::openapi
