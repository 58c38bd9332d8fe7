#include <cmath>

#include "native/planner/operator/addresses.h"
#include "native/planner/operator/plans/plans.h"
#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

struct Addresses {
  std::optional<std::string> source;
  std::optional<std::string> base;
};

// With two URLs, the base URL is the one that follows words such as "base URL", or else the one that is not a
// spec.
Addresses addressesIn(const Tokens& tokens, bool hasDocument) {
  Addresses found;
  bool afterBase = hasDocument;
  for (const Token& token : tokens) {
    if (token.is(Sense::baseUrl)) afterBase = true;
    if (token.shape != Shape::url) continue;
    const bool isBase = (afterBase || found.source) && !looksLikeSpec(token.text);
    if (!isBase && found.source && !looksLikeSpec(*found.source)) found.base = found.source;
    (isBase ? found.base : found.source) = token.text;
    afterBase = hasDocument;
  }
  return found;
}

// A number alone is in seconds, unless that would be absurdly long.
std::int64_t millisecondsAt(const Request& request, const Token& number) {
  const std::string& unit = request.beside(number, 1).word;
  const bool isMilliseconds =
      unit == "ms" || unit.starts_with("milli") || (!unit.starts_with('s') && number.number() >= 1000);
  const double factor = isMilliseconds ? 1 : unit == "m" || unit.starts_with("min") ? 60'000 : 1000;
  return std::llround(std::min(number.number() * factor, 1e15));
}

std::string_view addressField(const Task& task, JsonView server, std::string_view url) {
  if (server["kind"].string() == "connected") return "mcpUrl";
  const bool isSpec = task.has(Sense::spec | Sense::refresh | Sense::redeploy) || looksLikeSpec(url);
  return isSpec ? "openApiUrl" : "baseUrl";
}

// Quoted text is the value, unless it stands where the name of the target does.
std::optional<std::string> quotedValue(const Tokens& tokens) {
  for (std::size_t at = tokens.size(); at-- > 0;) {
    if (tokens[at].shape != Shape::quoted || tokens[at].taken) continue;
    if (!tokenBefore(tokens, at).is(Sense::preposition | Sense::rename)) return tokens[at].text;
  }
  return std::nullopt;
}

}  // namespace

Step<> addTextChanges(Task& task, const Text& target, Json& changes) {
  struct Field {
    std::string_view key;
    Senses words;
    Sense sense;
    Slot slot;
  };
  constexpr Field fields[] = {{"name", Sense::name | Sense::rename, Sense::name, Slot::name},
                              {"description", Sense::description, Sense::description, Slot::description},
                              {"prompt", Sense::prompt, Sense::prompt, Slot::prompt},
                              {"model", Sense::model, Sense::model, Slot::model}};
  for (const Field& field : fields) {
    if (!task.has(field.words)) continue;
    std::optional<std::string> value = task.request.value(field.sense);
    if (!value && !task.has(Sense::givesValue)) value = quotedValue(task.request.tokens);
    if (!value && field.sense != Sense::name && task.has(Sense::clear | Sense::remove | Sense::destroy)) {
      value = "";
    }
    if (!value) return task.ask(field.slot, fill(" for {}?", {target}));
    changes.add(field.key, *value);
  }
  return {};
}

Step<std::string> newName(Task& task, const Kind& kind) {
  if (auto name = task.request.value(Sense::name)) return *std::move(name);
  if (const Token* quoted = task.request.first(Shape::quoted)) return quoted->text;

  // "An agent for late orders" is named after what it is for.
  const Tokens& tokens = task.request.tokens;
  const auto purpose = std::ranges::find_if(tokens, [&](const Token& token) {
    const bool followsKind = task.request.beside(token, -1).is(Sense::agent);
    return token.word == "for" || token.is(Sense::purpose) || (token.word == "to" && followsKind);
  });
  std::vector<std::string> words;
  for (const Token& token : std::ranges::subrange(purpose, tokens.end()) | std::views::drop(1)) {
    if (words.empty() && token.is(Sense::definite | Sense::purpose)) continue;
    const bool ends = token.shape != Shape::word || token.word == "me" || token.word == "us" ||
                      token.is(Sense::preposition | Sense::here | Sense::pronoun | Sense::relative |
                               Sense::courtesy | Sense::joiner | kindWords);
    if (ends) break;
    words.push_back(token.text);
  }
  constexpr std::size_t longestPurpose = 4;
  if (!words.empty() && words.size() <= longestPurpose) return titleCase(join(words, " "));
  return task.ask(Slot::name, fill(" for the new {}?", {kind.noun}));
}

