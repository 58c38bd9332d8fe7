#include <gmock/gmock.h>
#include <link.h>
#include <sys/auxv.h>

#include <format>
#include <semaphore>
#include <span>
#include <thread>

#include "native/net/http_client.h"
#include "shared/core/json.h"
#include "tests/support/loopback_server.h"
#include "tests/support/raw_socket.h"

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
    stream.write("begun");
    while (stream.isOpen()) {
      std::this_thread::sleep_for(20ms);
    }
    stream.write("goodbye");
  }};
}

// Connects and sends the bytes, adding a Host header after each HTTP/1.1 request line.
std::unique_ptr<RawSocket> sendRaw(const LoopbackServer& server, std::string_view bytes) {
  auto socket = std::make_unique<RawSocket>();
  EXPECT_TRUE(socket->connectTo(server.port()));
  socket->write(replaceAll(bytes, " HTTP/1.1\r\n", " HTTP/1.1\r\nHost: test\r\n"));
  return socket;
}

std::string roundTrip(const LoopbackServer& server, std::string_view bytes) {
  const auto socket = sendRaw(server, bytes);
  socket->stopWriting();
  return socket->readToEnd();
}

// Waits for the start of a held stream.
bool hasBegun(const RawSocket& socket) {
  return socket.readThrough("begun\r\n").ends_with("begun\r\n");
}

// Returns the status and the error code, such as "413 too_large".
std::string refusalIn(std::string_view response) {
  const Json body = Json::literal(response.substr(response.find("\r\n\r\n")));
  EXPECT_NE(body["error"]["message"].string(), "");
  return std::string(response.substr("HTTP/1.1 "sv.size(), 4)).append(body["error"]["code"].string());
}

