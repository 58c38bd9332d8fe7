#pragma once

#include <filesystem>
#include <string>

// A backup is a copy of the database with one more setting, the encryption key. Every failure throws
// StoreError.
namespace mcpstack::store {

// Copies the database as it is at one moment, without holding up its writers. `copy` must not exist.
void copyDatabase(const std::filesystem::path& database, const std::filesystem::path& copy);

// The setting that holds the digest of the key with which the database's secrets are encrypted.
inline constexpr std::string_view keyDigestSetting = "keyDigest";

// Turns a copy into a backup by storing the key in it. Returns false if the key is not that database's.
bool packKey(const std::filesystem::path& copy, std::string_view key);
// Checks a copy of a backup, removes the key from it so that it is a plain database again, and returns the
// key.
std::string unpackKey(const std::filesystem::path& copy);

}  // namespace mcpstack::store
