#include "native/appauth/guests.h"

#include <algorithm>
#include <array>

namespace mcpstack::appauth {
namespace {

struct GuestMark {
  // A JSON pointer to the claim.
  std::string_view claim;
  // What the claim is, or lists.
  std::string_view value;
  std::string_view guest = "an anonymous user";
};

constexpr std::array guestMarks{
    // Clerk, while a task such as setting up a second factor is open.
    GuestMark{"/sts", "pending", "a session that is still pending"},
    // Firebase and Google Cloud Identity Platform.
    GuestMark{"/firebase/sign_in_provider", "anonymous"},
    // Supabase's anonymous sign-in, and its role for requests without a user.
    GuestMark{"/is_anonymous", "true"},
    GuestMark{"/role", "anon"},
    // A guest of an Amazon Cognito identity pool.
    GuestMark{"/amr", "unauthenticated"},
    // Better Auth.
    GuestMark{"/isAnonymous", "true"},
    // Nhost.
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
