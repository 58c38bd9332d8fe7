#include "native/models/service.h"

#include <format>

#include "native/base/log.h"
#include "native/models/citations.h"
#include "native/models/consultation.h"

namespace mcpstack::models {

Result<Catalog> Catalog::open(std::string defaultModel, std::vector<ModelSettings> models) {
  Catalog catalog{std::move(defaultModel)};
  for (ModelSettings& settings : models) {
    if (!settings.price) {
      log::warning(
          settings.name() +
          " has no price, so budgets allow it a million tokens a dollar. Give it one with --models.");
    }
    catalog.providers.push_back(TRY(Provider::open(std::move(settings))));
  }
  return catalog;
}

std::vector<std::string> Service::names() const {
  std::vector<std::string> names{std::string(plannerName)};
  for (const auto& provider : catalog_.providers) {
    names.push_back(provider->settings().name());
  }
  return names;
}

Result<Provider*> Service::providerOf(std::string_view model) const {
  for (const auto& provider : catalog_.providers) {
    if (provider->settings().name() == model) return provider.get();
  }
  return invalid(std::format("This server does not offer the model {}. It offers {}.", quote(model),
                             join(names(), ", ")));
}

Result<> Service::checkRequest(std::string_view model, bool isVisitor) const {
  if (model == plannerName) return {};
  if (isVisitor) return fail(Code::permission_denied, "A visitor cannot choose a language model.");
  TRY(providerOf(model));
  return {};
}

Step Service::ask(const std::string& model, const Prompt& prompt, const Spender& spender,
                  const OnText& onText) {
  if (model == plannerName) return {planner_.reply(prompt, onText), model};

  Step step{.model = model};
  bool hasShownText = false;
  if (const Result<Provider*> provider = providerOf(model)) {
    Consultation consultation(**provider, budgets_, prompt, spender);
    std::string answer;
    step.reply = consultation.run([&](std::string_view delta) {
      if (prompt.kind == AgentKind::support) answer += delta;
      onText(delta);
    });
    if (prompt.kind == AgentKind::support && step.reply && step.reply->calls.empty()) {
      if (const std::string pages = readingList(prompt.messages, answer); !pages.empty()) onText(pages);
    }
    step.usage = consultation.usage();
    hasShownText = consultation.hasShownText();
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
  if (prompt.kind == AgentKind::support && !hasShownText) {
    step.reply = planner_.reply(prompt, onText);
    step.model = plannerName;
  }
  return step;
}

}  // namespace mcpstack::models
