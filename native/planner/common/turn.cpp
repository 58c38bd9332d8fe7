#include "native/planner/common/turn.h"

#include "native/planner/common/spelling.h"
#include "shared/core/error_text.h"

namespace mcpstack::planner {
namespace {

constexpr std::string_view serverToolPrefix = "mcpstack";

// Plans write a server tool's name without its prefix, so it starts with a capital.
std::string fullToolName(std::string_view tool) {
  return std::string(isCapital(tool.front()) ? serverToolPrefix : "").append(tool);
}

void enqueue(std::vector<ToolCall>& queue, std::string_view tool, const Json& arguments) {
  ToolCall call{.name = fullToolName(tool), .arguments = arguments.dump()};
  const auto isSame = [&](const ToolCall& other) { return other.fields() == call.fields(); };
  if (std::ranges::none_of(queue, isSame)) queue.push_back(std::move(call));
}

Text notOffered(std::string_view tool) {
  return fill("That needs the tool {}, which I have not been given.", {fullToolName(tool)});
}

struct FailureWording {
  Code code;
  // "{}" stands for the server's own message.
  std::string_view ofRead;
  std::string_view ofWrite;
};

constexpr FailureWording failureWordings[] = {
    {Code::declined, "That was declined.", "You declined, so nothing was changed."},
    {Code::cancelled, "That was stopped before it finished.", "That was cancelled, so nothing was changed."},
    {Code::permission_denied, "You do not have permission to see that. {}",
     "You do not have permission to do that, so nothing was changed. {}"},
    {Code::quota_exceeded, "Your plan's limit has been reached. {}",
     "Your plan's limit has been reached, so nothing was changed. {} See the quotas under "
     "[Billing](/settings/billing)."},
    {Code::conflict, "That cannot be read right now. {}", "The change was not made. {}"},
    {Code::invalid_argument, "That request was not valid. {}",
     "Nothing was changed, because part of the input is not valid. {}"},
    {Code::not_found, "I could not find that. {}", "I could not find that, so nothing was changed. {}"},
    {Code::upstream_failed, "The upstream did not answer as it should. {}",
     "That did not work, because of the address it had to reach. {}"},
};

}  // namespace

std::deque<Exchange> exchangesIn(Messages messages) {
  std::deque<Exchange> exchanges;
  for (const auto [step, call, message] : answeredCalls(messages)) {
    Exchange& exchange = exchanges.emplace_back();
    exchange.tool = call->name.substr(call->name.starts_with(serverToolPrefix) ? serverToolPrefix.size() : 0);
    exchange.arguments = Json::literal(call->arguments);
    if (message->failed) {
      exchange.failure = message->content;
    } else {
      exchange.result = Json::literal(message->content);
    }
  }
  return exchanges;
}

Text failureDetail(std::string_view failure) {
  return sentence(errorFromText(failure, Code::internal).message);
}

Text describeFailure(std::string_view failure, bool changing) {
  const Code failed = errorFromText(failure, Code::internal).code;
  const Text detail = failureDetail(failure);
  for (const FailureWording& wording : failureWordings) {
    if (wording.code != failed) continue;
    const std::string_view pattern = changing ? wording.ofWrite : wording.ofRead;
    return pattern.contains("{}") ? fill(pattern, {detail}) : fill(pattern);
  }
  return fill("That did not work. {}", {detail});
}

Turn::Turn(std::span<const Tool> tools, Messages messages)
    : tools_(tools), exchanges_(exchangesIn(messages)) {}

bool Turn::offers(std::string_view tool) const {
  return std::ranges::find(tools_, fullToolName(tool), &Tool::name) != tools_.end();
}

const Exchange* Turn::find(std::string_view tool, JsonView arguments) const {
  for (const Exchange& exchange : exchanges_) {
    if (exchange.tool == tool && exchange.arguments == arguments) return &exchange;
  }
  return nullptr;
}

void Turn::prefetch(std::string_view tool, const Json& arguments) {
  if (offers(tool) && find(tool, arguments) == nullptr) enqueue(reads_, tool, arguments);
}

Step<JsonView> Turn::read(std::string_view tool, const Json& arguments) {
  if (!offers(tool)) return stop(notOffered(tool));
  const Exchange* exchange = find(tool, arguments);
  if (exchange == nullptr) {
    enqueue(reads_, tool, arguments);
    return std::unexpected(Pause{});
  }
  if (exchange->failure) return stop(describeFailure(*exchange->failure, false));
  return JsonView(exchange->result);
}

Step<Items> Turn::list(std::string_view tool, const Json& arguments) {
  return itemsOf(TRY(read(tool, arguments))["items"]);
}

void Turn::say(const Text& text) {
  // Two requests in one message may lead to the same paragraph, which is said only once.
  const bool repeats = ("\n\n" + answer_).ends_with("\n\n" + text.markdown);
  if (!text.empty() && !repeats) answer_.append(answer_.empty() ? "" : "\n\n").append(text.markdown);
}

std::unexpected<Pause> Turn::stop(const Text& text) {
  say(text);
  return std::unexpected(Pause{});
}

std::unexpected<Pause> Turn::ask(const Text& question) {
  actions_.clear();
  asked_ = true;
  return stop(question);
}

// All cards of a turn go out in one step. They are not matched by arguments, which hold relative times.
bool Turn::render(std::string_view tool, const Json& arguments) {
  const auto shown = std::ranges::find(exchanges_, tool, &Exchange::tool);
  if (shown != exchanges_.end()) return !shown->failure;
  if (offers(tool)) enqueue(cards_, tool, arguments);
  return offers(tool);
}

void Turn::act(std::string_view tool, const Json& arguments) {
  if (offers(tool)) {
    enqueue(actions_, tool, arguments);
  } else {
    say(notOffered(tool));
  }
}

models::Reply Turn::finish(const models::OnText& onText) {
  if (!reads_.empty()) return {.calls = std::move(reads_)};
  if (!cards_.empty()) return {.calls = std::move(cards_)};
  if (!answer_.empty()) onText(answer_);
  return {.calls = std::move(actions_)};
}

}  // namespace mcpstack::planner
