#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>

namespace mcpstack::planner {

// What a word or phrase can mean. The words themselves are in the *_vocabulary.cpp files.
// clang-format off
enum class Sense : std::uint8_t {
  // Grammar
  filler, definite, indefinite, preposition, from, through, joiner, reason, relative, copula, speaker, pronoun, here,
  courtesy, polite, wish, unwish, question, which, why, how, howIs, where, mayI, past, inflected, hypothetical,
  negation, nothing, another, general, aside, timing,
  // Conversation
  yes, no, retraction, again, greeting, thanks, help, offTopic, whatAbout, correction, only, also, except, ordinal,
  // Verbs that read
  show, go, explain, summarize, diagnose, chart, compare,
  // Verbs that change something
  create, add, import, update, rename, enable, disable, toggle, refresh, redeploy, attach, detach, move,
  remove, clear, destroy, invite, purchase, rotate, rollBack, scale, undo, fix,
  // Words that introduce a value
  called, giveName, becomes, instruct, purpose,
  // Resources
  server, servers, agent, agents, gateway, gateways, tool, tools,
  // Properties
  name, description, prompt, model, stepLimit, budget, timeout, spec, url, baseUrl, credential,
  // Topics
  logs, requests, usage, latency, error, success, trouble, health, deployment, changes, advice, auth,
  connection, linked, grant, conversation, review, spend, credit, quota, billing, permission, organization,
  user, member, apiKey, domain, sso, oauth, embed, widget, directory, multi, creationPath, difference,
  docs,
  // Pages
  page, home, overview, activity, config, settings, account, monitoring, playground, setup,
  // Qualities
  fresh, generated, connected, builtIn, safe, unsafe, on, off, unused, without, all, wide, global, most, least,
  latest, remaining, howMany, period, table,
  // Marks: the other senses of a `weak` word count only in a request that has no clearer topic, and a `loose`
  // verb is so often a figure of speech that it needs its object spelt out.
  weak, loose,
  // No word has these senses. They are worked out from the whole request, the names in it and the page.
  asking, givesUrl, givesValue, makesServer, makesAgent, makesGateway, namesServer, namesServers, namesAgent,
  namesGateway, namesTool, aboutServer, aboutAgent, aboutGateway, recallsServer, onGuidePage,
  count
};
// clang-format on

class Senses {
 public:
  constexpr Senses() = default;
  constexpr Senses(Sense sense) { bits_[static_cast<std::size_t>(sense)] = true; }

  // Whether this set has any of `others`.
  [[nodiscard]] constexpr bool has(Senses others) const { return (bits_ & others.bits_).any(); }
  [[nodiscard]] constexpr bool empty() const { return bits_.none(); }
  [[nodiscard]] constexpr Senses within(Senses others) const { return Senses(bits_ & others.bits_); }
  [[nodiscard]] constexpr Senses without(Senses others) const { return Senses(bits_ & ~others.bits_); }

  constexpr Senses& operator|=(Senses others) {
    bits_ |= others.bits_;
    return *this;
  }

 private:
  using Bits = std::bitset<static_cast<std::size_t>(Sense::count)>;
  constexpr explicit Senses(Bits bits) : bits_(bits) {}

  Bits bits_;
};

constexpr Senses operator|(Senses left, Senses right) {
  return left |= right;
}

constexpr Senses operator|(Sense left, Sense right) {
  return Senses(left) | right;
}

struct Pattern {
  // A request must have at least one sense from each of these sets that is not empty.
  std::array<Senses, 3> needs;
  // A request must have none of these senses.
  Senses unless;

  [[nodiscard]] bool fits(Senses senses) const {
    const auto isMet = [&](Senses any) { return any.empty() || senses.has(any); };
    return !senses.has(unless) && std::ranges::all_of(needs, isMet);
  }
};

// Returns the first row of a table whose `pattern` fits, or null.
template <class Table>
const auto* firstFit(const Table& table, Senses senses) {
  const auto found = std::ranges::find_if(table, [&](const auto& row) { return row.pattern.fits(senses); });
  return found == std::ranges::end(table) ? nullptr : &*found;
}

// Returns the senses from `first` to `last`, in the order of their declaration.
consteval Senses sensesBetween(Sense first, Sense last) {
  Senses senses;
  for (auto value = static_cast<unsigned>(first); value <= static_cast<unsigned>(last); ++value) {
    senses |= static_cast<Sense>(value);
  }
  return senses;
}

inline constexpr Senses grammarWords = sensesBetween(Sense::filler, Sense::ordinal);
inline constexpr Senses readVerbs = sensesBetween(Sense::show, Sense::compare);
inline constexpr Senses writeVerbs = sensesBetween(Sense::create, Sense::fix);
inline constexpr Senses verbs = readVerbs | writeVerbs;
inline constexpr Senses switchingVerbs = Sense::enable | Sense::disable | Sense::toggle;
inline constexpr Senses kindWords = sensesBetween(Sense::server, Sense::gateways);
inline constexpr Senses toolWords = Sense::tool | Sense::tools;
inline constexpr Senses makesResource = sensesBetween(Sense::makesServer, Sense::makesGateway);
inline constexpr Senses properties = sensesBetween(Sense::name, Sense::credential);
inline constexpr Senses topics = sensesBetween(Sense::name, Sense::docs);
inline constexpr Senses nouns = sensesBetween(Sense::server, Sense::setup);

}  // namespace mcpstack::planner