TEST(Server, HandsOverTheRequestUntouched) {
  const LoopbackServer server(echo);
  const std::string response =
      roundTrip(server,
                "POST /a%2Fb?x=1%2C2&y HTTP/1.1\r\nCookie: a=%0A\r\nRange: bytes=0-1\r\n"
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

TEST(Server, KeepsTheOrderOfHeadersWithOneName) {
  const LoopbackServer server(echo);
  std::string head = "GET / HTTP/1.1\r\n";
  std::vector<std::string> sent;
  for (int hop = 0; hop < 40; ++hop) {
    sent.push_back(std::to_string(hop));
    head += std::format("X-Forwarded-For: {0}\r\nX-Other-{0}: a\r\n", hop);
  }
  roundTrip(server, head + "\r\n");
  std::vector<std::string> seen;
  const Request request = server.requests().at(0);
  for (const auto& [name, value] : request.headers) {
    if (name == "X-Forwarded-For") seen.push_back(value);
  }
  EXPECT_EQ(seen, sent);
}

TEST(Server, AnswersRequestsOfEveryFramingOnOneConnection) {
  const LoopbackServer server(echo);
  const auto socket = sendRaw(server, "");
  for (const auto& [method, rest, ending] : std::vector<std::array<std::string, 3>>{
           {"POST", "\r\n", "\r\n\r\nPOST "},
           {"DELETE", "\r\n", "\r\n\r\nDELETE "},
           {"PUT", "Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n1\r\nb\r\n0\r\n\r\n", "\r\n\r\nPUT ab"},
           {"PATCH", "Content-Length: 9000\r\n\r\n" + std::string(8999, 'x') + "y", "xy"},
           {"HEAD", "\r\n", "\r\n\r\n"},
           {"GET", "Content-Length: 1\r\n\r\nc", "\r\n\r\nGET c"}}) {
    socket->write(std::format("{} / HTTP/1.1\r\nHost: test\r\n{}", method, rest));
    EXPECT_THAT(socket->readThrough(ending), AllOf(StartsWith("HTTP/1.1 200"), EndsWith(ending))) << method;
  }
  EXPECT_THAT(roundTrip(server, "HEAD / HTTP/1.1\r\n\r\n"), HasSubstr("Content-Length: 5\r\n"));
}

TEST(Server, NeverTakesThePipelinedRequestsBodyForARequest) {
  const LoopbackServer server(echo);
  // httplib reads 4,096 bytes at a time, so the next read would start at the inner request.
  std::string bytes =
      "GET /first HTTP/1.1\r\nHost: test\r\n\r\nPOST /second HTTP/1.1\r\nContent-Length: 5000\r\n\r\n";
  bytes.resize(4096, ' ');
  const auto socket = sendRaw(server, "");
  socket->write(bytes + "GET /inner HTTP/1.1\r\nHost: test\r\n\r\n");
  socket->stopWriting();
  EXPECT_THAT(socket->readToEnd(), AllOf(StartsWith("HTTP/1.1 200"), HasSubstr("Connection: close")));
  EXPECT_EQ(server.requests().size(), 1);
}

TEST(Server, DatesEveryResponse) {
  const LoopbackServer server(echo);
  for (const char* request : {"GET / HTTP/1.1\r\n\r\n", "hello\r\n\r\n"}) {
    EXPECT_THAT(roundTrip(server, request),
                testing::ContainsRegex("Date: [A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} [0-9]{4} [0-9:]{8} GMT"));
  }
}

TEST(Server, LimitsTheHeadAsAWhole) {
  const LoopbackServer server(echo);
  const auto withHeaders = [](int count, std::size_t size) {
    std::string head = "GET / HTTP/1.1\r\n";
    for (int index = 0; index < count; ++index) {
      head += "Cookie: " + std::string(size, 'a') + "\r\n";
    }
    return head + "\r\n";
  };
  EXPECT_THAT(roundTrip(server, withHeaders(1, 60'000)), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(roundTrip(server, "GET /" + std::string(60'000, 'a') + " HTTP/1.1\r\n\r\n"),
              StartsWith("HTTP/1.1 200"));
  for (const std::string& head : {withHeaders(1, 70'000), withHeaders(20, 4000), withHeaders(50, 60'000),
                                  "GET /" + std::string(70'000, 'a') + " HTTP/1.1\r\n\r\n"}) {
    EXPECT_EQ(refusalIn(roundTrip(server, head)), "431 too_large") << head.size();
  }
}

TEST(Server, WritesHeadersAsGivenAndKeepsTheConnectionAfterAnError) {
  const LoopbackServer server([](const Request&) {
    return Response{.status = 404,
                    .headers = {{"Set-Cookie", "a=1"}, {"Set-Cookie", "b=2"}, {"X-Split", "a\r\nX-Evil: 1"}}};
  });
  const auto socket = sendRaw(server, "GET / HTTP/1.1\r\n\r\n");
  EXPECT_THAT(socket->readHead(),
              AllOf(HasSubstr("a=1\r\nSet-Cookie: b=2"), Not(HasSubstr("X-Evil")), Not(HasSubstr("close"))));
  socket->write("GET / HTTP/1.1\r\nHost: test\r\n\r\n");
  EXPECT_THAT(socket->readHead(), StartsWith("HTTP/1.1 404"));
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
        "POST / HTTP/1.1\r\nTransfer-Encoding: gzip\r\n\r\n", "GET / HTTP/1.1\r\nHost: second\r\n\r\n",
        "POST / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab",
        "POST / HTTP/1.1\r\nContent-Length: %31\r\n\r\na", "GET http://test/ HTTP/1.1\r\n\r\n"}) {
    EXPECT_EQ(refusalIn(roundTrip(server, request)), "400 invalid_argument") << request;
  }
  const auto withoutHost = sendRaw(server, "");
  withoutHost->write("GET / HTTP/1.1\r\n\r\n");
  EXPECT_EQ(refusalIn(withoutHost->readToEnd()), "400 invalid_argument");
  EXPECT_THAT(server.requests(), testing::IsEmpty());
}

TEST(Server, RefusesALargeBodyWithoutWaitingForIt) {
  const auto limitOf = [](const Request& request) { return request.path == "/small" ? 2 : SIZE_MAX; };
  const LoopbackServer server(echo, {.maxBodyBytes = 4, .bodyLimit = limitOf});
  for (const char* request : {"POST / HTTP/1.1\r\nContent-Length: 5\r\nExpect: 100-continue\r\n\r\n",
                              "POST /small HTTP/1.1\r\nContent-Length: 3\r\n\r\n",
                              "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nabcde\r\n"}) {
    EXPECT_EQ(refusalIn(sendRaw(server, request)->readToEnd()), "413 too_large") << request;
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
  EXPECT_THAT(sendRaw(server, "GET /stream HTTP/1.1\r\n\r\n")->readToEnd(), EndsWith("5\r\nbegun\r\n"));
}

TEST(Server, ChunksAStreamUnlessTheClientCannotReadChunks) {
  const LoopbackServer server([](const Request&) { return eventStreamResponse({"a", "", "bc"}); });
  const auto socket = sendRaw(server, "GET / HTTP/1.1\r\n\r\n");
  EXPECT_THAT(socket->readThrough("\r\n0\r\n\r\n"),
              AllOf(HasSubstr("text/event-stream"), EndsWith("1\r\na\r\n2\r\nbc\r\n0\r\n\r\n")));
  socket->write("GET / HTTP/1.1\r\nHost: test\r\n\r\n");
  EXPECT_THAT(socket->readHead(), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(sendRaw(server, "GET / HTTP/1.0\r\n\r\n")->readToEnd(), EndsWith("\r\n\r\nabc"));
}

TEST(Server, TellsAStreamThatItsClientHasGone) {
  std::binary_semaphore ended(0);
  const LoopbackServer server([&](const Request& request) {
    return Response{.stream = [&, hold = holdOrEcho(request).stream](Stream& stream) {
      hold(stream);
      ended.release();
    }};
  });
  ASSERT_TRUE(hasBegun(*sendRaw(server, "GET /held HTTP/1.1\r\n\r\n")));
  EXPECT_TRUE(ended.try_acquire_for(60s));
}

TEST(Server, StrandsNoConnectionInABurstOfHeldStreams) {
  const LoopbackServer server(holdOrEcho);
  std::vector<std::unique_ptr<RawSocket>> held(300);
  std::ranges::generate(held, [&] { return sendRaw(server, "GET /held HTTP/1.1\r\n\r\n"); });
  for (const auto& connection : held) {
    EXPECT_TRUE(hasBegun(*connection));
  }
  EXPECT_THAT(roundTrip(server, "GET / HTTP/1.1\r\n\r\n"), EndsWith("GET "));
}

TEST(Server, Answers503PastTheCapAndRecovers) {
  const LoopbackServer server(holdOrEcho, {.maxConnections = 1});
  auto held = sendRaw(server, "GET /held HTTP/1.1\r\n\r\n");
  ASSERT_TRUE(hasBegun(*held));
  EXPECT_EQ(refusalIn(roundTrip(server, "GET / HTTP/1.1\r\n\r\n")), "503 unavailable");

  held->stopWriting();
  std::ignore = held->readToEnd();
  // A connection stops counting toward the limit a moment after its socket has closed.
  while (!roundTrip(server, "GET / HTTP/1.1\r\n\r\n").starts_with("HTTP/1.1 200")) {
    std::this_thread::sleep_for(1ms);
  }
}

TEST(Server, AnswersTheHealthCheckPastTheCapEvenBehindSilentClients) {
  const LoopbackServer server(holdOrEcho, {.maxConnections = 1, .healthPath = "/health"});
  const auto held = sendRaw(server, "GET /held HTTP/1.1\r\n\r\n");
  ASSERT_TRUE(hasBegun(*held));
  std::vector<std::unique_ptr<RawSocket>> silent(20);
  std::ranges::generate(silent, [&] { return sendRaw(server, ""); });
  EXPECT_THAT(roundTrip(server, "GET /health HTTP/1.1\r\n\r\n"), StartsWith("HTTP/1.1 200"));
  EXPECT_EQ(refusalIn(roundTrip(server, "GET / HTTP/1.1\r\n\r\n")), "503 unavailable");
  EXPECT_EQ(silent.front()->readToEnd(), "");
}

TEST(Server, CountsSilentConnectionsTowardTheirClientsShare) {
  const LoopbackServer server(
      echo, {.maxConnections = 8, .clientAt = [](const std::string& peer) { return peer; }});
  const std::array silent{sendRaw(server, ""), sendRaw(server, "")};
  EXPECT_EQ(refusalIn(roundTrip(server, "GET / HTTP/1.1\r\n\r\n")), "429 rate_limited");
}

TEST(Server, HangsUpOnAClientThatDripsItsHeadPastTheDeadline) {
  // A connection past the cap has the shortest deadline.
  const LoopbackServer server(echo, {.maxConnections = 0});
  const auto dripping = sendRaw(server, "GET / HTTP/1.1\r\nX: ");
  const std::jthread drip([&](const std::stop_token& stop) {
    while (!stop.stop_requested() && dripping->write("x")) {
      std::this_thread::sleep_for(100ms);
    }
  });
  EXPECT_EQ(refusalIn(dripping->readToEnd()), "400 invalid_argument");
}

TEST(Server, KeepsNoMoreThanHalfOfItsPlacesForIdleConnections) {
  const LoopbackServer server(echo, {.maxConnections = 4});
  std::vector<std::unique_ptr<RawSocket>> idle;
  for (const bool isClosed : {false, false, true}) {
    idle.push_back(sendRaw(server, "HEAD / HTTP/1.1\r\n\r\n"));
    EXPECT_EQ(idle.back()->readHead().contains("Connection: close"), isClosed);
  }
}

TEST(Server, StopClosesIdleConnectionsAndLetsStreamsFinish) {
  LoopbackServer server(holdOrEcho);
  const auto idle = sendRaw(server, "HEAD / HTTP/1.1\r\n\r\n");
  const auto held = sendRaw(server, "GET /held HTTP/1.1\r\n\r\n");
  ASSERT_TRUE(!idle->readHead().empty() && hasBegun(*held));
  server.stop();
  EXPECT_EQ(idle->readToEnd(), "");
  EXPECT_EQ(held->readToEnd(), "7\r\ngoodbye\r\n0\r\n\r\n");
  EXPECT_TRUE(Server::listen({.port = server.port()}));
}

// Every thread has a copy of the thread-local storage, and an open run has two threads.
TEST(Server, AddsLittleThreadLocalStorage) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const std::span segments(reinterpret_cast<const ElfW(Phdr)*>(getauxval(AT_PHDR)), getauxval(AT_PHNUM));
  const auto storage = std::ranges::find(segments, PT_TLS, &ElfW(Phdr)::p_type);
  ASSERT_NE(storage, segments.end());
  EXPECT_LT(storage->p_memsz, 1024);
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
