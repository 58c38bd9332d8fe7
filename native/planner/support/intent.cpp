#include "native/planner/support/intent.h"

#include <algorithm>
#include <format>

#include "native/docs/english.h"
#include "native/docs/words.h"
#include "shared/core/text.h"

namespace mcpstack::planner::support {
namespace {

// Each of these lists has phrases, separated by "|".
constexpr std::string_view greetings = "hi|hello|hey|hiya|howdy|yo|greetings|good|morning|afternoon|evening";
constexpr std::string_view courtesies =
    "thanks|thank|thx|ty|cheers|great|cool|nice|perfect|awesome|ok|okay|got|bye|goodbye|helpful|helps|"
    "helped|worked|lot|appreciate|makes|sense";
constexpr std::string_view openers =
    "hi|hello|hey|please|pls|ok|okay|so|now|just|can you|could you|would you|will you|go ahead and";
constexpr std::string_view assistantQuestions =
    "who are you|what are you|what can you do|what can you help|how can you help|what can i ask|"
    "are you a bot|are you a human|are you human|are you a real|are you real|are you an ai|are you a person|"
    "are you chatgpt";
constexpr std::string_view personRequests =
    "to a human|with a human|to a person|a real person|talk to someone|speak to someone|speak with someone|"
    "talk to sales|contact sales|contact support|contact you|talk to support|reach support|get in touch|"
    "live agent";
constexpr std::string_view pageWords =
    "page|article|doc|section|guide|summarize|summarise|summary|tldr|tl|dr|overview|mean|means|say|says|"
    "cover|covers|code|snippet|selection|selected|text|part|looking|reading|give|short|product|site|work|"
    "works|current";
constexpr std::string_view pointingWords = "this|these|here|selected|selection|highlighted";
constexpr std::string_view moreWords =
    "go|continue|elaborate|detail|details|example|examples|show|give|expand|say";

constexpr std::string_view accountCommands =
    "list|show|display|give|fetch|check|look|pull|open|find|delete|remove|cancel|close|change|update|rename|"
    "reset|disable|enable|restart|redeploy|refund|upgrade|downgrade|rotate|revoke|export|send|email|"
    "increase|raise|create|add|invite|unlock|fix|see|access|tell me my|get my|get me";
constexpr std::string_view accountThings =
    "account|bill|billing|invoice|invoices|subscription|plan|balance|usage|credits|quota|order|orders|"
    "payment|card|password|spend|trial|organization|org|workspace|role|logs|errors|key|keys|email";
constexpr std::string_view instructionWords =
    "how do|how to|how can|how should|how would|how does|how i|where|can i|could i|should i|way to|example|"
    "docs|steps|guide|what happens|what if|possible|options|do i need|need to know";
constexpr std::string_view ownRecords =
    "have i used|have i spent|have we used|have we spent|did i spend|did we spend|did i use|did we use|"
    "do i owe|do we owe|am i on|are we on|i have left|we have left|was i charged|i was charged|"
    "were we charged|i got charged|been charged|charged me|am i signin|am i login|who am i|which of my|"
    "which of our|any of my|any of our|my last|my latest|my recent|our last|our latest|our recent|"
    "status of my|status of our|who is in my|who s in my";
constexpr std::string_view stateWords =
    "down|up|healthy|running|online|offline|active|right now|today|yesterday|this month|this week|"
    "last night|last hour";

class Utterance {
 public:
  explicit Utterance(std::string_view message)
      : words_(docs::wordsOf(message)), text_(" " + join(words_, " ") + " ") {
    while (const std::size_t length = openingLength(openers)) {
      start_ += length;
    }
  }

  [[nodiscard]] bool has(std::string_view phrases) const {
    return std::ranges::any_of(split(phrases, '|'), [&](std::string_view phrase) {
      return text_.contains(std::format(" {} ", phrase));
    });
  }

  // A polite opening, such as "hi" or "could you", is skipped first.
  [[nodiscard]] bool startsWith(std::string_view phrases) const { return openingLength(phrases) > 0; }

  // Counts the words that are neither stop words nor among `phrases`.
  [[nodiscard]] std::size_t contentWordsBesides(std::string_view phrases = "") const {
    const std::vector<std::string_view> others = split(phrases, '|');
    return std::ranges::count_if(words_, [&](const std::string& word) {
      return docs::kindOf(word) != docs::WordKind::filler && !std::ranges::contains(others, word);
    });
  }

  [[nodiscard]] bool isOnly(std::string_view phrases) const {
    return has(phrases) && contentWordsBesides(phrases) == 0;
  }

 private:
  [[nodiscard]] std::size_t openingLength(std::string_view phrases) const {
    for (const std::string_view phrase : split(phrases, '|')) {
      if (std::string_view(text_).substr(start_).starts_with(std::format(" {} ", phrase)))
        return phrase.size() + 1;
    }
    return 0;
  }

  std::vector<std::string> words_;
  std::string text_;
  std::size_t start_ = 0;
};

// "Reset my password" concerns the account, while "How do I reset my password?" is a question for the docs.
bool concernsAccount(const Utterance& said) {
  if (said.has(instructionWords)) return false;
  if (said.has(ownRecords)) return true;
  if (said.startsWith("how many|what|which") && said.has("do i have|do we have|have i got") &&
      !said.has("have to"))
    return true;
  if (said.startsWith(accountCommands) && said.has("for me|refund")) return true;
  if (!said.has("my|our|mine")) return false;
  // "Add the chat to my site" is a search, put tersely.
  const bool namesPlace = said.has("to my|in my|into my|on my|to our|in our|into our|on our");
  if (said.startsWith(accountCommands))
    return !namesPlace || !said.startsWith("add|create|show|display|open");
  if (said.startsWith("what is my|what s my|whats my|what are my|what is our|what s our|what are our"))
    return said.contentWordsBesides() <= 3;
  if (said.startsWith("how much|how many|when is|when does my|when will my") && said.has(accountThings))
    return true;
  return said.startsWith("is my|are my|is our|are our|why is|why are|why did|why was|how many|did my") &&
         said.has(stateWords);
}

}  // namespace

bool pointsAtPage(std::string_view message) {
  return Utterance(message).has(pointingWords);
}

Intent readIntent(std::string_view message) {
  const Utterance said(message);
  const bool asks = said.has("what|how|why|where|which|when|explain|more") && !said.has("how are you");
  if (!asks && said.isOnly(courtesies)) return Intent::thanks;
  if (!asks && (said.isOnly(greetings) || said.isOnly("how are you"))) return Intent::greeting;
  if ((said.has(assistantQuestions) && said.contentWordsBesides() <= 2) || said.isOnly("help"))
    return Intent::aboutAssistant;
  if (said.has(personRequests) && said.contentWordsBesides() <= 4) return Intent::wantsPerson;
  if (concernsAccount(said)) return Intent::account;

  const bool namesPage = said.has(pointingWords) || said.has("page|summarize|summarise|summary|tldr|tl dr");
  if (namesPage && said.contentWordsBesides(pageWords) == 0) return Intent::aboutThis;
  if (said.contentWordsBesides(moreWords) == 0) return Intent::more;
  const bool refersBack =
      said.startsWith("and|but|also|what about|how about|same|even|or|then") ||
      (said.has("it|its|that|them|they|those|one|ones|there") && said.contentWordsBesides() <= 3);
  return refersBack || said.contentWordsBesides() == 1 ? Intent::followUp : Intent::question;
}

}  // namespace mcpstack::planner::support