Step<> createServer(Task& task) {
  const Token* document = task.request.first(Shape::document);
  const Addresses addresses = addressesIn(task.request.tokens, document != nullptr);
  const bool connects =
      task.has(Sense::attach | Sense::connected) && !task.has(Sense::spec | Sense::generated);
  if (document == nullptr && !addresses.source) {
    return task.ask(Slot::url, connects ? fill(" of the MCP server? It starts with `https://`.")
                                        : fill(" of its OpenAPI spec? It starts with `https://`. To upload a "
                                               "file, use [Generate a server](/mcp-servers/new/generate)."));
  }

  std::optional<std::string> name = task.request.value(Sense::name);
  if (const Token* quoted = task.request.first(Shape::quoted); !name && quoted != nullptr) {
    name = quoted->text;
  }
  if (!name) name = document == nullptr ? nameFromUrl(*addresses.source) : TRY(newName(task, serverKind));

  Json arguments = Json::object({{"name", *name}});
  if (document != nullptr) {
    arguments.add("openApiSpec", document->text);
  } else {
    const std::string& url = *addresses.source;
    const bool isMcp =
        !looksLikeSpec(url) && (connects || (looksLikeMcp(url) && !task.has(Sense::spec | Sense::generated)));
    arguments.add(isMcp ? "mcpUrl" : "openApiUrl", url);
  }
  if (addresses.base) arguments.add("baseUrl", *addresses.base);
  if (const auto description = task.request.value(Sense::description)) {
    arguments.add("description", *description);
  }
  task.turn.act("CreateMcpServer", arguments);
  return {};
}

Step<> updateServer(Task& task) {
  const JsonView server = TRY(task.one(serverKind));
  const Text name = linkTo(serverKind, server);
  Json changes = idArgument(serverKind, server);
  TRY(addTextChanges(task, name, changes));

  if (task.has(Sense::timeout)) {
    const Token* number = task.request.first(Shape::number);
    const bool isRelative = number != nullptr && task.request.beside(*number, -1).word == "by";
    if (number == nullptr || isRelative) {
      return task.ask(Slot::amount, fill(" for the timeout of {}, in seconds?", {name}));
    }
    changes.add("timeoutMs", millisecondsAt(task.request, *number));
  }

  if (const Token* url = task.request.first(Shape::url)) {
    changes.add(addressField(task, server, url->text), url->text);
  } else if (task.has(Sense::baseUrl) && task.has(Sense::clear | Sense::remove)) {
    changes.add("baseUrl", "");
  } else if (task.has(Sense::url | Sense::baseUrl | Sense::spec)) {
    return task.ask(Slot::url, fill(" that {} should use?", {name}));
  }

  if (changes.size() == 1) {
    return task.turn.stop(fill(
        "On {} I can change the name, description, OpenAPI URL, base URL or timeout. Say which, and to what.",
        {name}));
  }
  task.turn.act("UpdateMcpServer", changes);
  return {};
}

Step<> refreshServer(Task& task) {
  const bool everyOne =
      task.has(Sense::all) && task.has(Sense::servers) && !task.has(Sense::namesServer | Sense::except);
  const Items servers = everyOne ? TRY(task.own(serverKind)) : TRY(task.each(serverKind));
  if (servers.empty()) return task.turn.stop("You have no servers of your own to refresh.");
  for (const JsonView server : servers) {
    Json arguments = idArgument(serverKind, server);
    if (const Token* document = task.request.first(Shape::document)) {
      arguments.add("openApiSpec", document->text);
    }
    task.turn.act("RefreshMcpServerOpenApi", arguments);
  }
  return {};
}

}  // namespace mcpstack::planner
