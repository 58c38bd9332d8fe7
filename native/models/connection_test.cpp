#include "native/models/connection_test.h"

#include <format>
#include <random>

#include "native/base/clock.h"
#include "native/base/crypto.h"
#include "native/models/provider.h"
#include "native/models/vendors.h"

namespace mcpstack::models {
namespace {

// This is short enough for a person who waits, and long enough for a local server to load its model.
constexpr std::int64_t maxTestStepSeconds = 120;
constexpr std::string_view testToolName = "findParcel";

struct Finding {
  ConnectionProblem problem = ConnectionProblem::other;
  std::string message;
};

ChatRequest parcelQuestion(std::int64_t maxOutputTokens) {
  const Tool tool{.name = std::string(testToolName),
                  .description = "Gives the number of the locker that a parcel is in.",
                  .inputSchema = R"({"type":"object","required":["parcelId"],)"
                                 R"("properties":{"parcelId":{"type":"string"}}})"};
  ChatMessage question;
  question.addText("Which locker is parcel P-17 in?");
  return {
      .instructions = "Look facts up with your tools. Then answer in one sentence, with numbers as digits.",
      .tools = {tool},
      .messages = {question},
      .maxOutputTokens = maxOutputTokens};
}

bool asksForResponsesApi(std::string_view providerError) {
  // Provider::send has already tried again with reasoning off. A model that refuses reasoning_effort even
  // then needs the Responses API.
  return mentionsAny(providerError, {"v1/responses", "responses api", "reasoning_effort"});
}

bool refusesTools(std::string_view providerError) {
  return mentionsAny(providerError, {"support tool", "support function", "tools is not supported", "--jinja",
                                     "tool-call-parser", "calling is not"});
}

bool knowsNoSuchModel(std::string_view providerError) {
  return mentionsAny(providerError, {"model", "deployment"}) &&
         mentionsAny(providerError, {"not found", "not_found", "notfound", "not exist", "invalid model",
                                     "unknown model", "not a valid model", "no longer available"});
}

// Explains a failed step to the person who chose the settings.
Finding diagnose(const ProviderFailure& failure, const ModelSettings& settings) {
  using enum ConnectionProblem;
  using Cause = ProviderFailure::Cause;
  const std::string host = settings.baseUrl.authority();
  const std::string path(settings.vendor->protocol(settings)->path());
  const std::string& said = failure.error.message;

  if (failure.cause == Cause::key && settings.apiKey.empty()) {
    return {bad_key, std::format("{} asks for an API key. Paste one.", host)};
  }
  if (failure.cause == Cause::key) {
    return {bad_key, std::format("{} did not accept the API key. Check that it is whole, that it is for this "
                                 "provider, and that it has not been revoked.",
                                 host)};
  }
  if (failure.cause == Cause::credit) {
    return {no_credit, std::format("The account at {} has no credit left. Add some, or raise its spending "
                                   "limit, on the provider's billing page.",
                                   host)};
  }
  if (path == "chat/completions" && asksForResponsesApi(failure.providerError)) {
    return {needs_responses_api,
            std::format("This model calls tools only through the Responses API. Choose the provider "
                        "\"{}\" (openai-responses), with the same address and key.",
                        findVendor("openai-responses")->label)};
  }
  if (refusesTools(failure.providerError)) {
    return {no_tool_call,
            "Tools are not available with this model. Choose another, or turn on tool calls in "
            "its server. " +
                said};
  }
  // A server that lacks the route often repeats its path, which may have the word "model" in it.
  if (knowsNoSuchModel(failure.providerError) &&
      !failure.providerError.contains(settings.baseUrl.path + path)) {
    return {unknown_model, std::format("{} has no model named {} for this key. Copy the name from the "
                                       "provider's list of models or deployments. {}",
                                       host, quote(settings.id), said)};
  }
  if (failure.cause == Cause::address) {
    return {wrong_address,
            std::format("No model answers at {}{}{}. Check the address, which for most servers ends in /v1, "
                        "and that the MCP Stack server can reach it. {}",
                        settings.baseUrl.origin(), settings.baseUrl.path, path, said)};
  }
  return {other, said};
}

// Runs the two steps of a connection test, in which the model looks up a parcel.
class ConnectionTest {
 public:
  ConnectionTest(ModelSettings settings, std::stop_token stop)
      : provider_(std::move(settings)),
        stop_(std::move(stop)),
        request_(parcelQuestion(provider_.settings().maxOutputTokens)) {}

