#include "shared/session/guard.h"

#include <gmock/gmock.h>

namespace mcpstack::session {
namespace {

TEST(Guard, OrdinaryValuesPass) {
  for (
      const std::string_view result : {
          R"({"accountId":"acct_123","visibleTicketIds":["T-100"],"key":"PROJ-12","token":"ETH"})",
          R"({"id":"3f2b8c1e-5d4a-4e7b-9c0d-1a2b3c4d5e6f","sha":"9fceb02d0ae598e95dc970b74767f19372d61af8"})",
          R"({"nextPageToken":"eyJvZmZzZXQiOjEwMCwibGltaXQiOjUwfQ","tokenCount":12,"sessionId":"s_81726354"})",
          R"({"hasPassword":true,"password":"","apiKeyId":"key_12","embedKey":"mcpstack_pk_0123456789abcdefgh"})",
          R"({"slug":"task-move-the-billing-export-to-the-new-warehouse-by-friday"})",
          "Send Authorization: Bearer YOUR_TOKEN, or reset your password.",
      }) {
    EXPECT_TRUE(checkResult(result)) << result;
  }
}

TEST(Guard, CredentialsAreWithheldByNameOrByForm) {
  const std::string filler(40, 'a');
  for (const std::string& result : std::initializer_list<std::string>{
           R"({"user":{"password":"x"}})",
           R"([{"X-Api-Key":"x"}])",
           R"({"client_secret":["x"]})",
           R"({"token":")" + filler + R"("})",
           R"({"note":"see eyJhbGciOiJub25lIn0.eyJzdWIiOiJ1c2VyXzEifQ.x"})",
           R"({"route":"/callback?access_token=)" + filler + R"("})",
           "-----BEGIN RSA PRIVATE KEY-----",
           "key: sk-" + filler,
           "mcpstack_sk_" + filler,
       }) {
    EXPECT_FALSE(checkResult(result)) << result;
  }
}

TEST(Guard, OnlyTheOversizedPartOfAContextIsWithheld) {
  std::string warning;
  const Json context =
      Json::object({{"page", "a"}, {"html", std::string(maxContextBytes, 'x')}, {"tab", "b"}});
  EXPECT_EQ(sendableContext(context, warning).dump(), R"({"page":"a","tab":"b"})");
  EXPECT_EQ(warning, R"("html" in appContext was withheld: the context may have at most 16 kB.)");
}

}  // namespace
}  // namespace mcpstack::session
