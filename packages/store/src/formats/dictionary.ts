/**
 * What chunks of all senders have in common, so that a small one need not spell it out. Stored
 * chunks point into these bytes, so they are frozen: a better dictionary needs a new codec.
 */

/** A protobuf field that holds fewer than 128 ASCII characters. */
const field = (tag: string, text: string) => tag + String.fromCharCode(text.length) + text;
const key = (name: string) => `${field("\n", name)}\x12`;
const pair = (name: string, value: string) => field("\n", name) + field("\x12", field("\n", value));
const keys = (prefix: string, names: string) => names.split(" ").map((name) => key(prefix + name));
const message = (role: string) => `[{"role":"${role}","parts":[{"type":"text","content":"`;

/** The likeliest come last, where they are cheapest to point to. */
export const DICTIONARY = Buffer.from(
  [
    ...keys("ai.", "operationId model.id model.provider prompt.messages response.text"),
    ...keys("ai.toolCall.", "name id args result"),
    ...keys("traceloop.", "span.kind entity.name entity.input entity.output"),
    ...keys("llm.", "model_name invocation_parameters token_count.prompt token_count.completion"),
    ...keys("llm.input_messages.0.message.", "role content"),
    ...keys("", "openinference.span.kind input.value output.value input.mime_type session.id"),
    ...keys("", "http.request.method http.response.status_code url.full server.address"),
    ...keys("process.", "pid executable.path command_args runtime.name runtime.version"),
    ...keys("", "host.name host.arch service.instance.id"),
    ...keys("exception.", "type message stacktrace"),
    ...keys("belay.", "run.outcome run.success run.stop_reason tags step backoff_ms failure"),
    ...keys("gen_ai.", "system provider.name request.model response.model response.id"),
    ...keys("gen_ai.", "response.finish_reasons usage.input_tokens usage.output_tokens"),
    ...keys("gen_ai.", "input.messages output.messages agent.name conversation.id"),
    ...keys("gen_ai.tool.", "name call.id call.arguments call.result"),
    ...["system", "user", "assistant"].map(message),
    '{"type":"tool_call","id":"call_","name":"","arguments":{"}],"finish_reason":"stop"}]',
    '{"role":"tool","parts":[{"type":"tool_call_response","id":"","response":',
    ...["invoke_agent", "chat", "execute_tool"].map((name) => pair("gen_ai.operation.name", name)),
    ...keys("belay.", "tool.version budget_ms policy model_output stale served_by"),
    ...keys("belay.fallback.", "activated served served_by"),
    ...keys("belay.", "tool strategy tier attempt timeout_ms completeness"),
    pair("belay.effect", "read"),
    pair("belay.outcome", "ok"),
    ...keys("", "user.id error.type service.name service.version"),
    pair("deployment.environment.name", "production"),
    pair("telemetry.sdk.language", "nodejs"),
    pair("telemetry.sdk.name", "opentelemetry"),
    key("telemetry.sdk.version"),
    "@belay/sdk",
  ].join(""),
  "latin1",
);
