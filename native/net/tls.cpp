#include "native/net/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/stat.h>

#include <csignal>
#include <cstring>
#include <format>

#include "native/base/environment.h"
#include "native/base/log.h"

namespace mcpstack::net {
namespace {

// OpenSSL's built-in place is not used: it is in the toolchain, which a packaged server does not have.
constexpr std::array systemBundles{
    "/etc/ssl/certs/ca-certificates.crt",                 // Debian, Ubuntu, Arch
    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // Red Hat, Fedora
    "/etc/pki/tls/certs/ca-bundle.crt",                   // Older Red Hat, Amazon Linux
    "/etc/ssl/ca-bundle.pem",                             // SUSE
    "/etc/ssl/cert.pem",                                  // Alpine
};

SSL_CTX* newTlsContext(const SSL_METHOD* method) {
  // OpenSSL writes to its socket without MSG_NOSIGNAL.
  std::signal(SIGPIPE, SIG_IGN);
  SSL_CTX* context = SSL_CTX_new(method);
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  SSL_CTX_set_options(context, SSL_OP_IGNORE_UNEXPECTED_EOF | SSL_OP_NO_RENEGOTIATION);
  // A stream that is waiting would otherwise keep two buffers of 16 KiB.
  SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
  return context;
}

// Call it when OpenSSL has refused the file.
std::unexpected<Error> unusableFile(const std::string& file, std::string_view role,
                                    std::string_view problem) {
  const unsigned long code = ERR_get_error();
  ERR_clear_error();
  std::string cause(problem);
  if (ERR_SYSTEM_ERROR(code)) {
    cause = std::strerror(ERR_GET_REASON(code));
  } else if (const char* reason = ERR_reason_error_string(code)) {
    cause += std::format(" ({})", reason);
  }
  return invalid(std::format("Cannot use {} as {}: {}.", file, role, cause));
}

Result<std::shared_ptr<SSL_CTX>> serverContext(const std::string& certificateFile,
                                               const std::string& keyFile) {
  std::shared_ptr<SSL_CTX> context(newTlsContext(TLS_server_method()), SSL_CTX_free);
  // For TLS 1.2, whose default list has ciphers without forward secrecy.
  SSL_CTX_set_cipher_list(context.get(), "ECDHE+AESGCM:ECDHE+CHACHA20");
  // Otherwise an encrypted key would make OpenSSL ask at the terminal.
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return 0; });

  ERR_clear_error();
  if (SSL_CTX_use_certificate_chain_file(context.get(), certificateFile.c_str()) != 1) {
    return unusableFile(certificateFile, "the TLS certificate", "it must be a PEM certificate chain");
  }
  if (SSL_CTX_use_PrivateKey_file(context.get(), keyFile.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context.get()) != 1) {
    return unusableFile(keyFile, "the TLS key",
                        "it must be the certificate's key, in PEM with no passphrase");
  }
  return context;
}

}  // namespace

void startOpenSsl() {
  if (environmentValue("OPENSSL_CONF").empty()) OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, nullptr);
}

// Reading the trusted certificates takes tens of milliseconds, so it happens once, on first use.
SSL_CTX* clientTlsContext() {
  static SSL_CTX* const context = [] {
    SSL_CTX* created = newTlsContext(TLS_client_method());
    SSL_CTX_set_verify(created, SSL_VERIFY_PEER, nullptr);
    for (const char* bundle : systemBundles) {
      if (SSL_CTX_load_verify_file(created, bundle) == 1) break;
    }
    SSL_CTX_load_verify_dir(created, "/etc/ssl/certs");
    if (const std::string file = environmentValue("SSL_CERT_FILE"); !file.empty()) {
      SSL_CTX_load_verify_file(created, file.c_str());
    }
    if (const std::string folder = environmentValue("SSL_CERT_DIR"); !folder.empty()) {
      SSL_CTX_load_verify_dir(created, folder.c_str());
    }
    ERR_clear_error();
    return created;
  }();
  return context;
}

Result<> trustAuthorities(const std::string& file) {
  if (SSL_CTX_load_verify_file(clientTlsContext(), file.c_str()) == 1) return {};
  return unusableFile(file, "the CA file", "it must hold PEM certificates");
}

Result<std::shared_ptr<TlsIdentity>> TlsIdentity::load(std::string certificateFile, std::string keyFile) {
  auto identity = std::make_shared<TlsIdentity>();
  identity->certificateFile_ = std::move(certificateFile);
  identity->keyFile_ = std::move(keyFile);
  identity->filesSeen_ = identity->describeFiles();
  identity->context_ = TRY(serverContext(identity->certificateFile_, identity->keyFile_));
  return identity;
}

// The time of the last change of status moves with the content, and also when permissions are put right.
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
    if (auto renewed = serverContext(certificateFile_, keyFile_)) {
      context_ = *std::move(renewed);
      log::info("Loaded the new TLS certificate.");
    } else {
      log::warning(renewed.error().message + " The certificate from before stays in use.");
    }
  }
  return context_;
}

}  // namespace mcpstack::net
