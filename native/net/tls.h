#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "shared/core/result.h"

struct ssl_ctx_st;

namespace mcpstack::net {

// Keeps OpenSSL from reading a configuration file at its built-in place, which is in the toolchain. Call it
// before anything else uses OpenSSL.
void startOpenSsl();

// For every outbound connection. It trusts the system's authorities, and those of SSL_CERT_FILE and
// SSL_CERT_DIR.
ssl_ctx_st* clientTlsContext();
// Adds the certificates of a PEM file to those.
Result<> trustAuthorities(const std::string& file);

// A server's certificate chain and private key, from PEM files that may be replaced while it runs. Safe to
// share between threads.
class TlsIdentity {
 public:
  static Result<std::shared_ptr<TlsIdentity>> load(std::string certificateFile, std::string keyFile);

  // Reads the files again if they have changed. Until they make a valid pair, the last one stays in use.
  std::shared_ptr<ssl_ctx_st> context();

 private:
  [[nodiscard]] std::string describeFiles() const;

  std::string certificateFile_;
  std::string keyFile_;
  std::mutex mutex_;
  std::shared_ptr<ssl_ctx_st> context_;
  std::string filesSeen_;
};

}  // namespace mcpstack::net
