#include "tests/native/models/mock_provider.h"

namespace mcpstack::models {
namespace {

Result<ModelSettings> settingsAt(std::string_view name, std::string baseUrl, std::string apiKey = "key") {
  return makeSettings(name, {std::move(baseUrl), std::move(apiKey)}, Json::object());
}

TEST(Settings, AreCheckedAtTheStart) {
  const std::tuple<std::string_view, std::string_view, std::string> mistakes[] = {
      {"gpt", "{}", "planner or PROVIDER:NAME"},
      {"openai:", "{}", "planner or PROVIDER:NAME"},
      {"planner", "{", "not JSON"},
      {"planner", "[]", "must be an object"},
      {"planner", R"({"openai:m":{"price":{"input":1}}})", "output"},
      {"planner", R"({"openai:m":{"price":{"input":-1,"output":1}}})", "input"},
      {"planner", R"({"openai:m":{"prices":{}}})", "prices"},
      {"planner", R"({"openai:m":{"contextTokens":4096,"maxOutputTokens":4000}})", "at most half"}};
  for (const auto& [model, file, expected] : mistakes) {
    EXPECT_THAT(readSettings(model, file).error().message, HasSubstr(expected));
  }
  EXPECT_THAT(settingsAt("openai:m", "nowhere").error().message, HasSubstr("The address is not usable"));
  EXPECT_THAT(settingsAt("azure:m", "").error().message, HasSubstr("The address is missing"));
  EXPECT_THAT(settingsAt("openai:m", "", "a\nb").error().message, HasSubstr("control character"));
}

TEST(Settings, ComeFromTheFileAndTheEnvironment) {
  setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1", 1);
  setenv("ANTHROPIC_API_KEY", "key", 1);
  const auto models = readSettings("anthropic:a", R"({"openai:qwen3:8b":{"contextTokens":8192}})").value();
  ASSERT_EQ(models.size(), 2);
  EXPECT_EQ(models[0].id, "qwen3:8b");
  EXPECT_EQ(models[0].maxOutputTokens, 2048);
  EXPECT_EQ(models[1].name(), "anthropic:a");
  EXPECT_EQ(models[1].maxOutputTokens, 32'000);
  EXPECT_THAT(readSettings("planner", R"({"openai:m":{},"openai:m":{}})").error().message,
              HasSubstr("twice"));
}

TEST(Settings, OfAHostedModelNeedAKey) {
  for (const auto& [name, url] : {std::pair("anthropic:m", ""), std::pair("openai:m", ""),
                                  std::pair("openai:m", "https://openrouter.ai/api/v1"),
                                  std::pair("azure:m", "https://shop.openai.azure.com")}) {
    EXPECT_THAT(settingsAt(name, url, "").error().message, HasSubstr("The API key is missing")) << name;
  }
  EXPECT_TRUE(settingsAt("openai:m", "http://127.0.0.1:11434/v1", ""));
}

TEST(Settings, ChooseTheProtocolAndItsAddress) {
  const std::tuple<std::string_view, std::string, std::string_view> expectations[] = {
      {"openai:m", "", "https://api.openai.com/v1/responses"},
      {"openai:m", "https://eu.api.openai.com/v1", "https://eu.api.openai.com/v1/responses"},
      {"openai:m", "https://proxy.example/v1/", "https://proxy.example/v1/chat/completions"},
      {"openai-chat:m", "", "https://api.openai.com/v1/chat/completions"},
      {"openai-responses:m", "https://proxy.example", "https://proxy.example/responses"},
      {"azure:m", "https://shop.openai.azure.com/", "https://shop.openai.azure.com/openai/v1/responses"},
      {"azure:m", "https://shop.openai.azure.com/openai/v1",
       "https://shop.openai.azure.com/openai/v1/responses"},
      {"anthropic:m", "", "https://api.anthropic.com/v1/messages"}};
  for (const auto& [name, baseUrl, expected] : expectations) {
    const ModelSettings settings = settingsAt(name, baseUrl).value();
    EXPECT_EQ(settings.baseUrl.text().append(settings.vendor->protocol(settings)->path()), expected);
  }
}

}  // namespace
}  // namespace mcpstack::models
