#include "native/agent/guardrails/unverified.h"

#include <gmock/gmock.h>

namespace mcpstack::agent {
namespace {

std::string noteOn(std::string_view answer, models::AgentKind kind = models::AgentKind::customer) {
  const Message question{.content = "Is it at https://shop.example/cart?",
                         .context = R"({"orderId":"ord_55"})"};
  const Message earlier{.role = Speaker::assistant, .content = "See https://shop.example/invented"};
  const Message result{
      .role = Speaker::tool,
      .content =
          R"({"id":"T-100","number":12,"url":"https://git.example/issues/12","body":"Ask\nops@shop.example"})"};
  const std::vector<Tool> tools{{"list_2fa_keys", "See https://docs.example/keys.", "{}"}};
  return unverifiedNote(answer, {.kind = kind,
                                 .instructions = "Help is at https://help.example",
                                 .tools = tools,
                                 .messages = {&question, &earlier, &result}});
}

TEST(Unverified, LeavesAloneWhatTheModelWasGiven) {
  for (const std::string_view answer :
       {"[T-100](https://git.example/issues/12#top) is #12, see https://git.example/.",
        "**ord_55**, or `T-100`",
        "Yes: https://shop.example/cart. Try <https://help.example/> or https://docs.example/keys",
        "Write to ops@shop.example",
        "UTF-8, SHA-256, a follow-up on 2027-01-02, created_at, sdk@1.2.3, list_2fa_keys"}) {
    EXPECT_EQ(noteOn(answer), "") << answer;
  }
}

TEST(Unverified, NamesWhatItWasNot) {
  for (const std::string claim : {"https://git.example/issues/1", "https://shop.example/invented",
                                  "www.elsewhere.example", "T-10", "ord_56", "#13", "cus_9s6XKzkNRiz8",
                                  "123e4567-e89b-12d3-a456-426614174000", "billing@shop.example"}) {
    for (const std::string& answer :
         {"It is " + claim + ".", "```\n" + claim + "\n```", "(**" + claim + "**)"}) {
      EXPECT_EQ(noteOn(answer),
                "\n\n**Unverified:** `" + claim + "` is in no result or message of this conversation.");
    }
  }
  EXPECT_THAT(noteOn("[It](/mcp-servers/srv_orders) has gw_main", models::AgentKind::dashboard),
              testing::HasSubstr("`srv_orders`, `gw_main` are"));
}

}  // namespace
}  // namespace mcpstack::agent
