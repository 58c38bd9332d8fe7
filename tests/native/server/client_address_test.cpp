#include "native/server/admission/client_address.h"

#include <gmock/gmock.h>

#include "tests/native/server/requests.h"

namespace mcpstack::server {
namespace {

http::Request forwardedBy(std::string peer, std::string chain) {
  http::Request request = requestTo("GET", "/", {{"X-Forwarded-For", std::move(chain)}});
  request.peer = std::move(peer);
  return request;
}

TEST(ClientAddress, IsThePeerUnlessThatIsATrustedProxy) {
  EXPECT_EQ(TrustedProxies().clientOf(forwardedBy("10.0.0.1", "198.51.100.7")), "10.0.0.1");
  const TrustedProxies proxies = TrustedProxies::parse({"10.0.0.0/8"}).value();
  EXPECT_EQ(proxies.clientOf(forwardedBy("192.0.2.1", "198.51.100.7")), "192.0.2.1");
}

TEST(ClientAddress, IsTheLastForwardedOneThatIsNoProxy) {
  const TrustedProxies proxies = TrustedProxies::parse({"10.0.0.0/8"}).value();
  const std::vector<std::pair<std::string, std::string>> cases{
      {"198.51.100.7", "198.51.100.7"},      {"203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"},
      {"198.51.100.7:5000", "198.51.100.7"}, {"[2001:db8::7]:5000", "2001:db8::7"},
      {"198.51.100.7, unknown", "10.0.0.1"},
  };
  for (const auto& [chain, client] : cases) {
    EXPECT_EQ(proxies.clientOf(forwardedBy("10.0.0.1", chain)), client) << chain;
  }

  http::Request twoHeaders = forwardedBy("10.0.0.1", "203.0.113.9");
  twoHeaders.headers.emplace_back("x-forwarded-for", "198.51.100.7");
  EXPECT_EQ(proxies.clientOf(twoHeaders), "198.51.100.7");
}

TEST(ClientAddress, CountsAnIpv6NetworkAsOneClientAndAProxyAsNone) {
  const TrustedProxies proxies = TrustedProxies::parse({"10.0.0.1"}).value();
  EXPECT_EQ(proxies.clientNetworkOf(forwardedBy("10.0.0.1", "2001:db8:1:2:3:4:5:6")), "2001:db8:1:2::");
  EXPECT_EQ(proxies.directClientAt("10.0.0.2"), "10.0.0.2");
  EXPECT_EQ(proxies.directClientAt("10.0.0.1"), std::nullopt);
}

TEST(ClientAddress, ProxiesAreAddressesAndNeverEveryone) {
  for (const char* entry : {"proxy.example.com", "0.0.0.0/0", "::/0"}) {
    EXPECT_FALSE(TrustedProxies::parse({entry})) << entry;
  }
}

}  // namespace
}  // namespace mcpstack::server
