import type { Message } from "@/lib/domain/conversation";
import { normalizePhrase } from "@/lib/domain/phrase";

const CHANGE_OF_SUBJECT =
  /\b(by the way|btw|anyway|unrelated|(another|different|other|new) (question|topic|subject|thing)|something else|never ?mind|forget (it|that)|(lets|can we) talk about|moving on)\b/;

const CLOSING =
  /^((ok|okay|no|great|perfect|cool) )*(thanks|thank you|bye|goodbye|thats all|that is all)( (so much|a lot|for .*|bye|thats all))*$/;

/** An opening that continues, answers or presses what was just said. */
const CONTINUES =
  /^(and|but|or|so|also|then|just|even|only|yes|yeah|yep|sure|no|nope|ok|okay|really|why|what about|how about|what if|what else|tell me more|go on|come on|for how long|like what|such as)\b/;

/** A word that stands for something said before. The "it" of "what time is it" stands for nothing. */
const REFERS_BACK =
  /\b(that|those|these|them|they|this one|instead|else|again|more|the same)\b|(?<!\b(time|day|date|year) is )\bit\b/;

const LONGEST_QUESTION = 200;
const MOST_WORDS = 16;
const MOST_WORDS_IN_FRAGMENT = 2;
const MOST_WORDS_IN_ANSWER = 6;

const OPENS_REQUEST =
  /^(what|whats|when|where|who|how|can|could|please|change|show|tell|help|i (want|need))\b/;

/** Whether the user's message makes sense only with the turn before it. The cues are English. */
export function leansOnLastTurn(messages: readonly Message[]): boolean {
  const text = normalizePhrase(messages.at(-1)?.text ?? "");
  const words = text.split(" ").length;
  if (words > MOST_WORDS || CHANGE_OF_SUBJECT.test(text) || CLOSING.test(text)) return false;
  const before = messages.at(-2);
  const wasAsked = before?.role === "assistant" && /[?？]\s*$/.test(before.text.trimEnd());
  const isAnswer = wasAsked && words <= MOST_WORDS_IN_ANSWER && !OPENS_REQUEST.test(text);
  return isAnswer || words <= MOST_WORDS_IN_FRAGMENT || CONTINUES.test(text) || REFERS_BACK.test(text);
}

const OFFERS_MORE =
  /\b(anything|something) (else|more|further)|\b(more|further|other|additional) (help|assistance)|\bhelp .*\b(more|further)\b/;
const WANTS_NO_MORE =
  /^(no|nope|nah|nothing)\b|\bthat(s| is| will be|ll be| would be) (all|it|everything)|bye\b|\b(im|i am) (all )?(set|good|done)/;

/** The agent asked whether there is anything else, and the user says no. The cues are English. */
export function closesConversation(messages: readonly Message[]): boolean {
  const [asked, answer] = [messages.at(-2), messages.at(-1)];
  return (
    asked?.role === "assistant" &&
    OFFERS_MORE.test(normalizePhrase(asked.text.slice(-LONGEST_QUESTION))) &&
    WANTS_NO_MORE.test(normalizePhrase(answer?.text ?? ""))
  );
}
