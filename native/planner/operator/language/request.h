#pragma once

#include <optional>

#include "native/planner/operator/language/tokens.h"
#include "shared/core/time.h"

namespace mcpstack::planner {

// Only a request in the mood `command` may become a write.
enum class Mood : std::uint8_t { command, statement, question, hypothetical, negated };

// One thing that the user asks for. A message may hold several.
struct Request {
  Tokens tokens;
  // A mood that the rest of the message or the conversation sets, whatever the request's own words say.
  std::optional<Mood> imposedMood;
  // The senses that are carried over from the request that this one follows up.
  Senses inherited;
  // Whether the request goes on from the previous turn, and so is about the same resources.
  bool continues = false;

  // interpret() derives this and the following members from the tokens.
  Senses senses;
  // The senses that come neither from weak words nor from background clauses.
  Senses firmSenses;
  Mood mood = Mood::statement;
  // The position of the main verb, or the number of tokens.
  std::size_t verbAt = 0;
  std::optional<TimeRange> range;
  // The number of items that were asked for, as in "the last 50".
  std::optional<std::int64_t> count;

  // A new name, description or prompt counts as one word.
  [[nodiscard]] bool isTooLong() const { return tokens.size() > 200; }
  // Derives the senses, mood, range and count. Call it again after tokens have been taken as names. A request
  // that is too long gets no senses.
  void interpret();

  [[nodiscard]] bool has(Senses any) const { return senses.has(any); }
  [[nodiscard]] bool hasVerb() const { return verbAt < tokens.size(); }
  // Whether the request has one of these exact words, outside any name.
  [[nodiscard]] bool says(std::initializer_list<std::string_view> words) const;
  [[nodiscard]] const Token* first(Shape shape) const;
  // Returns the token that is `offset` places from one of the request's tokens, or a full stop outside the
  // request.
  [[nodiscard]] const Token& beside(const Token& token, int offset) const;
  // Returns the request's words that the planner does not know at all, or "".
  [[nodiscard]] std::string foreignWords() const;
  // Returns the new name, description or prompt that the request gives.
  [[nodiscard]] std::optional<std::string> value(Sense field) const;
};

// Splits a message into its requests. There is always at least one.
std::vector<Request> readRequests(std::string_view message);

}  // namespace mcpstack::planner
