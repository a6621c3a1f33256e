export { mayHoldSecret, redactText } from "./redact-text.ts";
export { isSecretKey, REDACTED } from "./secret-keys.ts";
