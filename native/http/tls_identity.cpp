#include "native/http/tls_identity.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/stat.h>

#include <format>

#include "native/base/log.h"
#include "native/net/tls.h"

namespace mcpstack::http {
namespace {

Result<std::shared_ptr<SSL_CTX>> loadKeyPair(const std::string& certificateFile, const std::string& keyFile) {
  std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  // The default list of TLS 1.2 has ciphers without forward secrecy.
  SSL_CTX_set_cipher_list(context.get(), "ECDHE+AESGCM:ECDHE+CHACHA20");
  // Otherwise an encrypted key would make OpenSSL ask at the terminal.
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return 0; });

  ERR_clear_error();
  if (SSL_CTX_use_certificate_chain_file(context.get(), certificateFile.c_str()) != 1) {
    return net::unusablePemFile(certificateFile, "the TLS certificate", "it must be a PEM certificate chain");
  }
  if (SSL_CTX_use_PrivateKey_file(context.get(), keyFile.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context.get()) != 1) {
    return net::unusablePemFile(keyFile, "the TLS key",
                                "it must be the certificate's key, in PEM with no passphrase");
  }
  return context;
}

}  // namespace

Result<std::shared_ptr<TlsIdentity>> TlsIdentity::load(std::string certificateFile, std::string keyFile) {
  auto identity = std::make_shared<TlsIdentity>();
  identity->certificateFile_ = std::move(certificateFile);
  identity->keyFile_ = std::move(keyFile);
  identity->filesSeen_ = identity->describeFiles();
  identity->context_ = TRY(loadKeyPair(identity->certificateFile_, identity->keyFile_));
  return identity;
}

// Returns text that changes whenever either file does. It uses ctime, so a change of permissions counts too.
std::string TlsIdentity::describeFiles() const {
  std::string description;
  for (const std::string* file : {&certificateFile_, &keyFile_}) {
    struct stat status{};
    stat(file->c_str(), &status);
    description += std::format("{} {} {}.{};", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                               status.st_ctim.tv_nsec);
  }
  return description;
}

std::shared_ptr<SSL_CTX> TlsIdentity::context() {
  const std::scoped_lock lock(mutex_);
  if (std::string files = describeFiles(); files != filesSeen_) {
    filesSeen_ = std::move(files);
    if (auto renewed = loadKeyPair(certificateFile_, keyFile_)) {
      context_ = *std::move(renewed);
      log::info("Loaded the new TLS certificate.");
    } else {
      log::warning(renewed.error().message + " The certificate from before stays in use.");
    }
  }
  return context_;
}

void TlsIdentity::serveOn(SSL_CTX* server) {
  net::configureTls(server);
  const auto useCurrentKeyPair = [](SSL* session, int* /*alert*/, void* identity) {
    SSL_set_SSL_CTX(session, static_cast<TlsIdentity*>(identity)->context().get());
    return SSL_CLIENT_HELLO_SUCCESS;
  };
  SSL_CTX_set_client_hello_cb(server, useCurrentKeyPair, this);
}

}  // namespace mcpstack::http
