#include "native/appauth/signing_keys.h"

#include <gmock/gmock.h>

#include "tests/support/temporary_folder.h"

namespace mcpstack::appauth {
namespace {

using namespace std::literals;
using testing::ElementsAre;

class SigningKeysTest : public testing::Test {
 protected:
  std::string rotate() {
    return database.write([&](store::Transaction& transaction) { return keys.rotate(transaction, now); });
  }

  [[nodiscard]] std::string signingId() const { return keys.signing(now)->publicJwk()["kid"].copyString(); }

  [[nodiscard]] std::vector<std::string> publishedIds() const {
    std::vector<std::string> ids;
    for (const SigningKeys::Key& key : keys.published(now)) {
      ids.push_back(key->publicJwk()["kid"].copyString());
    }
    return ids;
  }

  TemporaryFolder folder;
  store::Database database{folder.file("test.db")};
  SigningKeys keys{database, SecretBox(SecretBox::newKey())};
  Instant now{std::chrono::years(50)};
};

TEST_F(SigningKeysTest, ANewKeyIsPublishedBeforeItSignsAndTheOldOneOutlastsItsTokens) {
  const std::string first = signingId();
  const std::string second = rotate();
  EXPECT_THAT(publishedIds(), ElementsAre(first, second));

  now += 59s;
  EXPECT_EQ(signingId(), first);
  now += 1s;
  EXPECT_EQ(signingId(), second);

  now += 239s;
  EXPECT_THAT(publishedIds(), ElementsAre(first, second));
  now += 1s;
  EXPECT_THAT(publishedIds(), ElementsAre(second));
}

TEST_F(SigningKeysTest, RotationsThatOverlapEachKeepTheirTimes) {
  const std::string first = signingId();
  const std::string second = rotate();
  now += 30s;
  const std::string third = rotate();
  EXPECT_THAT(publishedIds(), ElementsAre(first, second, third));
  for (const std::string& signer : {first, second, third}) {
    EXPECT_EQ(signingId(), signer);
    now += 30s;
  }
  now += 3min;
  EXPECT_THAT(publishedIds(), ElementsAre(second, third));
}

}  // namespace
}  // namespace mcpstack::appauth
