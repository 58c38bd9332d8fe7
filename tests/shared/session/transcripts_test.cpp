// Replays transcripts/*.json, as tests/wasm/transcripts.test.ts does in the WASM module. The format is in
// transcripts/README.md.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "shared/session/session.h"

namespace mcpstack::session {
namespace {

// Reduces `actual` to the members that `expected` names.
Json project(JsonView actual, JsonView expected) {
  if (actual.isObject() && expected.isObject()) {
    Json members = Json::object();
    for (const auto [key, value] : expected.members()) {
      members.add(key, project(actual[key], value));
    }
    return members;
  }
  if (!actual.isArray()) return actual;
  Json items = Json::array();
  for (const JsonView item : actual.items()) {
    items.push(project(item, expected.at(items.size())));
  }
  return items;
}

Json withBodyParsed(Json command) {
  if (command["body"].isString()) command.set("body", Json::literal(command["body"].string()));
  return command;
}

class Replay {
 public:
  explicit Replay(JsonView transcript) : transcript_(transcript) { load(); }

  // Plays one step, and returns the commands of the watched types.
  Json play(JsonView step) {
    watched_ = Json::array();
    now_ += step["after"].integer();
    if (step["reload"].boolean()) load();
    if (step["send"].exists()) send(step["send"]);
    std::string bytes;
    for (const JsonView event : step["events"].items()) {
      bytes += "data: " + event.dump() + "\n\n";
    }
    if (!bytes.empty()) take(session_->receive(stream_, bytes, now_));
    if (step["close"].exists()) send(Json(step["close"]).add("type", "closed").add("stream", stream_));
    return watched_;
  }

 private:
  void load() {
    session_.emplace(&productDashboard());
    const std::string load = std::to_string(++loads_);
    send(Json(transcript_["page"]).add("type", "configure"));
    send(Json::object({{"type", "start"},
                       {"agentId", "agent"},
                       {"freshThreadId", "thread" + load},
                       {"idSeed", load + "_"},
                       {"saved", saved_}}));
  }

  void send(JsonView message) { take(session_->send(message.dump(), now_)); }

  void take(const std::string& text) {
    const Json commands = Json::parse(text).value();
    for (const JsonView command : commands.items()) {
      const JsonView type = command["type"];
      if (type.string() == "save") saved_ = command;
      if (type.string() == "open") stream_ = command["stream"].integer();
      if (std::ranges::count(transcript_["watch"].items(), type) > 0) watched_.push(withBodyParsed(command));
    }
  }

  JsonView transcript_;
  std::optional<Session> session_;
  Json saved_;
  Json watched_;
  std::int64_t stream_ = 0;
  std::int64_t now_ = 0;
  int loads_ = 0;
};

std::vector<std::filesystem::path> transcriptFiles() {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(TESTS_DIR "/shared/session/transcripts")) {
    if (entry.path().extension() == ".json") files.push_back(entry.path());
  }
  return files;
}

class Transcripts : public testing::TestWithParam<std::filesystem::path> {};

TEST_P(Transcripts, GiveTheExpectedCommands) {
  std::ifstream file(GetParam());
  const Json cases = Json::parse(std::string(std::istreambuf_iterator<char>(file), {})).value();
  for (const auto [name, transcript] : cases.members()) {
    Replay replay(transcript);
    int number = 0;
    for (const JsonView step : transcript["steps"].items()) {
      const Json commands = replay.play(step);
      ++number;
      if (!step["expect"].exists()) continue;
      EXPECT_EQ(project(commands, step["expect"]).dump(), step["expect"].dump())
          << name << ", step " << number;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Session, Transcripts, testing::ValuesIn(transcriptFiles()),
                         [](const auto& file) { return file.param.stem().string(); });

}  // namespace
}  // namespace mcpstack::session
