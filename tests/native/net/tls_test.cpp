#include <gmock/gmock.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <unistd.h>

#include <filesystem>

#include "native/net/http_client.h"
#include "tests/native/net/raw_server.h"
#include "tests/support/loopback_server.h"

namespace mcpstack::net {
namespace {

using testing::HasSubstr;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// A self-signed certificate for "localhost".
class Identity {
 public:
  explicit Identity(const char* issuer) {
    const Owned<EVP_PKEY> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
    const Owned<X509_NAME> name(X509_NAME_new(), X509_NAME_free);
    X509_NAME_add_entry_by_txt(name.get(), "CN", MBSTRING_ASC, reinterpret_cast<const unsigned char*>(issuer),
                               -1, -1, 0);
    const Owned<X509_EXTENSION> host(
        X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, "DNS:localhost"), X509_EXTENSION_free);
    X509* certificate = certificate_.get();
    X509_set_version(certificate, X509_VERSION_3);
    X509_set_subject_name(certificate, name.get());
    X509_set_issuer_name(certificate, name.get());
    X509_gmtime_adj(X509_getm_notBefore(certificate), -3600);
    X509_gmtime_adj(X509_getm_notAfter(certificate), 3600);
    X509_add_ext(certificate, host.get(), -1);
    X509_set_pubkey(certificate, key.get());
    X509_sign(certificate, key.get(), EVP_sha256());
    SSL_CTX_use_cert_and_key(context_.get(), certificate, key.get(), nullptr, 1);
  }

  void save(const std::string& path) const {
    const Owned<BIO> file(BIO_new_file(path.c_str(), "w"), BIO_free_all);
    PEM_write_bio_X509(file.get(), certificate_.get());
  }

  // Gives `response` to every request.
  [[nodiscard]] RawServer serve(std::string response) const {
    return RawServer([this, response = std::move(response)](RawSocket& connection) {
      const Owned<SSL> tls(SSL_new(context_.get()), SSL_free);
      SSL_set_fd(tls.get(), connection.descriptor());
      SSL_set_accept_state(tls.get());
      std::array<char, 4096> request{};
      while (SSL_read(tls.get(), request.data(), request.size()) > 0) {
        SSL_write(tls.get(), response.data(), static_cast<int>(response.size()));
      }
    });
  }

 private:
  Owned<X509> certificate_{X509_new(), X509_free};
  Owned<SSL_CTX> context_{SSL_CTX_new(TLS_server_method()), SSL_CTX_free};
};

// The client reads its trusted certificates once, so they are in place before any test runs.
class Trust : public testing::Environment {
 public:
  static const Identity& identity() {
    static const Identity trusted("Trusted");
    return trusted;
  }

  void SetUp() override {
    identity().save(path_);
    setenv("SSL_CERT_FILE", path_.c_str(), 1);
  }
  void TearDown() override { std::filesystem::remove(path_); }

 private:
  std::string path_ = testing::TempDir() + "mcpstack-trust-" + std::to_string(getpid()) + ".pem";
};

const testing::Environment* const trust = testing::AddGlobalTestEnvironment(new Trust);

AddressPolicy onlyIpv4Of(const RawServer& server) {
  return AddressPolicy::allowing({server.url().authority()}).value();
}

TEST(Tls, ReachesATrustedHostOverOneConnection) {
  const std::string body(100'000, 'x');
  const RawServer server =
      Trust::identity().serve("HTTP/1.1 200 OK\r\nContent-Length: 100000\r\n\r\n" + body);
  const Url url = server.url("https://localhost");
  HttpClient client(onlyIpv4Of(server));
  EXPECT_EQ(client.send({.url = url}).value().body, body);
  EXPECT_EQ(client.send({.method = "POST", .url = url, .body = "order"}).value().body, body);
  EXPECT_EQ(server.connections(), 1);

  const ProbeStep last = client.probe(url, std::chrono::seconds(30)).back();
  EXPECT_EQ(last.stage, Stage::tls);
  EXPECT_TRUE(last.passed);
}

TEST(Tls, RefusesAnUnknownIssuerAnotherNameAndPlainHttp) {
  const auto refusalAt = [](const RawServer& server, std::string_view schemeAndHost) {
    const Failure failure = HttpClient(onlyIpv4Of(server)).send({.url = server.url(schemeAndHost)}).error();
    EXPECT_EQ(failure.stage, Stage::tls);
    return failure.message;
  };
  EXPECT_THAT(refusalAt(Identity("Stranger").serve(""), "https://localhost"), HasSubstr("self-signed"));
  EXPECT_THAT(refusalAt(Trust::identity().serve(""), "https://127.0.0.1"), HasSubstr("mismatch"));
  const RawServer plain([](RawSocket& connection) { connection.write("HTTP/1.1 400 Bad Request\r\n\r\n"); });
  EXPECT_THAT(refusalAt(plain, "https://127.0.0.1"), HasSubstr("TLS handshake"));
}

TEST(Tls, NeverStepsDownToHttpWithCredentials) {
  const LoopbackServer plain([](const http::Request&) { return http::Response{}; });
  const RawServer secure = Trust::identity().serve(
      "HTTP/1.1 302 Found\r\nContent-Length: 0\r\nLocation: " + plain.address() + "\r\n\r\n");
  HttpClient client(AddressPolicy::allowing({plain.authority(), secure.url().authority()}).value());
  const Url url = secure.url("https://localhost");
  EXPECT_THAT(client.send({.url = url, .credentials = {{"X-Key", "k"}}}).error().message,
              HasSubstr("from https to http"));
  EXPECT_THAT(plain.requests(), testing::IsEmpty());
  EXPECT_EQ(client.send({.url = url}).value().status, 200);
}

}  // namespace
}  // namespace mcpstack::net
