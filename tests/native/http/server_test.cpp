#include <gmock/gmock.h>

#include <semaphore>
#include <thread>

#include "native/net/dial.h"
#include "native/net/head.h"
#include "native/net/http_client.h"
#include "shared/core/json.h"
#include "tests/support/loopback_server.h"

namespace mcpstack::http {
namespace {

using namespace std::literals;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

Response echo(const Request& request) {
  return {.contentType = "text/plain", .body = request.method + " " + request.body};
}

// Holds a stream open at /held, and echoes elsewhere.
Response holdOrEcho(const Request& request) {
  if (request.path != "/held") return echo(request);
  return {.stream = [](Stream& stream) {
    while (stream.isOpen()) {
      std::this_thread::sleep_for(20ms);
    }
    stream.write("goodbye");
  }};
}

std::unique_ptr<net::Connection> sendRaw(const LoopbackServer& server, std::string_view bytes) {
  auto connection = net::connectToAny(server.url(), {"127.0.0.1"}, net::Cutoff(60s)).value();
  connection->write(bytes);
  return connection;
}

std::string readToEnd(net::Connection& connection) {
  std::string text;
  while (connection.readLine(text, SIZE_MAX)) {
  }
  EXPECT_FALSE(connection.timedOut());
  return text;
}

std::string roundTrip(const LoopbackServer& server, std::string_view bytes) {
  const auto connection = sendRaw(server, bytes);
  connection->stopWriting();
  return readToEnd(*connection);
}

// "413 too_large"
std::string refusalIn(std::string_view response) {
  const Json body = Json::literal(response.substr(response.find("\r\n\r\n")));
  EXPECT_NE(body["error"]["message"].string(), "");
  return std::string(response.substr("HTTP/1.1 "sv.size(), 4)).append(body["error"]["code"].string());
}

TEST(Server, HandsOverTheRequestUntouched) {
  const LoopbackServer server(echo);
  const std::string response =
      roundTrip(server,
                "POST /a%2Fb?x=1%2C2&y HTTP/1.1\r\nCookie: a=%0A\r\nRange: items=0-1\r\n"
                "Accept-Encoding: gzip\r\nContent-Type: multipart/form-data\r\n"
                "Content-Length: 4\r\n\r\na=&b");
  EXPECT_THAT(response, AllOf(StartsWith("HTTP/1.1 200"), HasSubstr("Content-Type: text/plain"),
                              EndsWith("POST a=&b")));
  const Request seen = server.requests().at(0);
  EXPECT_EQ(seen.path, "/a%2Fb");
  EXPECT_EQ(seen.query, "x=1%2C2&y");
  EXPECT_EQ(headerValue(seen.headers, "cookie"), "a=%0A");
  EXPECT_EQ(seen.peer, "127.0.0.1");
}

TEST(Server, AnswersPipelinedRequestsOfEveryFraming) {
  const LoopbackServer server(echo);
  const std::string response =
      roundTrip(server,
                "POST / HTTP/1.1\r\n\r\n"
                "PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n1\r\nb\r\n0\r\n\r\n"
                "GET / HTTP/1.1\r\nContent-Length: 1\r\n\r\nc"
                "HEAD / HTTP/1.1\r\n\r\n");
  EXPECT_THAT(response, AllOf(HasSubstr("POST HTTP/1.1 200"), HasSubstr("PUT abHTTP/1.1 200"),
                              HasSubstr("GET cHTTP/1.1 200"), EndsWith("\r\n\r\n")));
  EXPECT_THAT(response.substr(response.rfind("HTTP/1.1")), HasSubstr("Content-Length: 5\r\n"));
}

TEST(Server, WritesHeadersAsGivenAndKeepsTheConnectionAfterAnError) {
  const LoopbackServer server([](const Request&) {
    return Response{.status = 404,
                    .headers = {{"Set-Cookie", "a=1"}, {"Set-Cookie", "b=2"}, {"X-Split", "a\r\nX-Evil: 1"}}};
  });
  EXPECT_THAT(roundTrip(server, "GET / HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\n\r\n"),
              AllOf(HasSubstr("a=1"), HasSubstr("b=2"), Not(HasSubstr("X-Evil")), Not(HasSubstr("close"))));
  EXPECT_EQ(server.requests().size(), 2);
}

TEST(Server, SendsNoBodyWhereHttpHasNone) {
  const LoopbackServer server(
      [](const Request& request) { return Response{.status = std::stoi(request.query), .body = "body"}; });
  for (const char* request : {"GET /?204 HTTP/1.1\r\n\r\n", "GET /?304 HTTP/1.1\r\n\r\n"}) {
    EXPECT_THAT(roundTrip(server, request), AllOf(Not(HasSubstr("Content-Length")), EndsWith("\r\n\r\n")));
  }
  EXPECT_THAT(roundTrip(server, "HEAD / HTTP/1.1\r\nContent-Length: -1\r\n\r\n"),
              AllOf(StartsWith("HTTP/1.1 400 Bad Request"), EndsWith("\r\n\r\n")));
}

TEST(Server, RefusesMalformedRequests) {
  const LoopbackServer server(echo);
  for (const char* request :
       {"hello\r\n\r\n", "GET / HTTP/2.0\r\n\r\n", "GET / HTTP/1.1\nA: b\n\n",
        "GET / HTTP/1.1\r\nA : b\r\n\r\n", "POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
        "POST / HTTP/1.1\r\nContent-Length: 5\r\n\r\nab",
        "POST / HTTP/1.1\r\nContent-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
        "POST / HTTP/1.1\r\nTransfer-Encoding: gzip\r\n\r\n"}) {
    EXPECT_EQ(refusalIn(roundTrip(server, request)), "400 invalid_argument") << request;
  }
  EXPECT_EQ(refusalIn(roundTrip(server, "GET /" + std::string(net::maxHeadBytes, 'a'))), "431 too_large");
  EXPECT_THAT(server.requests(), testing::IsEmpty());
}

TEST(Server, RefusesALargeBodyWithoutWaitingForIt) {
  const auto limitOf = [](const Request& request) { return request.path == "/small" ? 2 : SIZE_MAX; };
  const LoopbackServer server(echo, {.maxBodyBytes = 4, .bodyLimit = limitOf});
  for (const char* request : {"POST / HTTP/1.1\r\nContent-Length: 5\r\nExpect: 100-continue\r\n\r\n",
                              "POST /small HTTP/1.1\r\nContent-Length: 3\r\n\r\n",
                              "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nabcde\r\n"}) {
    EXPECT_EQ(refusalIn(readToEnd(*sendRaw(server, request))), "413 too_large") << request;
  }
  EXPECT_THAT(roundTrip(server, "POST / HTTP/1.1\r\nContent-Length: 4\r\nExpect: 100-continue\r\n\r\nabcd"),
              AllOf(StartsWith("HTTP/1.1 100"), EndsWith("POST abcd")));

  const net::Request upload{.method = "POST", .url = server.url(), .body = std::string(8'000'000, 'x')};
  EXPECT_EQ(net::HttpClient(server.policy()).send(upload).value().status, 413);
}

TEST(Server, NeverShowsAnException) {
  const LoopbackServer server([](const Request& request) -> Response {
    if (request.path == "/") throw std::runtime_error("private detail");
    return {.stream = [](Stream& stream) {
      stream.write("begun");
      throw std::runtime_error("private detail");
    }};
  });
  const std::string response = roundTrip(server, "GET / HTTP/1.1\r\n\r\n");
  EXPECT_EQ(refusalIn(response), "500 internal");
  EXPECT_THAT(response, Not(HasSubstr("private")));
  EXPECT_THAT(roundTrip(server, "GET /stream HTTP/1.1\r\n\r\n"), EndsWith("5\r\nbegun\r\n"));
}

TEST(Server, ChunksAStreamUnlessTheClientCannotReadChunks) {
  const LoopbackServer server([](const Request&) { return eventStreamResponse({"a", "", "bc"}); });
  EXPECT_THAT(roundTrip(server, "GET / HTTP/1.1\r\n\r\nPUT / HTTP/1.1\r\n\r\n"),
              HasSubstr("0\r\n\r\nHTTP/1.1 200"));
  EXPECT_THAT(roundTrip(server, "GET / HTTP/1.1\r\n\r\n"),
              AllOf(HasSubstr("text/event-stream"), EndsWith("1\r\na\r\n2\r\nbc\r\n0\r\n\r\n")));
  EXPECT_THAT(readToEnd(*sendRaw(server, "GET / HTTP/1.0\r\n\r\n")), EndsWith("\r\n\r\nabc"));
}

TEST(Server, TellsAStreamThatItsClientHasGone) {
  std::binary_semaphore ended(0);
  const LoopbackServer server([&](const Request& request) {
    return Response{.stream = [&, hold = holdOrEcho(request).stream](Stream& stream) {
      hold(stream);
      ended.release();
    }};
  });
  EXPECT_TRUE(net::readHead(*sendRaw(server, "GET /held HTTP/1.1\r\n\r\n")));
  EXPECT_TRUE(ended.try_acquire_for(60s));
}

TEST(Server, StrandsNoConnectionInABurstOfHeldStreams) {
  const LoopbackServer server(holdOrEcho);
  std::vector<std::unique_ptr<net::Connection>> held(300);
  std::ranges::generate(held, [&] { return sendRaw(server, "GET /held HTTP/1.1\r\n\r\n"); });
  for (const auto& connection : held) {
    EXPECT_EQ(net::readHead(*connection).value().firstLine, "HTTP/1.1 200 OK");
  }
  EXPECT_THAT(roundTrip(server, "GET / HTTP/1.1\r\n\r\n"), EndsWith("GET "));
}

TEST(Server, Answers503PastTheCapAndRecovers) {
  const LoopbackServer server(holdOrEcho, {.maxConnections = 1});
  auto held = sendRaw(server, "GET /held HTTP/1.1\r\n\r\n");
  ASSERT_TRUE(net::readHead(*held));
  EXPECT_EQ(refusalIn(roundTrip(server, "GET / HTTP/1.1\r\n\r\n")), "503 unavailable");

  held->stopWriting();
  readToEnd(*held);
  EXPECT_THAT(roundTrip(server, "GET / HTTP/1.1\r\n\r\n"), StartsWith("HTTP/1.1 200"));
}

TEST(Server, AnswersTheHealthCheckPastTheCapEvenBehindSilentClients) {
  const LoopbackServer server(holdOrEcho, {.maxConnections = 1, .healthPath = "/health"});
  const auto held = sendRaw(server, "GET /held HTTP/1.1\r\n\r\n");
  ASSERT_TRUE(net::readHead(*held));
  std::vector<std::unique_ptr<net::Connection>> silent(20);
  std::ranges::generate(silent, [&] { return sendRaw(server, ""); });
  EXPECT_THAT(roundTrip(server, "GET /health HTTP/1.1\r\n\r\n"), StartsWith("HTTP/1.1 200"));
  EXPECT_EQ(refusalIn(roundTrip(server, "GET / HTTP/1.1\r\n\r\n")), "503 unavailable");
  EXPECT_EQ(refusalIn(readToEnd(*silent.front())), "503 unavailable");
}

TEST(Server, KeepsNoMoreThanHalfOfItsPlacesForIdleConnections) {
  const LoopbackServer server(echo, {.maxConnections = 4});
  std::vector<std::unique_ptr<net::Connection>> idle;
  for (const std::string_view expected : {"", "", "close"}) {
    idle.push_back(sendRaw(server, "HEAD / HTTP/1.1\r\n\r\n"));
    EXPECT_EQ(headerValue(net::readHead(*idle.back()).value().headers, "Connection"), expected);
  }
}

TEST(Server, StopClosesIdleConnectionsAndLetsStreamsFinish) {
  LoopbackServer server(holdOrEcho);
  const auto idle = sendRaw(server, "HEAD / HTTP/1.1\r\n\r\n");
  const auto held = sendRaw(server, "GET /held HTTP/1.1\r\n\r\n");
  ASSERT_TRUE(net::readHead(*idle) && net::readHead(*held));
  server.stop();
  EXPECT_EQ(readToEnd(*idle), "");
  EXPECT_EQ(readToEnd(*held), "7\r\ngoodbye\r\n0\r\n\r\n");
  EXPECT_TRUE(Server::listen({.port = server.port()}));
}

TEST(Server, NamesWhyItCannotListen) {
  const LoopbackServer first(echo);
  EXPECT_EQ(
      Server::listen({.port = first.port()}).error().message,
      "Cannot listen on 127.0.0.1 port " + std::to_string(first.port()) + ": the port is already in use.");
  EXPECT_THAT(Server::listen({.host = ""}).error().message,
              HasSubstr("not an IP address or a known host name"));
  EXPECT_THAT(Server::listen({.port = 70000}).error().message, HasSubstr("up to 65535"));
}

}  // namespace
}  // namespace mcpstack::http
