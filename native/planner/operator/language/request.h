#pragma once

#include <optional>

#include "native/planner/operator/language/tokens.h"
#include "shared/core/time.h"

namespace mcpstack::planner {

// Only a command may become a write.
enum class Mood : std::uint8_t { command, statement, question, hypothetical, negated };

// One thing that the user asks for. A message may hold several.
struct Request {
  Tokens tokens;
  // Set by the rest of the message or the conversation, whatever the request's own words say.
  std::optional<Mood> imposedMood;
  // Carried over from the request that this one follows up.
  Senses inherited;
  // It goes on from the turn before, and so is about the same resources.
  bool continues = false;

  // The rest follows from the tokens, through interpret().
  Senses senses;
  // Those of them that come neither from weak words nor from what was said by the way.
  Senses firm;
  Mood mood = Mood::statement;
  // The position of the main verb, or the number of tokens.
  std::size_t verbAt = 0;
  std::optional<TimeRange> range;
  // "the last 50"
  std::optional<std::int64_t> count;

  // A new name, description or prompt counts as one word.
  [[nodiscard]] bool isTooLong() const { return tokens.size() > 200; }
  // Call it again after tokens have been taken as names. It makes nothing of a request that is too long.
  void interpret();

  [[nodiscard]] bool has(Senses any) const { return senses.has(any); }
  [[nodiscard]] bool hasVerb() const { return verbAt < tokens.size(); }
  // Whether one of these very words is in it, outside any name.
  [[nodiscard]] bool says(std::initializer_list<std::string_view> words) const;
  [[nodiscard]] const Token* first(Shape shape) const;
  // The token that is `offset` places from one of the request's own. Outside it is a full stop.
  [[nodiscard]] const Token& beside(const Token& token, int offset) const;
  // Its own words that the planner does not know at all, or "".
  [[nodiscard]] std::string foreignWords() const;
  // The new name, description or prompt.
  [[nodiscard]] std::optional<std::string> value(Sense field) const;
};

// Splits a message into its requests. There is always at least one.
std::vector<Request> readRequests(std::string_view message);

}  // namespace mcpstack::planner
