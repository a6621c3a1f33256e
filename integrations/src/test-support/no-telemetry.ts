// Set before any framework loads, so that none reports to its maker whatever the shell has set.
process.env.OPENAI_AGENTS_DISABLE_TRACING = "1";
for (const prefix of ["LANGSMITH", "LANGCHAIN"]) {
  process.env[`${prefix}_TRACING`] = "false";
  process.env[`${prefix}_TRACING_V2`] = "false";
}
