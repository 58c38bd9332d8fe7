#include "native/openapi/compile/tool_names.h"

#include <unordered_map>

#include "native/base/crypto.h"
#include "native/openapi/syntax.h"
#include "shared/core/text.h"

namespace mcpstack::openapi {
namespace {

constexpr std::size_t longestName = 64;

// Replaces each run of characters that a tool name cannot have with one underscore.
std::string sanitized(std::string_view text) {
  std::string name;
  bool skipped = false;
  for (const char character : text) {
    if (!isAlphanumeric(character) && character != '_' && character != '-') {
      skipped = true;
      continue;
    }
    if (skipped && !name.empty()) name += '_';
    name += character;
    skipped = false;
  }
  return name;
}

std::string withFingerprint(std::string_view name, std::string_view identity) {
  constexpr std::size_t digits = 8;
  return std::string(name.substr(0, longestName - digits - 1)) + "_" + digest(identity).substr(0, digits);
}

// Makes a name such as "getPetsByPetId" for GET /pets/{petId}.
std::string nameFromRoute(const OperationIdentity& operation) {
  std::string name = lowercase(operation.method);
  bool startsWord = true;
  for (const char character : operation.path) {
    if (character == '{') name += "By";
    if (isAlphanumeric(character)) {
      const bool raise = startsWord && character >= 'a';
      name += raise ? static_cast<char>(character - 'a' + 'A') : character;
    }
    startsWord = !isAlphanumeric(character);
  }
  return name;
}

std::string preferredName(const OperationIdentity& operation) {
  std::string name = sanitized(operation.id);
  if (name.empty()) name = nameFromRoute(operation);
  return name.size() > longestName ? withFingerprint(name, name) : name;
}

}  // namespace

std::vector<std::string> toolNames(const std::vector<OperationIdentity>& operations) {
  struct Claims {
    int all = 0;
    // This counts only the operations whose operationId is exactly this name.
    int exact = 0;
  };
  std::vector<std::string> names;
  std::unordered_map<std::string, Claims> claims;
  for (const OperationIdentity& operation : operations) {
    const std::string& name = names.emplace_back(preferredName(operation));
    ++claims[name].all;
    if (name == operation.id) ++claims[name].exact;
  }

  std::unordered_map<std::string, int> repeats;
  for (auto [name, operation] : std::views::zip(names, operations)) {
    const Claims claim = claims[name];
    if (claim.all == 1 || (claim.exact == 1 && name == operation.id)) continue;
    const std::string route = operation.method + " " + operation.path;
    const std::string stem = name;
    // The count matters only in a spec that repeats a route.
    do {
      const int repeat = repeats[stem + " " + route]++;
      name = withFingerprint(stem, repeat == 0 ? route : route + " " + std::to_string(repeat));
    } while (!claims.try_emplace(name).second);
  }
  return names;
}

std::string definitionName(std::string_view pointer) {
  const std::size_t slash = pointer.rfind('/');
  const std::string_view last = pointer.substr(slash + 1);
  const std::string name = sanitized(last);
  const bool isPlain = name == last && name.size() <= longestName &&
                       isOneOf(pointer.substr(0, slash), {"/components/schemas", "/definitions"});
  return isPlain && !name.empty() ? name : withFingerprint(name, pointer);
}

}  // namespace mcpstack::openapi