  // Returns the problem that was found, or nothing if the test passed.
  std::optional<Finding> run() {
    Completed first = ask();
    if (!first) return diagnose(first.error(), provider_.settings());
    if (auto finding = checkCalls(first->calls)) return finding;

    // The model cannot know the number unless it reads the result.
    const int locker = 100 + static_cast<int>(std::random_device()() % 900);
    addResults(*std::move(first), locker);
    const Completed second = ask();
    if (!second) return diagnoseSecondStep(second.error());
    if (answer_.contains(std::to_string(locker))) return std::nullopt;
    return Finding{ConnectionProblem::second_step,
                   std::format("The model called the tool, but did not answer from its result. {} Choose a "
                               "stronger model, or check its server's chat template.",
                               second->calls.empty() ? whatItSaid() : "It called a tool again.")};
  }

  [[nodiscard]] const Tokens& tokens() const { return tokens_; }

 private:
  Completed ask() {
    answer_.clear();
    const Listener listener{[this](std::string_view delta) { answer_ += delta; }};
    Provider::Outcome outcome = provider_.send([this] { return request_; }, stop_, listener);
    tokens_.input += outcome.tokens.input;
    tokens_.output += outcome.tokens.output;
    return std::move(outcome.completed);
  }

  [[nodiscard]] std::optional<Finding> checkCalls(const std::vector<ToolCall>& calls) const {
    if (calls.empty()) {
      return Finding{ConnectionProblem::no_tool_call,
                     std::format("The model answered without calling the tool. {} Agents need a model that "
                                 "calls tools. On a server of your own, check that tool calls are turned on.",
                                 whatItSaid())};
    }
    const auto isSound = [](const ToolCall& call) {
      const Result<Json> arguments = Json::parse(call.arguments);
      return call.name == testToolName && arguments && (*arguments)["parcelId"].isString();
    };
    if (std::ranges::all_of(calls, isSound)) return std::nullopt;
    return Finding{
        ConnectionProblem::no_tool_call,
        "The model made a call that does not fit the tool it was given. Choose a stronger model, or "
        "check its server's chat template."};
  }

  void addResults(Completion completion, int locker) {
    for (ToolCall& call : completion.calls) {
      if (call.id.empty()) call.id = newId("call");
    }
    ChatMessage calling{
        .role = Speaker::assistant, .calls = completion.calls, .reasoning = std::move(completion.reasoning)};
    calling.addText(answer_);
    request_.messages.push_back(std::move(calling));
    for (const ToolCall& call : completion.calls) {
      ChatMessage result{.role = Speaker::tool, .callId = call.id};
      result.addText(Json::object({{"locker", locker}}).dump());
      request_.messages.push_back(std::move(result));
    }
  }

  [[nodiscard]] Finding diagnoseSecondStep(const ProviderFailure& failure) const {
    if (failure.cause == ProviderFailure::Cause::credit) return diagnose(failure, provider_.settings());
    std::string message = "The model called the tool, but the step after it failed. " + failure.error.message;
    if (refusesReasoning(failure)) {
      message +=
          " It refuses the model's own thinking, so check that no proxy in between changes or drops that.";
    }
    return {ConnectionProblem::second_step, std::move(message)};
  }

  [[nodiscard]] std::string whatItSaid() const {
    const std::string& apiKey = provider_.settings().apiKey;
    const std::string words = apiKey.empty() ? answer_ : replaceAll(answer_, apiKey, "[key]");
    return trim(words).empty() ? "It said nothing." : std::format("It said {}.", quote(trim(words)));
  }

  Provider provider_;
  std::stop_token stop_;
  ChatRequest request_;
  // The text of the latest step.
  std::string answer_;
  Tokens tokens_;
};

}  // namespace

ConnectionReport testConnection(ModelSettings settings, const std::stop_token& stop) {
  settings.timeoutSeconds = std::min(settings.timeoutSeconds, maxTestStepSeconds);
  const Stopwatch stopwatch;
  ConnectionTest test(std::move(settings), stop);
  const std::optional<Finding> finding = test.run();
  return {.passed = !finding,
          .problem = finding ? std::optional(finding->problem) : std::nullopt,
          .message = finding ? finding->message : "The model called a tool, and answered from its result.",
          .durationMs = stopwatch.elapsedMs(),
          .inputTokens = test.tokens().input,
          .outputTokens = test.tokens().output};
}

}  // namespace mcpstack::models
