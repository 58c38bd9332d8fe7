#include "native/docs/english.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "native/docs/words.h"
#include "shared/core/text.h"

namespace mcpstack::docs {
namespace {

constexpr std::string_view fillerWords =
    "a about actually again ah all already also am an and any anybody anyone anything anyway anywhere are "
    "aren as at basically be because been being both btw but by can cannot cant could couldn curious d did "
    "didn do does doesn doesnt doing don done dont each either else even ever every exactly explain for "
    "from get gets getting got guys had has have having he hello her here hey hi him his hmm how i id if im "
    "in instead into is isn it its itself ive just kindly ll m many may maybe me might mine more much must "
    "my myself no nor not of oh ok okay on onto or other our ours ourselves out please pls plz quick "
    "question re really s shall she should shouldn so some somehow someone something somewhere sorry still "
    "stuff such t tell than thank thanks that thats the their them themselves then there these they thing "
    "things this those though to too u up ur us ve versus very via vs wanna want wanted wants was wasn we "
    "well were what whats when where whether which while who whose why will with won wonder wondering wont "
    "would wouldn yes yet you your yours";

constexpr std::string_view vagueWords =
    "able available best better come correct currently describe detail difference different doc "
    "documentation easy easiest exist find give go good happen help idea info information integrate "
    "integration kind know learn let like look lot make mean need new offer option possible product proper "
    "provide put recommend right say see show simple sort step support supposed sure take think try "
    "understand use way work";

constexpr std::string_view everydayWords =
    "above accept accidentally across act add afraid after afterwards against ago ahead allow almost alone "
    "along always amount another answer apart appear apply approach around arrive ask assume automatic "
    "automatically avoid aware away back bad based become before begin behave behind believe below between "
    "big bit boss break bring build bunch business call care case cause certain chance change check choose "
    "clear click close colleague come company complete completely concern confused consider contain "
    "continue control couple cover coworker create current daily day deal decide depend differ directly "
    "down due during early easily edit effect end enough entire especially evaluate eventually everybody "
    "everyone everything exact example except expect extra fact fall far feature feel few figure fine "
    "finish first fit fix folk follow forever forget friend front full fully further general generally "
    "great guess half hand handle hard hear high hit hold hope huge ideally important include inside "
    "interested issue keep large last late later least leave less little live long lose low main manage "
    "manually matter meet middle mind minute miss mistake moment morning most move multiple near never next "
    "nice normal normally nothing notice now number obtain off often old once one only open outside over "
    "own part particular pass past people per perhaps person pick piece place plain point prefer pretty "
    "prevent probably problem project properly quickly quite random rather reach read ready real reason "
    "receive regular rely remain require rest run same second seem send separate set several share short "
    "side similar simply since single site situation small solution sometimes soon special specific stand "
    "start startup stay stop straight stuck suddenly switch system talk team tech three through time today "
    "together tomorrow tool top total touch trouble true turn twice two type under unless until upon useful "
    "usual usually various wait walk whatever whenever whole wish within without worry worth write wrong "
    "year yesterday";

// The words of a line are synonyms. On a line with ">", a word on the left finds those on the right, but not
// the reverse.
constexpr std::string_view synonymGroups = R"(
signin login authenticate
auth authentication authorization
signup register
signout logout
delete remove erase
wipe purge destroy > delete remove clear
create add
generate make > create
change edit modify update
alter mutate > change write
modify change > write
setup install configure
begin > start
quickstart > start install guide
config configuration settings
env > environment
var > variable
param parameter argument
arg > argument parameter
flag option
prop property attribute
error fail failure
broken crash > fail error
troubleshoot debug diagnose
price cost pricing
pay paid charge fee free expensive cheap subscription > price cost
spend budget cost
money bill > cost spend budget billing
cap limit maximum quota
max biggest largest > maximum limit
restrict > limit allow
throttle > rate limit
big large huge > size limit
licence license
opensource > license licence source
selfhost onprem
permission role
rbac acl privilege rights > permission role
approve confirm
consent ask > approve confirm
reject decline deny refuse
cancel stop abort
undo revert rollback reverse
secret credential
token key
password > credential
secure safe security safety
private privacy
encrypt > hash
store keep save persist retain
db > database
folder directory
dir > folder directory
url address link
domain hostname > origin host
cors > origin
https tls ssl
nginx caddy traefik apache > proxy
certificate cert > tls
app application
website > site page
embed integrate
widget > chat element
chatbot bot assistant copilot > agent chat
llm ai > model
gpt chatgpt > openai
claude anthropic
vendor provider
theme style appearance
color colour
css brand > theme style color
customize customise > theme custom change
translate localize localise i18n locale
language > locale translate
conversation thread transcript
history > thread conversation
member teammate
colleague coworker > member invite
customer user visitor
org organization organisation
workspace > organization
admin administrator
cli terminal > command
js javascript
ts typescript
frontend browser
backend > server
fast speed performance latency
slow quick throughput benchmark > speed performance latency
size weight
heavy lightweight bundle > size weight download
ram > memory
disable off
enable activate
expire expiry lifetime
ttl valid > expire lifetime
refresh reload renew
sync > refresh
rotate regenerate
invalidate > revoke
revoke > delete
forgot lose > reset
upgrade > update migrate
monitor analytics metrics
log audit
chart graph plot
picture image screenshot
shortcut hotkey keyboard
mobile phone
accessible accessibility a11y
spec specification
swagger openapi
localhost local loopback
internal intranet > private
offline > local network
requirement prerequisite > need require
version revision release
test try
example sample demo
hang > timeout
retry again
cite citation
thumbs > feedback
export download
import upload
anonymous guest
multitenant tenancy > tenant
isolate separate
hide withhold
send share
multiple > several
chat > conversation
pagination paginate > cursor
long timeout > seconds minutes hours days
big large size max > kb mb mib gb bytes
evaluate evaluation > eval
rtl > direction dir
disconnect resume > reconnect
health > healthz
retention > keep
tier > plan price
rename > name
exclude omit avoid keepout
reuse reusable > once
collect track > telemetry
validate > check
instance cluster > replica
hosted cloud saas > selfhost
windows mac macos ubuntu debian > linux
browser > chrome firefox safari
pass > send give
expose leak > public secret
safe > secret
endpoint > operation route
openai anthropic > provider
spanish french german italian japanese chinese arabic > translate language locale
connect attach
)";

constexpr std::pair<std::string_view, std::string_view> compounds[] = {
    {"sign in", "signin"},         {"signs in", "signin"},
    {"signed in", "signin"},       {"signing in", "signin"},
    {"log in", "login"},           {"logged in", "login"},
    {"logging in", "login"},       {"sign up", "signup"},
    {"sign out", "signout"},       {"signed out", "signout"},
    {"log out", "logout"},         {"logs out", "logout"},
    {"signs out", "signout"},      {"logs in", "login"},
    {"logged out", "logout"},      {"set up", "setup"},
    {"setting up", "setup"},       {"back up", "backup"},
    {"keep out", "keepout"},       {"kept out", "keepout"},
    {"backing up", "backup"},      {"roll back", "rollback"},
    {"front end", "frontend"},     {"back end", "backend"},
    {"self host", "selfhost"},     {"self hosted", "selfhost"},
    {"self hosting", "selfhost"},  {"on prem", "onprem"},
    {"on premise", "onprem"},      {"on premises", "onprem"},
    {"open source", "opensource"}, {"time out", "timeout"},
    {"times out", "timeout"},      {"timed out", "timeout"},
    {"built in", "builtin"},       {"turn off", "disable"},
    {"switch off", "disable"},     {"turn on", "enable"},
    {"switch on", "enable"},       {"multi tenant", "multitenant"},
    {"e mail", "email"},
};

constexpr std::pair<std::string_view, std::string_view> irregularForms[] = {
    {"kept", "keep"},     {"sent", "send"},         {"held", "hold"},      {"spent", "spend"},
    {"built", "build"},   {"made", "make"},         {"ran", "run"},        {"wrote", "write"},
    {"written", "write"}, {"lost", "lose"},         {"shown", "show"},     {"hidden", "hide"},
    {"chosen", "choose"}, {"given", "give"},        {"taken", "take"},     {"found", "find"},
    {"seen", "see"},      {"forgotten", "forgot"},  {"undone", "undo"},    {"goes", "go"},
    {"added", "add"},     {"adding", "add"},        {"embedded", "embed"}, {"embedding", "embed"},
    {"storage", "store"}, {"withheld", "withhold"}, {"failure", "fail"},   {"apis", "api"},
};

std::unordered_set<std::string> stemsOf(std::string_view words) {
  std::unordered_set<std::string> stems;
  for (const std::string_view word : split(trim(words), ' ')) {
    stems.insert(stemOf(word));
  }
  return stems;
}

std::unordered_map<std::string, std::vector<std::string>> readSynonyms() {
  std::unordered_map<std::string, std::vector<std::string>> synonyms;
  for (const std::string_view group : split(trim(synonymGroups), '\n')) {
    const std::vector<std::string_view> sides = split(group, '>');
    const std::unordered_set<std::string> targets = stemsOf(sides.back());
    for (const std::string& stem : stemsOf(sides.front())) {
      std::ranges::remove_copy(targets, std::back_inserter(synonyms[stem]), stem);
    }
  }
  return synonyms;
}

}  // namespace

