/** What an OpenAI-compatible server answers. */
export const completion = (content, prompt_tokens = 200, completion_tokens = 2) => ({
  model: "guard",
  choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
  usage: { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens },
});
