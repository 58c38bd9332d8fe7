#include "native/server/admission/password_guard.h"

#include <format>

#include "native/store/tables/accounts.h"

namespace mcpstack::server {
namespace {

constexpr int attemptsPerMinute = 10;
constexpr int strangersAttemptsPerHour = 30;
constexpr std::chrono::days knownFor{180};
constexpr std::string_view browserCookieName = "mcpstack_browser";

// With the password's hash in it, whoever knew an earlier password is a stranger again.
std::string clientDigest(const store::User& user, std::string_view client) {
  return digest(std::format("{} {}", user.passwordHash, client));
}

// The prefix keeps a cookie from passing for an address.
std::string browserClient(std::string_view cookie) {
  return std::format("browser {}", cookie);
}

std::string strangersRefusal() {
  return std::format(
      "The limit is {} password attempts an hour from places that are new to an account. Use a browser or "
      "network that has signed in before, or wait a few minutes.",
      strangersAttemptsPerHour);
}

}  // namespace

PasswordGuard::PasswordGuard(store::Database& database, const Doorman& doorman, Clock clock)
    : database_(database),
      doorman_(doorman),
      clock_(std::move(clock)),
      eachClient_(attemptsPerMinute, "password attempts"),
      allStrangers_(strangersAttemptsPerHour, std::chrono::hours(1), strangersRefusal()) {}

Result<Json> PasswordGuard::attempt(const http::Request& request, const access::Caller& caller,
                                    std::string_view email, const std::function<Result<Json>()>& check) {
  const Instant now = clock_();
  const auto user = store::findUserByEmail(database_.read(), trim(email));
  const auto isKnown = [&](std::string_view client) {
    return user && store::findLiveToken(database_.read(), clientDigest(*user, client), now);
  };

  // A session or a browser keeps its allowance even if a guesser shares its address.
  std::string client = caller.token.digest;
  if (client.empty()) {
    const std::string browser = browserClient(cookieValue(request, browserCookieName));
    client = isKnown(browser) ? browser : caller.request.peer;
  }
  const bool isStranger = caller.token.digest.empty() && !isKnown(client);

  // An email without an account is limited alike, so that no refusal tells the two apart.
  const std::string account = digest(lowercase(trim(email)));
  TRY(eachClient_.take(account + client));
  if (isStranger && !placesInLine_.try_acquire()) {
    return fail(Code::unavailable, "The server has too many passwords to check. Try again shortly.");
  }
  const auto leaveLine = [](std::counting_semaphore<>* places) { places->release(); };
  const std::unique_ptr<std::counting_semaphore<>, decltype(leaveLine)> place(
      isStranger ? &placesInLine_ : nullptr, leaveLine);
  if (isStranger) TRY(allStrangers_.take(account));

  Json result = TRY(check());
  eachClient_.forget(account + client);
  if (isStranger) allStrangers_.giveBack(account);
  return result;
}

void PasswordGuard::remember(const http::Request& request, const std::string& userId,
                             http::Response& response) {
  std::vector<std::string> clients{doorman_.addressOf(request)};
  // Only browsers name an origin.
  if (!headerValue(request.headers, "Origin").empty()) {
    std::string cookie(cookieValue(request, browserCookieName));
    if (cookie.empty()) cookie = newToken("browser");
    clients.push_back(browserClient(cookie));
    response.headers.emplace_back("Set-Cookie",
                                  doorman_.cookie(request, browserCookieName, cookie, knownFor));
  }

  database_.write([&](store::Transaction& transaction) {
    const store::User user = store::findUser(transaction, userId).value();
    for (const std::string& client : clients) {
      store::saveToken(transaction, {.digest = clientDigest(user, client),
                                     .purpose = store::TokenPurpose::known_client,
                                     .subject = userId,
                                     .expiresAt = clock_() + knownFor});
    }
  });
}

}  // namespace mcpstack::server