WordKind kindOf(const std::string& word) {
  static const std::unordered_set<std::string_view> filler = [] {
    const std::vector<std::string_view> words = split(fillerWords, ' ');
    return std::unordered_set(words.begin(), words.end());
  }();
  static const std::unordered_set<std::string> vague = stemsOf(vagueWords);
  static const std::unordered_set<std::string> everyday = stemsOf(everydayWords);

  if (filler.contains(word)) return WordKind::filler;
  const std::string stem = stemOf(word);
  if (vague.contains(stem)) return WordKind::vague;
  return everyday.contains(stem) ? WordKind::everyday : WordKind::specific;
}

bool introducesNoun(std::string_view word) {
  constexpr std::string_view introducers[] = {"a",     "an",  "any",     "for",      "from", "in",
                                              "of",    "on",  "support", "supports", "the",  "use",
                                              "using", "via", "with",    "you"};
  return std::ranges::contains(introducers, word);
}

bool introducesVerb(std::string_view word) {
  return word == "i" || word == "we" || word == "to";
}

bool isLightVerb(std::string_view word) {
  return word == "make" || word == "take";
}

std::string_view compoundOf(std::string_view first, std::string_view second) {
  for (const auto& [phrase, compound] : compounds) {
    const bool fits = phrase.size() == first.size() + 1 + second.size() && phrase[first.size()] == ' ';
    if (fits && phrase.starts_with(first) && phrase.ends_with(second)) return compound;
  }
  return "";
}

std::string_view baseFormOf(std::string_view word) {
  for (const auto& [form, base] : irregularForms) {
    if (form == word) return base;
  }
  return word;
}

const std::vector<std::string>& synonymsOf(const std::string& stem) {
  static const auto synonyms = readSynonyms();
  static const std::vector<std::string> none;
  const auto found = synonyms.find(stem);
  return found == synonyms.end() ? none : found->second;
}

}  // namespace mcpstack::docs
