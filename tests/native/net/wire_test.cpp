#include <gmock/gmock.h>

#include <semaphore>

#include "native/net/http_client.h"
#include "tests/native/net/raw_server.h"

// Tests the client against peers that are odd, silent or gone.
namespace mcpstack::net {
namespace {

using namespace std::literals;
using testing::HasSubstr;

constexpr std::string_view okResponse = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";

Attempt<Response> receiveBytes(std::string_view bytes) {
  const RawServer server([&](RawSocket& connection) {
    if (takeRequest(connection)) connection.write(bytes);
  });
  return HttpClient(AddressPolicy::unrestricted()).send({.url = server.url()});
}

TEST(Wire, ReadsEveryFraming) {
  EXPECT_EQ(receiveBytes("HTTP/1.0 200\r\n\r\nuntil the end").value().body, "until the end");
  EXPECT_EQ(receiveBytes("HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n"s.append(okResponse)).value().body,
            "ok");
  EXPECT_EQ(receiveBytes("HTTP/1.1 304 Not Modified\r\nContent-Length: 9\r\n\r\n").value().status, 304);
  // The body is "ok", compressed with gzip.
  EXPECT_EQ(receiveBytes("HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n"
                         "\x1f\x8b\x08\0\0\0\0\0\0\x03\xcb\xcf\x06\0\x47\xdd\xdc\x79\x02\0\0\0"sv)
                .value()
                .body,
            "ok");
}

TEST(Wire, NamesWhatIsWrongWithAResponse) {
  for (const auto& [bytes, cause] : std::map<std::string, std::string>{
           {"", "closed the connection without answering"},
           {"HTTP/1.1 200 OK\r\nServer: cut", "did not answer in HTTP"},
           {"SSH-2.0-OpenSSH\r\n\r\n", "did not answer in HTTP"},
           {"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nok", "broke off"},
           {"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nok\r\n", "broke off"},
           {"HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nok", "did not answer in HTTP"},
           {"HTTP/1.1 200 OK\r\nX: " + std::string(std::size_t{64} << 10, 'x') + "\r\n\r\n",
            "64 KiB of headers"}}) {
    const Attempt<Response> response = receiveBytes(bytes);
    ASSERT_FALSE(response) << bytes;
    const Failure& failure = response.error();
    EXPECT_EQ(failure.stage, Stage::upstream);
    EXPECT_THAT(failure.message, HasSubstr(cause));
  }
}

TEST(Wire, ReusesAConnection) {
  const RawServer server([](RawSocket& connection) {
    while (takeRequest(connection)) {
      connection.write(okResponse);
    }
  });
  HttpClient client(AddressPolicy::unrestricted());
  for (int call = 0; call < 3; ++call) {
    EXPECT_EQ(client.send({.url = server.url()}).value().body, "ok");
  }
  EXPECT_EQ(server.connections(), 1);
}

TEST(Wire, SendsAWriteOnANewConnectionIfThePooledOneWasClosed) {
  std::counting_semaphore closed(0);
  const RawServer server([&](RawSocket& connection) {
    if (takeRequest(connection)) connection.write(okResponse);
    connection.hangUp();
    closed.release();
  });
  HttpClient client(AddressPolicy::unrestricted());
  for (int call = 0; call < 3; ++call) {
    EXPECT_EQ(client.send({.method = "POST", .url = server.url()}).value().body, "ok");
    closed.acquire();
  }
  EXPECT_EQ(server.connections(), 3);
}

TEST(Wire, RepeatsAnUnansweredReadButNeverAWrite) {
  // Each connection answers one request, then takes a second and hangs up.
  const RawServer server([](RawSocket& connection) {
    if (takeRequest(connection)) connection.write(okResponse);
    takeRequest(connection);
  });
  HttpClient client(AddressPolicy::unrestricted());
  EXPECT_TRUE(client.send({.url = server.url()}));
  EXPECT_TRUE(client.send({.url = server.url()}));
  EXPECT_THAT(client.send({.method = "POST", .url = server.url()}).error().message,
              HasSubstr("without answering"));
  EXPECT_EQ(server.connections(), 2);
}

TEST(Wire, NeverRepeatsAWriteThatUsesGet) {
  std::atomic<int> writes = 0;
  const RawServer server([&](RawSocket& connection) {
    while (connection.readHead().starts_with("GET /read")) {
      connection.write(okResponse);
    }
    ++writes;
  });
  HttpClient client(AddressPolicy::unrestricted());
  EXPECT_TRUE(client.send({.url = server.url().resolve("/read").value()}));
  const Failure failure = client.send({.url = server.url(), .repeatable = false}).error();
  EXPECT_TRUE(failure.inDoubt);
  EXPECT_EQ(writes, 1);
}

TEST(Wire, ReadsABodyWhoseCodingIsReallyItsCharacterSet) {
  EXPECT_EQ(receiveBytes("HTTP/1.1 200 OK\r\nContent-Encoding: UTF-8\r\n\r\nok").value().body, "ok");
}

TEST(Wire, TimesOutOnAPeerThatIsSilentOrNeverFinishes) {
  const RawServer silent(waitForClose);
  const RawServer dripping([](RawSocket& connection) {
    connection.write("HTTP/1.1 200 OK\r\n\r\n");
    while (connection.write(".")) {
      std::this_thread::sleep_for(1ms);
    }
  });
  for (Url url : {silent.url(), dripping.url()}) {
    url.query = "key=hunter2";
    const Failure failure =
        HttpClient(AddressPolicy::unrestricted()).send({.url = url, .timeout = 50ms}).error();
    EXPECT_EQ(failure.stage, Stage::timeout);
    EXPECT_EQ(failure.text(),
              "upstream_failed: The request to " + url.authority() + " timed out after 0.05 s.");
  }
}

TEST(Wire, CancelsWhileThePeerIsSilent) {
  for (const char* schemeAndHost : {"http://127.0.0.1", "https://127.0.0.1"}) {
    std::stop_source stop;
    const RawServer server([&](RawSocket& connection) {
      char byte = 0;
      recv(connection.descriptor(), &byte, 1, 0);
      stop.request_stop();
      waitForClose(connection);
    });
    const Request request{.url = server.url(schemeAndHost), .timeout = 1h, .stop = stop.get_token()};
    EXPECT_EQ(HttpClient(AddressPolicy::unrestricted()).send(request).error().code, Code::cancelled);
  }
}

TEST(Wire, TriesTheNextAddressAndReportsARefusal) {
  const RawServer server(waitForClose);
  // The name leads to ::1 first, where nobody listens.
  EXPECT_TRUE(
      HttpClient(AddressPolicy::unrestricted()).probe(server.url("http://localhost"), 30s).back().passed);

  // A port that is bound and not listened on refuses connections.
  const RawSocket deaf;
  ASSERT_TRUE(deaf.bindTo(server.url().port, 2));
  const Url url = server.url("http://127.0.0.2");
  HttpClient client(AddressPolicy::unrestricted());
  const Failure failure = client.send({.url = url}).error();
  EXPECT_EQ(failure.stage, Stage::connect);
  EXPECT_EQ(failure.message, "Could not connect to " + url.authority() + ": connection refused.");
  const ProbeStep last = client.probe(url, 30s).back();
  EXPECT_EQ(last.stage, Stage::connect);
  EXPECT_FALSE(last.passed);
}

}  // namespace
}  // namespace mcpstack::net
