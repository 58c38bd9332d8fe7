#pragma once

#include "native/operations/framework/arguments.h"
#include "native/operations/framework/operation.h"

namespace mcpstack::operations {

template <class Op>
concept Write = requires { &Op::commit; };

template <class Op>
class InvocationOf final : public Invocation {
 public:
  explicit InvocationOf(JsonView arguments) { readJson(arguments, op_); }

  Result<Json> run([[maybe_unused]] const Context& context) override {
    if constexpr (!Write<Op>) return toJson(TRY(op_.run(context)));
    std::unreachable();
  }

  Result<Plan> plan([[maybe_unused]] const Context& context) override {
    if constexpr (Write<Op>) return op_.plan(context);
    std::unreachable();
  }

  Result<> fetch([[maybe_unused]] const Context& context) override {
    if constexpr (requires { &Op::fetch; }) return op_.fetch(context);
    return {};
  }

  Result<Json> commit([[maybe_unused]] const Context& context,
                      [[maybe_unused]] Transaction& transaction) override {
    if constexpr (Write<Op>) return toJson(TRY(op_.commit(context, transaction)));
    std::unreachable();
  }

  Result<> finish([[maybe_unused]] const Context& context) override {
    if constexpr (requires { &Op::finish; }) return op_.finish(context);
    return {};
  }

  std::string contentDigest() override {
    if constexpr (requires { &Op::contentDigest; }) return op_.contentDigest();
    return "";
  }

  std::optional<Reversal> reversal([[maybe_unused]] const Context& context) override {
    if constexpr (requires { &Op::reversal; }) {
      if (Result<Reversal> call = op_.reversal(context)) return *std::move(call);
    }
    return std::nullopt;
  }

 private:
  Op op_{};
};

template <class Op>
Reversal reversalBy(const Op& call) {
  return {std::string(Op::spec.name), toJson(call)};
}

template <class Op, class Output, class... Parameters>
Json outputSchemaOf(Result<Output> (Op::* /*method*/)(Parameters...) const) {
  return schemaOf<Output>();
}

template <class Op>
Operation declare() {
  const auto outputSchema = [] {
    if constexpr (Write<Op>) {
      return outputSchemaOf(&Op::commit);
    } else {
      return outputSchemaOf(&Op::run);
    }
  };
  const auto bind = [](JsonView arguments) -> std::unique_ptr<Invocation> {
    return std::make_unique<InvocationOf<Op>>(arguments);
  };
  return {Op::spec, Write<Op>, describeArguments(schemaOf<Op>()), outputSchema, bind};
}

template <class... Ops>
void declareAll(std::vector<Operation>& operations) {
  (operations.push_back(declare<Ops>()), ...);
}

// One for each file of operations.
void declareOrganizationOperations(std::vector<Operation>& operations);
void declareServerOperations(std::vector<Operation>& operations);
void declareDeployOperations(std::vector<Operation>& operations);
void declareToolOperations(std::vector<Operation>& operations);
void declareActivityOperations(std::vector<Operation>& operations);
void declareHostingOperations(std::vector<Operation>& operations);
void declareAgentOperations(std::vector<Operation>& operations);
void declareAgentAccessOperations(std::vector<Operation>& operations);
void declareConversationOperations(std::vector<Operation>& operations);
void declareErasureOperations(std::vector<Operation>& operations);
void declareGatewayOperations(std::vector<Operation>& operations);
void declareSessionOperations(std::vector<Operation>& operations);
void declareLinkOperations(std::vector<Operation>& operations);
void declareMemberOperations(std::vector<Operation>& operations);
void declareInvitationOperations(std::vector<Operation>& operations);
void declareOverviewOperations(std::vector<Operation>& operations);
void declareDirectoryOperations(std::vector<Operation>& operations);
void declareAccessOperations(std::vector<Operation>& operations);
void declareInstallationOperations(std::vector<Operation>& operations);
void declareModelOperations(std::vector<Operation>& operations);
void declareAuditOperations(std::vector<Operation>& operations);
void declareUsageOperations(std::vector<Operation>& operations);
void declareRequestLogOperations(std::vector<Operation>& operations);

}  // namespace mcpstack::operations
