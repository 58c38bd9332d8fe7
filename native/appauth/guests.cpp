#include "native/appauth/guests.h"

#include <algorithm>
#include <array>

namespace mcpstack::appauth {
namespace {

struct GuestMark {
  // A JSON pointer to the claim.
  std::string_view claim;
  // The token is a guest's if the claim has this value, or is a list that holds it.
  std::string_view value;
  std::string_view guest = "an anonymous user";
};

constexpr std::array guestMarks{
    // Clerk sets this while a task, such as setting up a second factor, is open.
    GuestMark{"/sts", "pending", "a session that is still pending"},
    // Firebase and Google Cloud Identity Platform set this.
    GuestMark{"/firebase/sign_in_provider", "anonymous"},
    // Supabase sets the first for an anonymous sign-in, and the second for a request without a user.
    GuestMark{"/is_anonymous", "true"},
    GuestMark{"/role", "anon"},
    // Amazon Cognito sets this for a guest of an identity pool.
    GuestMark{"/amr", "unauthenticated"},
    // Better Auth sets this.
    GuestMark{"/isAnonymous", "true"},
    // Nhost sets this.
    GuestMark{"/https:~1~1hasura.io~1jwt~1claims/x-hasura-user-is-anonymous", "true"},
};

}  // namespace

std::optional<std::string_view> describeGuest(JsonView claims) {
  for (const GuestMark& mark : guestMarks) {
    const JsonView claim = claims.pointer(mark.claim);
    const auto isMark = [&](JsonView value) { return value.asText() == mark.value; };
    if (isMark(claim) || std::ranges::any_of(claim.items(), isMark)) return mark.guest;
  }
  return std::nullopt;
}

}  // namespace mcpstack::appauth
