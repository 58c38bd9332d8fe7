#include <gmock/gmock.h>

#include "shared/dashboard/client_config.h"
#include "shared/dashboard/contrast.h"
#include "shared/dashboard/embed_code.h"

namespace mcpstack::dashboard {
namespace {

TEST(ClientConfig, ACommandIsSafeInAShell) {
  const McpEndpoint endpoint{"srv_a", "Billing; rm -rf (EU)", "https://example.test/it's",
                             EndpointAccess::key};
  EXPECT_EQ(clientConfig({McpClient::claudeCode, endpoint}).text,
            R"(claude mcp add --transport http billing-rm-rf-eu 'https://example.test/it'\''s' )"
            "--header 'Authorization: Bearer YOUR_API_KEY'");
}

TEST(ClientConfig, ANameWithoutLatinLettersGivesWayToTheId) {
  const McpEndpoint endpoint{"srv_a", "请求", "https://example.test", EndpointAccess::oauth};
  EXPECT_EQ(Json::literal(clientConfig({McpClient::vsCode, endpoint}).text),
            Json::literal(R"({"servers": {"srv_a": {"type": "http", "url": "https://example.test"}}})"));
}

TEST(EmbedCode, EscapesEachValueForItsLanguage) {
  Embedding embedding = fromJson<Embedding>(Json::literal(R"({
    "attributes": {"agentId": "agt_a", "mode": "", "welcomeMessage": "Say \"hi\" & <go>"},
    "suggestions": ["</script>"]})"));
  EXPECT_EQ(embedCode(embedding), R"(<script src="/sdk/mcpstack.js" defer></script>
<mcpstack-chat
  agent-id="agt_a"
  welcome-message="Say &quot;hi&quot; &amp; &lt;go&gt;"
></mcpstack-chat>
<script type="module">
  const chat = document.querySelector('[agent-id="agt_a"]');
  chat.suggestions = ["\u003c/script>"];
</script>)");

  embedding.format = EmbedFormat::react;
  EXPECT_THAT(embedCode(embedding), testing::HasSubstr(R"(
      agentId="agt_a"
      welcomeMessage={"Say \"hi\" & \u003cgo>"}
      suggestions={["\u003c/script>"]}
    />)"));
}

TEST(Contrast, TextIsBlackOnLightColorsAndWhiteOnDarkOnes) {
  EXPECT_EQ(textColorOn("#00ff00"), "#000000");
  EXPECT_EQ(textColorOn("#0000ff"), "#ffffff");
  EXPECT_EQ(textColorOn("#767676"), "#000000");
  EXPECT_EQ(textColorOn("#747474"), "#ffffff");
}

}  // namespace
}  // namespace mcpstack::dashboard
