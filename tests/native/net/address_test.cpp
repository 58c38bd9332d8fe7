#include <gmock/gmock.h>

#include "native/net/address_policy.h"

// Nothing in this file touches the network.
namespace mcpstack::net {
namespace {

using testing::HasSubstr;

Url parsed(std::string_view text) {
  return Url::parse(text).value();
}

TEST(Url, ReadsItsParts) {
  const Url url = parsed(" HTTPS://Api.Example.com:8443/a%2Fb;c,d?x=1%2C2&y=a+b#part\n");
  EXPECT_TRUE(url.secure);
  EXPECT_EQ(url.host, "api.example.com");
  EXPECT_EQ(url.port, 8443);
  EXPECT_EQ(url.path, "/a%2Fb;c,d");
  EXPECT_EQ(url.query, "x=1%2C2&y=a+b");
  EXPECT_EQ(url.origin(), "https://api.example.com:8443");
}

TEST(Url, HasOneSpelling) {
  for (const auto& [written, usual] : std::map<std::string, std::string>{
           {"http://example.com:80", "http://example.com/"},
           {"https://example.com?a=/b", "https://example.com/?a=/b"},
           {"http://example.com/my spec é.yaml", "http://example.com/my%20spec%20%C3%A9.yaml"},
           {"http://example.com/a\r\nb", "http://example.com/a%0D%0Ab"},
           {"http://[0:0::1]:81", "http://[::1]:81/"},
           {"http://[::FFFF:7f00:1]", "http://127.0.0.1/"},
           {"http://2130706433", "http://127.0.0.1/"},
           {"http://0177.0.0.1.", "http://127.0.0.1/"},
           {"http://0x7f.1", "http://127.0.0.1/"},
           {"http://cafe.de", "http://cafe.de/"}}) {
    EXPECT_EQ(parsed(written).text(), usual);
  }
}

TEST(Url, NamesWhatIsWrongWithoutRepeatingSecrets) {
  for (const auto& [written, cause] :
       std::map<std::string, std::string>{{"example.com/a?key=hunter2", "must start with http"},
                                          {"file:///etc/hosts", "must start with http"},
                                          {"http:///path", "no host"},
                                          {"http://me:hunter2@example.com", "user name or password"},
                                          {"http://example.com:0", "port"},
                                          {"http://example.com:65536", "port"},
                                          {"http://exa mple.com", "not a host name"},
                                          {"http://example.com\\.evil.test", "not a host name"},
                                          {"http://[fe80::1%25eth0]", "not a host name"},
                                          {"http://[example]", "not a host name"}}) {
    const auto url = Url::parse(written);
    ASSERT_FALSE(url) << written;
    EXPECT_THAT(url.error().message, testing::AllOf(HasSubstr(cause), testing::Not(HasSubstr("hunter2"))));
  }
}

TEST(Url, ResolvesReferences) {
  const Url base = parsed("https://example.com/v1/specs/pets.yaml?draft");
  for (const auto& [reference, expected] :
       std::map<std::string, std::string>{{"", "https://example.com/v1/specs/pets.yaml?draft"},
                                          {"?final", "https://example.com/v1/specs/pets.yaml?final"},
                                          {"toys.yaml", "https://example.com/v1/specs/toys.yaml"},
                                          {".", "https://example.com/v1/specs/"},
                                          {"../v2?next=http://a", "https://example.com/v1/v2?next=http://a"},
                                          {"../../../../up", "https://example.com/up"},
                                          {"/a//b/./c:d/..", "https://example.com/a//b/"},
                                          {"//other.example/x", "https://other.example/x"},
                                          {"http://other.example:81", "http://other.example:81/"}}) {
    EXPECT_EQ(base.resolve(reference).value().text(), expected);
  }
  EXPECT_FALSE(base.resolve("ftp://example.com/x"));
}

TEST(AddressRule, KnowsPrivateAddressesInEveryForm) {
  for (const char* ip : {"0.0.0.0",
                         "10.255.255.255",
                         "100.64.0.1",
                         "127.0.0.1",
                         "169.254.1.1",
                         "172.16.0.0",
                         "172.31.255.255",
                         "192.168.1.1",
                         "198.19.0.1",
                         "224.0.0.1",
                         "255.255.255.255",
                         "2130706433",
                         "012.0.0.1",
                         "0xa.1",
                         "::",
                         "::1",
                         "::10.0.0.1",
                         "::ffff:10.0.0.1",
                         "64:ff9b::a00:1",
                         "64:ff9b:1::1",
                         "2002:c0a8:101::1",
                         "2001::1",
                         "2001:db8::1",
                         "fd00::1",
                         "fe80::1",
                         "fec0::1",
                         "ff02::1",
                         "8.8.8.8 ",
                         "example.com",
                         ""}) {
    EXPECT_FALSE(isPublicAddress(ip)) << ip;
  }
}

TEST(AddressRule, KnowsPublicAddressesBesidePrivateRanges) {
  for (const char* ip :
       {"9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0", "172.15.255.255", "172.32.0.0",
        "223.255.255.255", "::ffff:11.0.0.1", "64:ff9b::b00:1", "2002:b00:1::1", "2001:200::1"}) {
    EXPECT_TRUE(isPublicAddress(ip)) << ip;
  }
}

TEST(AddressRule, AllowsAHostOrAnAddressOnOnePort) {
  const auto policy = AddressPolicy::allowing({"Wiki.Internal:443", "10.0.0.5:80", "[fd00::1]:81"}).value();
  EXPECT_TRUE(policy.check(parsed("https://wiki.internal"), "10.9.9.9"));
  EXPECT_TRUE(policy.check(parsed("http://any.example"), "10.0.0.5"));
  EXPECT_TRUE(policy.check(parsed("http://any.example:81"), "fd00:0::1"));
  EXPECT_FALSE(policy.check(parsed("http://wiki.internal:8443"), "10.9.9.9"));
  EXPECT_FALSE(policy.check(parsed("http://any.example"), "10.0.0.6"));

  const Error refusal = policy.check(parsed("https://any.example/?key=1"), "10.0.0.5").error();
  EXPECT_EQ(refusal.code, Code::invalid_argument);
  EXPECT_THAT(refusal.message, HasSubstr("--allow-upstream any.example:443."));
}

TEST(AddressRule, PrechecksWhatNeedsNoLookup) {
  const auto policy = AddressPolicy::allowing({"127.0.0.1:8080"}).value();
  for (const char* refused :
       {"http://localhost", "http://a.localhost.", "http://0x7f000001", "http://[::1]:8080"}) {
    EXPECT_FALSE(policy.precheck(parsed(refused))) << refused;
  }
  for (const char* passed : {"http://localhost:8080", "http://127.1:8080", "http://wiki.internal"}) {
    EXPECT_TRUE(policy.precheck(parsed(passed))) << passed;
  }
  EXPECT_TRUE(AddressPolicy::unrestricted().precheck(parsed("http://localhost")));
}

TEST(AddressRule, RefusesAnEntryThatIsNotHostAndPort) {
  for (const char* entry :
       {"wiki.internal", "http://wiki.internal:80", "wiki.internal:80/a:80", ":80", "::1:80", ""}) {
    const auto policy = AddressPolicy::allowing({entry});
    ASSERT_FALSE(policy) << entry;
    EXPECT_THAT(policy.error().message, HasSubstr("HOST:PORT"));
  }
}

}  // namespace
}  // namespace mcpstack::net
