#pragma once

#include "shared/agui/conversation.h"
#include "shared/session/approvals.h"
#include "shared/session/outbox.h"
#include "shared/session/state.h"
#include "shared/session/tool_runner.h"

namespace mcpstack::session {

// A session is the client's side of one thread: messages come in, and commands go out. It has no I/O, clock
// or randomness. The host performs the commands in order and reports back. protocol/ declares both, and
// state.cpp explains the state machine.
//
// A plain server is one that speaks AG-UI and nothing more. It is sent the whole thread with each run, and a
// stream from it that breaks cannot be taken up again.
class Session {
 public:
  explicit Session(const Dashboard* dashboard = nullptr) : page_(commands_, dashboard) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // Takes one message as JSON, and returns a JSON array of commands. `now` is in milliseconds since 1970.
  std::string send(std::string_view message, std::int64_t now);
  // Takes the next bytes of the response that an OpenStream asked for, and returns a JSON array of commands.
  std::string receive(std::int64_t stream, std::string_view bytes, std::int64_t now);
  // Returns the thread as a JSON array of AG-UI messages.
  [[nodiscard]] std::string messages() const { return conversation_.messages().dump(); }

 private:
  // session.cpp handles messages, and chooses the next step.
  void dispatch(JsonView message);
  void handle(const Start& start);
  void handle(const Say& say);
  void handle(const Decision& decision);
  void handle(const Stop& stop);
  void handle(const Retry& retry);
  void handle(const Undo& undo);
  void handle(const UndoAnswered& response);
  void handle(const LoadMore& request);
  void handle(const PageLoaded& response);
  void handle(const ToolDone& done);
  void handle(const TimerFired& fired);
  void forgetFailure();
  [[nodiscard]] bool continuesTurn() const;
  [[nodiscard]] bool wantsRun() const;
  void advance();
  [[nodiscard]] bool isPlain() const { return page_.option("plain").boolean(); }
  std::string newId(std::string_view prefix);

  // session_streams.cpp sends requests to the server, and handles what comes back.
  [[nodiscard]] std::string threadPath(std::string_view action) const;
  void openStream(Trigger sent, std::string_view path, std::optional<std::string_view> body);
  void closeStream(Trigger ended);
  void abortStream();
  void attach();
  void startRun();
  Json messagesToSend();
  [[nodiscard]] Json forwardedProps() const;
  void requestStop();
  void onEvent(const agui::Event& event);
  void onRunStarted(JsonView event);
  void onSnapshot(JsonView messages);
  void onRunFinished(JsonView event);
  void onRunError(JsonView event);
  void handle(const StreamClosed& closed);
  void onThreadMissing();
  void reconnect(Failure failure);
  void failTurn(Failure failure);

  // session_status.cpp tells the host where the session stands.
  [[nodiscard]] bool busy() const;
  [[nodiscard]] bool canRetryAnswer() const;
  // Returns the milliseconds until the stream counts as silent, or 0 if it already does or there is none.
  [[nodiscard]] std::int64_t timeUntilSilent() const;
  [[nodiscard]] AwaitedParty awaitedParty() const;
  [[nodiscard]] Phase phase() const;
  [[nodiscard]] Status status() const;
  void setSilenceTimer();
  void reportChanges();

  Commands commands_;
  HostPage page_;
  Transcript transcript_{commands_, page_};
  agui::Conversation conversation_;
  Outbox outbox_{commands_, transcript_};
  ToolRunner tools_{commands_, transcript_, page_};
  Approvals approvals_{commands_, transcript_};

  State state_;
  // The failure that ended the turn holds back every run until the user acts again.
  std::optional<Failure> failure_;
  std::int64_t now_ = 0;

  std::string agentPath_;
  std::string threadId_;
  // This id takes the place of a saved thread that the server does not have.
  std::string freshThreadId_;
  std::string idSeed_;
  std::int64_t idCount_ = 0;

  // Streams are numbered from 1, so that late bytes of an earlier one can be ignored.
  std::int64_t streamId_ = 0;
  agui::EventReader reader_;
  // This is when the stream was opened, or last brought an event. A heartbeat is no event.
  std::int64_t lastEventAt_ = 0;
  std::size_t reconnects_ = 0;
  std::string lastRunModel_;
  // A retry with a plain server goes back to the last message that the server was sent.
  std::string lastSentId_;
  std::size_t runsSinceUserActed_ = 0;

  // These hold what the host was last told, so that it hears only of changes.
  Json lastSaved_;
  Json lastStatus_;
  Json lastContext_;
  std::int64_t lastSilenceTimerMs_ = 0;
};

}  // namespace mcpstack::session
