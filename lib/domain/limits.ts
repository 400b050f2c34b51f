/** Input past these sizes is refused. Lengths are in characters. */
export const LIMITS = {
  name: 200,
  phrase: 2_000,
  phrasesPerBehavior: 1_000,
  instruction: 50_000,
  note: 10_000,
  linesPerList: 500,
  /** What one behavior remembers has to fit in a header. */
  factsPerBehavior: 5,
  /** OpenAI's `user` in an escalation. A longer one is cut, so that its turn still runs. */
  endUser: 500,
  message: 100_000,
  messagesPerConversation: 2_000,
  requestBytes: 10 * 1024 * 1024,
  fileBytes: 50 * 1024 * 1024,
  unpackedBytes: 100 * 1024 * 1024,
  behaviorsPerImport: 10_000,
  /** Filled rows of a table, or lines of JSON Lines. */
  rows: 250_000,
  nesting: 64,
} as const;
