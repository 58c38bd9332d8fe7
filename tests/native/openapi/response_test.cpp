#include "tests/native/openapi/support.h"

namespace mcpstack::openapi {
namespace {

ToolResult answer(int status, const std::string& type, const std::string& body) {
  return readResponse(
      net::Response{status, {{"content-type", type}}, body, address("https://api.test/a?key=1")});
}

std::string errorText(const std::string& body) {
  return answer(400, "", body).error().message.substr(std::string_view("The API answered 400: ").size());
}

TEST(Response, JsonIsStructured) {
  EXPECT_EQ(answer(200, "application/hal+json; charset=utf-8", R"({"a": 1})")->structured.dump(),
            R"({"a":1})");
  EXPECT_EQ(answer(200, "application/json", "[1]")->structured.dump(), R"({"result":[1]})");
  EXPECT_EQ(answer(201, "application/json", "1")->statusCode, 201);
}

TEST(Response, TextStaysText) {
  EXPECT_EQ(answer(200, "text/plain", "12")->content.dump(), R"([{"type":"text","text":"12"}])");
  EXPECT_EQ(answer(200, "application/json", "{broken")->forModel().text, "{broken");
  EXPECT_EQ(answer(204, "application/json", "")->forModel().text, "The API answered 204 with no content.");
}

TEST(Response, BytesBecomeContentBlocks) {
  EXPECT_EQ(answer(200, "image/png", "\x89P")->content.dump(),
            R"([{"type":"image","data":"iVA=","mimeType":"image/png"}])");
  EXPECT_EQ(answer(200, "application/pdf", "%P")->content.at(0)["resource"].dump(),
            R"({"uri":"https://api.test/a","mimeType":"application/pdf","blob":"JVA="})");
}

TEST(Response, ErrorsCarryTheirStageAndStatus) {
  EXPECT_EQ(answer(401, "", "").error().stage, Stage::auth);
  EXPECT_EQ(answer(403, "", "").error().stage, Stage::auth);
  const Failure failure =
      answer(503, "text/html", "<html><style>p{}</style><h1>Down</h1>\n<p>Try later").error();
  EXPECT_EQ(failure.stage, Stage::upstream);
  EXPECT_EQ(failure.statusCode, 503);
  EXPECT_EQ(failure.text(), "upstream_failed: The API answered 503: Down Try later");
  EXPECT_LT(errorText(std::string(1'000'000, 'x')).size(), 700);
}

TEST(Response, ErrorsHideSecrets) {
  const QueryParameters cases = {
      {R"({"password": "two \" words", "user": "ann"})", R"({"password":"[redacted]","user":"ann"})"},
      {"Authorization: Bearer abc.def was refused", "Authorization: Bearer [redacted] was refused"},
      {"GET /a?api_key=short&page=2", "GET /a?api_key=[redacted]&page=2"},
      {"Bad key 'hunter22'", "Bad key '[redacted]'"},
      {"Unknown 0123456789abcdef0123456789abcdef", "Unknown [redacted]"},
      {"At postgres://app:pw@db/main", "At postgres://[redacted]@db/main"},
  };
  for (const auto& [body, excerpt] : cases) {
    EXPECT_EQ(errorText(body), excerpt);
  }
  const std::string harmless =
      "The token expired at 2030-01-02T03:04:05Z for 123e4567-e89b-12d3-a456-426614174000";
  EXPECT_EQ(errorText(harmless), harmless);
}

}  // namespace
}  // namespace mcpstack::openapi
