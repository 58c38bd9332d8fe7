#include "native/models/service.h"

#include <format>

#include "native/base/log.h"
#include "native/models/citations.h"
#include "native/models/model_call.h"

namespace mcpstack::models {

namespace {

// Returns the first file of the user's latest message, or null.
const Attachment* fileOfRequest(const Prompt& prompt) {
  const auto request = std::ranges::find_last(prompt.messages, Speaker::user, &Message::role);
  return request.empty() || request.front()->attachments.empty() ? nullptr
                                                                 : request.front()->attachments.data();
}

}  // namespace

Result<> Service::checkRequest(std::string_view model, bool isVisitor) const {
  if (model == plannerName) return {};
  if (isVisitor) return fail(Code::permission_denied, "A visitor cannot choose a language model.");
  TRY(catalog_.find(model));
  return {};
}

Step Service::askPlanner(const Prompt& prompt, const OnText& onText) {
  if (const Attachment* file = fileOfRequest(prompt)) {
    return {std::unexpected(unreadableFileError(*file)), std::string(plannerName)};
  }
  return {planner_.reply(prompt, onText), std::string(plannerName)};
}

Step Service::ask(const std::string& model, const Prompt& prompt, const Spender& spender,
                  const Listener& listener) {
  const OnText& onText = listener.onText;
  if (model == plannerName) return askPlanner(prompt, onText);

  Step step{.model = model};
  bool hasShownText = false;
  if (const Result<std::shared_ptr<Provider>> provider = catalog_.find(model)) {
    ModelCall call(**provider, budgets_, prompt, spender);
    std::string answer;
    const OnText keepAndShow = [&](std::string_view delta) {
      if (prompt.kind == AgentKind::support) answer += delta;
      onText(delta);
    };
    step.reply = call.run({keepAndShow, listener.onThinking});
    if (prompt.kind == AgentKind::support && step.reply && step.reply->calls.empty()) {
      if (const std::string pages = readingList(prompt.messages, answer); !pages.empty()) onText(pages);
    }
    step.usage = call.usage();
    hasShownText = call.hasShownText();
  } else {
    step.reply = fail(Code::upstream_failed, provider.error().message);
  }
  if (step.reply || step.reply.error().code == Code::cancelled) return step;

  if (const Error& error = step.reply.error(); error.code == Code::upstream_failed) {
    log::warning(std::format("{} failed for {}: {}", model, spender.agentId, error.message));
    if (spender.isVisitor) {
      step.reply = fail(Code::upstream_failed, "The assistant could not answer just now. Please try again.");
    }
  }
  if (prompt.kind == AgentKind::support && !hasShownText && !fileOfRequest(prompt)) {
    step.reply = planner_.reply(prompt, onText);
    step.model = plannerName;
  }
  return step;
}

}  // namespace mcpstack::models
