#include "native/models/vendors.h"

#include "native/models/protocols/anthropic/anthropic.h"
#include "native/models/protocols/chat/chat.h"
#include "native/models/protocols/responses/responses.h"

namespace mcpstack::models {
namespace {

// OpenAI's newest models call tools only through Responses, and most other servers speak only Chat
// Completions.
std::unique_ptr<Protocol> protocolByAddress(const ModelSettings& settings) {
  return settings.isAtOpenAi() ? responsesProtocol(settings) : chatProtocol(settings);
}

constexpr std::string_view openAiUrl = "https://api.openai.com/v1";

constexpr Vendor allVendors[] = {
    {"openai", "OpenAI", protocolByAddress, openAiUrl, "OPENAI_BASE_URL", "OPENAI_API_KEY"},
    {.id = "anthropic",
     .label = "Anthropic",
     .protocol = anthropicProtocol,
     .baseUrl = "https://api.anthropic.com",
     .urlVariable = "ANTHROPIC_BASE_URL",
     .keyVariable = "ANTHROPIC_API_KEY",
     .keyHeader = "X-Api-Key"},
    {.id = "azure",
     .label = "Azure OpenAI",
     .protocol = responsesProtocol,
     .urlVariable = "AZURE_OPENAI_ENDPOINT",
     .keyVariable = "AZURE_OPENAI_API_KEY",
     .basePath = "/openai/v1",
     .keyHeader = "Api-Key"},
    {"gemini", "Google Gemini", chatProtocol, "https://generativelanguage.googleapis.com/v1beta/openai",
     "GEMINI_BASE_URL", "GEMINI_API_KEY"},
    {"openrouter", "OpenRouter", chatProtocol, "https://openrouter.ai/api/v1", "OPENROUTER_BASE_URL",
     "OPENROUTER_API_KEY"},
    {"deepseek", "DeepSeek", chatProtocol, "https://api.deepseek.com", "DEEPSEEK_BASE_URL",
     "DEEPSEEK_API_KEY"},
    {"mistral", "Mistral", chatProtocol, "https://api.mistral.ai/v1", "MISTRAL_BASE_URL", "MISTRAL_API_KEY"},
    {"openai-chat", "Any Chat Completions server", chatProtocol, openAiUrl, "OPENAI_BASE_URL",
     "OPENAI_API_KEY"},
    {"openai-responses", "Any Responses server", responsesProtocol, openAiUrl, "OPENAI_BASE_URL",
     "OPENAI_API_KEY"},
};

}  // namespace

std::span<const Vendor> vendors() {
  return allVendors;
}

const Vendor* findVendor(std::string_view id) {
  const auto* found = std::ranges::find(allVendors, id, &Vendor::id);
  return found == std::end(allVendors) ? nullptr : found;
}

bool isHostedService(const net::Url& url) {
  // These services have a host for each region or customer.
  for (const std::string_view domain : {".api.openai.com", ".openai.azure.com", ".ai.azure.com",
                                        ".cognitiveservices.azure.com", ".api.aws"}) {
    if (url.host.ends_with(domain)) return true;
  }
  return std::ranges::any_of(allVendors, [&](const Vendor& vendor) {
    const Result<net::Url> own = net::Url::parse(vendor.baseUrl);
    return own && own->host == url.host;
  });
}

}  // namespace mcpstack::models
