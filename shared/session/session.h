#pragma once

#include "shared/agui/conversation.h"
#include "shared/session/approvals.h"
#include "shared/session/outbox.h"
#include "shared/session/tool_runner.h"

namespace mcpstack::session {

// The client's side of one thread: messages in, commands out. It has no I/O, clock or randomness. The host
// performs the commands in order and reports back. web/sdk/src/protocol.ts lists both as types.
//
// A turn is all that follows from one message or decision: runs, and frontend calls between them.
//
// A plain server speaks AG-UI and nothing more. It is sent the whole thread with each run, and a stream of
// its that breaks cannot be taken up again.
class Session {
 public:
  explicit Session(const Dashboard* dashboard = nullptr) : page_(commands_, dashboard) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // Takes a JSON object with a `type`, and gives a JSON array. `now` is in milliseconds since 1970.
  std::string send(std::string_view message, std::int64_t now);
  // Takes the next bytes of the response that an `open` command asked for.
  std::string receive(std::int64_t stream, std::string_view bytes, std::int64_t now);
  // The thread as a JSON array of AG-UI messages.
  [[nodiscard]] std::string messages() const { return conversation_.messages().dump(); }

 private:
  struct Stream {
    std::int64_t id = 0;
    // Attaching reads a thread; any other stream is a run that this session started.
    bool attaching = false;
    // When it was opened, or last brought an event. A heartbeat is no event.
    std::int64_t lastEventAt = 0;
    bool started = false;
    agui::EventReader reader;
    // Another tab had answered one of its approvals, so only attaching shows what came of that.
    bool overtaken = false;
  };

  // session.cpp: what the user and the host ask for, and what to do next.
  void dispatch(JsonView message);
  void start(JsonView message);
  void say(std::string_view text);
  void stop();
  void retry(JsonView message);
  void onTimer(std::string_view timer);
  void forgetFailure();
  void advance();
  [[nodiscard]] bool continuesTurn() const;
  [[nodiscard]] bool wantsRun() const;
  [[nodiscard]] bool busy() const;
  [[nodiscard]] bool canRetryAnswer() const;
  [[nodiscard]] bool isPlain() const { return page_.option("plain").boolean(); }
  [[nodiscard]] std::string threadPath(std::string_view action) const;
  // The milliseconds until the stream counts as silent, or 0 if it does or there is none.
  [[nodiscard]] std::int64_t timeUntilSilent() const;
  // Who holds up the stream: "server", "tool" or "model".
  [[nodiscard]] std::string_view awaitedParty() const;
  [[nodiscard]] Json status() const;
  void setSilenceTimer();
  std::string conclude();
  std::string newId(std::string_view prefix);

  // session_streams.cpp: the requests to the server, and what comes back.
  void attach();
  void startRun();
  Json messagesToSend();
  [[nodiscard]] Json forwardedProps() const;
  void requestStop();
  void openStream(bool attaching, std::string_view path, const Json& body);
  void abortStream();
  void onEvent(const agui::Event& event);
  void onRunStarted(JsonView event);
  void onSnapshot(JsonView messages);
  void onRunFinished(JsonView event);
  void onRunError(JsonView event);
  void onStreamClosed(JsonView message);
  void onThreadMissing();
  void reconnect(Json failure);
  void failTurn(Json failure);

  Commands commands_;
  HostPage page_;
  Transcript transcript_{commands_, page_};
  agui::Conversation conversation_;
  Outbox outbox_{commands_, transcript_};
  ToolRunner tools_{commands_, transcript_, page_};
  Approvals approvals_{commands_, transcript_};

  std::int64_t now_ = 0;
  std::string agentPath_;
  std::string threadId_;
  // Takes the place of a saved thread that the server does not have.
  std::string freshThreadId_;
  std::string idSeed_;
  std::int64_t idCount_ = 0;

  std::optional<Stream> stream_;
  std::int64_t streamCount_ = 0;
  bool silenceTimerSet_ = false;
  // The server has been seen to hold the thread.
  bool established_ = false;
  // The server may know more than the transcript does.
  bool outOfDate_ = false;
  // The last snapshot left out the oldest messages.
  bool truncated_ = false;
  bool reconnecting_ = false;
  std::size_t reconnects_ = 0;
  // The user has ended the turn, so only they can start the next run.
  bool stopped_ = false;
  // The last run failed, so a new message need not wait for its turn to go on.
  bool derailed_ = false;
  bool retrying_ = false;
  // The next run is to replace the last answer.
  bool replacing_ = false;
  // The thread was opened from the history, so calls that it left to another page are not run in this one.
  bool revisited_ = false;
  // The user has chosen the planner for this thread.
  bool usePlanner_ = false;
  // Of the last run.
  std::string model_;
  // For a plain server: the last message that it was sent, and the runs since the user last acted.
  std::string lastSentId_;
  std::size_t runsUnattended_ = 0;
  // What ended the turn, or null.
  Json failure_;

  Json lastSaved_;
  Json lastStatus_;
  Json lastContext_;
};

}  // namespace mcpstack::session
