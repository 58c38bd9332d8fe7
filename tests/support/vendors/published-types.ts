// The vendors' own types for streamed requests and their events.
import type Anthropic from '@anthropic-ai/sdk';
import type OpenAI from 'openai';

export type ResponsesRequest = OpenAI.Responses.ResponseCreateParamsStreaming;
export type ResponsesEvent = OpenAI.Responses.ResponseStreamEvent;

export type ChatRequest = OpenAI.ChatCompletionCreateParamsStreaming;
export type ChatEvent = OpenAI.ChatCompletionChunk;

// The SDK takes these fields with the body, but sends them as headers.
type Headers = 'betas' | 'user_profile_id' | 'workspace_id';
export type AnthropicRequest = Omit<Anthropic.MessageCreateParamsStreaming, Headers>;
export type AnthropicBetaRequest = Omit<Anthropic.Beta.Messages.MessageCreateParamsStreaming, Headers>;
export type AnthropicEvent = Anthropic.RawMessageStreamEvent;

// DeepSeek has no SDK of its own. It uses OpenAI's, with one more member.
type Thinking = { reasoning_content?: string };
type Choice = OpenAI.ChatCompletionChunk.Choice;
export type DeepSeekRequest = Omit<ChatRequest, 'messages'> & {
  messages: (OpenAI.ChatCompletionMessageParam | (OpenAI.ChatCompletionAssistantMessageParam & Thinking))[];
};
export type DeepSeekEvent = Omit<ChatEvent, 'choices'> & {
  choices: (Omit<Choice, 'delta'> & { delta: Choice['delta'] & Thinking })[];
};
