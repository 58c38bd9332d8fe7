#pragma once

#include <filesystem>
#include <string>

// A backup is a copy of the database with one more setting, the encryption key. Every failure throws
// StoreError.
namespace mcpstack::store {

// Copies the database as it is at one moment, without holding up its writers. `copy` must not exist.
void copyDatabase(const std::filesystem::path& database, const std::filesystem::path& copy);

// The digest of the key that the database's secrets are encrypted with.
inline constexpr std::string_view keyDigestSetting = "keyDigest";

// Turns a copy into a backup. False if the key is not the database's.
bool packKey(const std::filesystem::path& copy, std::string_view key);
// Checks a copy of a backup, turns it back into a database, and gives the key.
std::string unpackKey(const std::filesystem::path& copy);

}  // namespace mcpstack::store
