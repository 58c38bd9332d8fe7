#include <gmock/gmock.h>

#include "native/net/http_client.h"
#include "tests/support/loopback_server.h"

namespace mcpstack::net {
namespace {

using testing::HasSubstr;

http::Response echoBody(const http::Request& request) {
  return {.body = request.body};
}

http::Response redirectTo(std::string location, int status = 302) {
  return {.status = status, .headers = {{"Location", std::move(location)}}};
}

TEST(HttpClient, SendsTheRequestAsItStands) {
  const LoopbackServer server(echoBody);
  const std::string body(300'000, 'x');
  const auto response =
      HttpClient(server.policy())
          .send(
              {.method = "PUT",
               .url = server.url("/a;b=1,2/../%2f+.?ids=1%2C2,3&q=a%20b+c&flag&f[a]=|"),
               .headers = {{"X-Note", "100%25"}, {"X-Empty", ""}, {"Content-Length", "1"}, {"Host", "other"}},
               .credentials = {{"X-Key", "k"}},
               .body = body});
  EXPECT_EQ(response.value().body, body);

  const http::Request seen = server.requests().at(0);
  EXPECT_EQ(seen.path, "/a;b=1,2/../%2f+.");
  EXPECT_EQ(seen.query, "ids=1%2C2,3&q=a%20b+c&flag&f[a]=|");
  EXPECT_EQ(headerValue(seen.headers, "X-Note"), "100%25");
  EXPECT_THAT(seen.headers, testing::Contains(testing::Pair("X-Empty", "")));
  EXPECT_EQ(headerValue(seen.headers, "X-Key"), "k");
  EXPECT_EQ(headerValue(seen.headers, "Host"), server.authority());
  EXPECT_EQ(headerValue(seen.headers, "Content-Type"), "");
}

TEST(HttpClient, RefusesWhatWouldBreakOutOfItsLine) {
  const LoopbackServer server(echoBody);
  HttpClient client(server.policy());
  const Failure header =
      client.send({.url = server.url(), .credentials = {{"X-Key", "hunter2\r\nX: y"}}}).error();
  EXPECT_EQ(header.text(),
            R"(invalid_argument: The header "X-Key" holds a line break or another control character.)");

  Url url = server.url();
  url.path = "/a b";
  EXPECT_EQ(client.send({.url = url}).error().code, Code::invalid_argument);
  EXPECT_THAT(server.requests(), testing::IsEmpty());
}

TEST(HttpClient, RefusesAnAddressThatIsTooLongAndSendsNothing) {
  const LoopbackServer server(echoBody);
  for (const std::size_t size : {2'000'000, 9'000'000}) {
    Url url = server.url();
    url.path += std::string(size, 'x');
    const Attempt<Response> response = HttpClient(server.policy()).send({.method = "DELETE", .url = url});
    ASSERT_FALSE(response);
    EXPECT_THAT(response.error().message, HasSubstr("over 512 KiB"));
    EXPECT_FALSE(response.error().inDoubt);
  }
  EXPECT_THAT(server.requests(), testing::IsEmpty());
}

TEST(HttpClient, RefusesAPrivateAddressAlsoAfterARedirect) {
  const LoopbackServer hidden(echoBody);
  const LoopbackServer allowed([&](const http::Request&) { return redirectTo(hidden.address()); });
  HttpClient client(allowed.policy());
  const Url byName = Url::parse("http://localhost:" + std::to_string(hidden.port())).value();
  for (const Url& url : {hidden.url(), byName, allowed.url()}) {
    const Failure failure = client.send({.url = url}).error();
    EXPECT_EQ(failure.code, Code::invalid_argument);
    EXPECT_EQ(failure.stage, Stage::address);
    EXPECT_THAT(failure.message, HasSubstr("--allow-upstream"));
  }
  EXPECT_THAT(hidden.requests(), testing::IsEmpty());
}

TEST(HttpClient, ReachesANameThroughItsAllowedAddress) {
  const LoopbackServer server(echoBody);
  const Url url = Url::parse("http://localhost:" + std::to_string(server.port())).value();
  HttpClient client(server.policy());
  EXPECT_EQ(client.send({.url = url}).value().status, 200);
  EXPECT_EQ(client.probe(url, std::chrono::seconds(30)).at(0).detail, "Resolved to 127.0.0.1.");
}

TEST(HttpClient, KeepsCredentialsToTheirOrigin) {
  std::string otherAddress;
  const LoopbackServer home([&](const http::Request& request) {
    if (request.path == "/start") return redirectTo("next");
    return request.path == "/next" ? redirectTo(otherAddress) : http::Response{};
  });
  const LoopbackServer other([&](const http::Request&) { return redirectTo(home.address("/back")); });
  otherAddress = other.address();

  const auto response =
      HttpClient(AddressPolicy::allowing({home.authority(), other.authority()}).value())
          .send({.url = home.url("/start"), .headers = {{"Cookie", "c"}}, .credentials = {{"X-Key", "k"}}});
  EXPECT_EQ(response.value().url.path, "/back");
  const auto secretsIn = [](const http::Request& request) {
    return std::string(headerValue(request.headers, "X-Key")).append(headerValue(request.headers, "Cookie"));
  };
  EXPECT_EQ(secretsIn(home.requests().at(1)), "kc");
  EXPECT_EQ(secretsIn(other.requests().at(0)), "");
  EXPECT_EQ(secretsIn(home.requests().at(2)), "");
}

TEST(HttpClient, FollowsAWriteOnlyWhereItKeepsItsMethodAndOrigin) {
  const LoopbackServer other(echoBody);
  const LoopbackServer home([&](const http::Request& request) {
    if (request.path == "/same") return redirectTo("/echo", 307);
    if (request.path == "/away") return redirectTo(other.address(), 308);
    return request.path == "/found" ? redirectTo("/echo") : echoBody(request);
  });
  HttpClient client(AddressPolicy::unrestricted());
  const auto post = [&](std::string_view path) {
    return client.send({.method = "POST", .url = home.url(path), .body = "order"}).value();
  };
  EXPECT_EQ(post("/same").body, "order");
  EXPECT_EQ(post("/away").status, 308);
  EXPECT_EQ(post("/found").status, 302);
  EXPECT_THAT(other.requests(), testing::IsEmpty());
}

TEST(HttpClient, FollowsFiveRedirects) {
  const LoopbackServer server([](const http::Request&) { return redirectTo("/again"); });
  EXPECT_THAT(HttpClient(server.policy()).send({.url = server.url()}).error().message,
              HasSubstr("more than 5 times"));
  EXPECT_EQ(server.requests().size(), 6);
}

TEST(HttpClient, LimitsTheResponse) {
  const LoopbackServer server([](const http::Request& request) {
    const std::string half(1024, 'x');
    return request.path == "/chunked" ? eventStreamResponse({half, half})
                                      : http::Response{.body = half + half};
  });
  HttpClient client(server.policy());
  for (const char* path : {"/sized", "/chunked"}) {
    EXPECT_EQ(client.send({.url = server.url(path), .maxResponseBytes = 2048}).value().body.size(), 2048);
    EXPECT_THAT(client.send({.url = server.url(path), .maxResponseBytes = 2047}).error().message,
                HasSubstr("more than 2047 bytes"));
  }
}

TEST(HttpClient, StreamsOnlyASuccessAndStopsWhenTheReaderDoes) {
  const LoopbackServer server([](const http::Request& request) {
    if (request.path == "/error") return jsonResponse("{}", 500);
    return http::Response{.stream = [](http::Stream& stream) {
      while (stream.write("x")) {
      }
    }};
  });
  HttpClient client(server.policy());
  std::string read;
  const BodyReader reader = [&](const Response&, std::string_view piece) {
    return read.append(piece).size() < 3;
  };
  EXPECT_EQ(client.send({.url = server.url("/error")}, reader).value().body, "{}");
  EXPECT_EQ(client.send({.url = server.url("/endless")}, reader).value().body, "");
  EXPECT_THAT(read, testing::StartsWith("xxx"));
}

}  // namespace
}  // namespace mcpstack::net
