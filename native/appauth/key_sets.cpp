#include "native/appauth/key_sets.h"

#include <format>

namespace mcpstack::appauth {
namespace {

// Fetched keys are reused for this long, which limits how long a withdrawn key is still accepted.
constexpr std::chrono::minutes freshFor{5};
// While the issuer cannot be reached, fetched keys stay in use for this long.
constexpr std::chrono::hours usableFor{1};
constexpr std::chrono::seconds betweenFetches{10};
constexpr std::chrono::seconds fetchTimeout{5};
constexpr std::size_t maxKeySetBytes = std::size_t{256} << 10;

Result<> checkTransport(const net::AddressPolicy& policy, const net::Url& url) {
  // The policy lets a host lead to loopback only if --allow-upstream names it.
  if (url.secure || policy.check(url, "127.0.0.1")) return {};
  return invalid("Keys must come over https, unless --allow-upstream names the address.");
}

}  // namespace

Result<std::string> checkJwksUrl(const net::AddressPolicy& policy, std::string_view text) {
  const auto checked = [&]() -> Result<std::string> {
    const net::Url url = TRY(net::Url::parse(text));
    TRY(policy.precheck(url));
    TRY(checkTransport(policy, url));
    return url.text();
  }();
  return checked ? checked : invalid("jwksUrl: " + checked.error().message);
}

bool KeySets::Cached::serves(std::string_view keyId, Time oldest) const {
  return keys && fetchedAt > oldest &&
         (keyId.empty() || std::ranges::contains(*keys, keyId, &VerifyingKey::id));
}

Result<KeySets::Keys> KeySets::find(const std::string& url, std::string_view keyId, Time now) {
  Entry& entry = entryOf(url);
  Cached cached = read(entry);
  if (cached.serves(keyId, now - freshFor)) return cached.keys;

  // A thread that has a usable key does not wait for another thread's fetch.
  std::unique_lock fetching(entry.fetching, std::try_to_lock);
  if (!fetching && cached.serves(keyId, now - usableFor)) return cached.keys;
  if (!fetching) fetching.lock();

  cached = refresh(url, entry, keyId, now);
  if (cached.failure.empty() || cached.serves(keyId, now - usableFor)) return cached.keys;
  return fail(Code::unavailable, "The keys at the agent's JWKS URL could not be read. " + cached.failure);
}

KeySets::Entry& KeySets::entryOf(const std::string& url) {
  const std::scoped_lock lock(mutex_);
  return entries_[url];
}

KeySets::Cached KeySets::read(const Entry& entry) {
  const std::scoped_lock lock(mutex_);
  return entry.cached;
}

KeySets::Cached KeySets::refresh(const std::string& url, Entry& entry, std::string_view keyId, Time now) {
  Cached cached = read(entry);
  if (cached.serves(keyId, now - freshFor) || now < cached.noFetchBefore) return cached;

  // A routine fetch that works starts no pause, so that a key added just after it is found at once.
  const bool isRoutine = !cached.serves("", now - freshFor);
  const Result<Keys> keys = fetch(url);
  if (keys) {
    cached = {.keys = *keys, .fetchedAt = now};
  } else {
    cached.failure = keys.error().message;
  }
  if (!keys || !isRoutine) cached.noFetchBefore = now + betweenFetches;

  const std::scoped_lock lock(mutex_);
  entry.cached = cached;
  return cached;
}

Result<KeySets::Keys> KeySets::fetch(const std::string& url) {
  const net::Request request{.url = TRY(net::Url::parse(url)),
                             .headers = {{"Accept", "application/json, application/jwk-set+json"}},
                             .timeout = fetchTimeout,
                             .maxResponseBytes = maxKeySetBytes};
  const net::Response response = TRY(http_.send(request));
  TRY(checkTransport(http_.policy(), response.url));
  if (!response.ok()) return invalid(std::format("It answered HTTP {}.", response.status));
  const Json set = Json::parse(response.body).value_or(Json());
  if (!set["keys"].isArray()) return invalid("It gave no JSON object with a list of keys.");

  std::vector<VerifyingKey> keys;
  for (const JsonView jwk : set["keys"].items()) {
    std::ranges::move(publicKeys(jwk), std::back_inserter(keys));
  }
  return std::make_shared<const std::vector<VerifyingKey>>(std::move(keys));
}

}  // namespace mcpstack::appauth
