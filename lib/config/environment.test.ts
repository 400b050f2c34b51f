import { expect, test } from "vitest";
import { settingsSchema } from "@/lib/domain/settings";
import { effectiveSettings, readEnvironment } from "./environment";

const FROM_ENVIRONMENT = "http://environment.test/v1";
const STORED = "http://stored.test/v1";

test("unset and blank variables give the defaults", () => {
  expect(readEnvironment({ PORT: " ", OPENAI_BASE_URL: "" })).toEqual({
    STUDIO_RETENTION_DAYS: 30,
    PORT: 3000,
    STUDIO_HOST: "127.0.0.1",
  });
});

test.each([
  ["PORT", "eighty"],
  ["PORT", "70000"],
  ["PORT", "80.5"],
  ["OPENAI_BASE_URL", "localhost:8080"],
])("%s=%s is refused by name", (name, value) => {
  expect(() => readEnvironment({ [name]: value })).toThrow(`${name} must be`);
});

test("the environment's models win over stored ones, and the rest stays", () => {
  const environment = readEnvironment({ STUDIO_CHAT_MODEL: "chat", STUDIO_EMBEDDING_MODEL: "embed" });
  const stored = settingsSchema.parse({ chat_model: "old", embedding_model: "old", timeout_seconds: 5 });
  expect(effectiveSettings(environment, stored)).toMatchObject({
    chat_model: "chat",
    embedding_model: "embed",
    timeout_seconds: 5,
  });
});

test("a key alone names no chat model", () => {
  expect(effectiveSettings(readEnvironment({ OPENAI_API_KEY: "key" })).chat_model).toBe("");
});

test.each([
  [{ OPENAI_BASE_URL: FROM_ENVIRONMENT }, STORED, FROM_ENVIRONMENT, ""],
  [{ OPENAI_BASE_URL: FROM_ENVIRONMENT, OPENAI_API_KEY: "given" }, STORED, FROM_ENVIRONMENT, "given"],
  [{ OPENAI_API_KEY: "given" }, STORED, STORED, "stored"],
  [{ OPENAI_API_KEY: "given" }, "", "", "given"],
  [{}, "", "", "stored"],
])(
  "a key goes only to its own address: %j with stored address '%s'",
  (variables, storedAddress, address, key) => {
    const stored = settingsSchema.parse({ chat_base_url: storedAddress, chat_api_key: "stored" });
    expect(effectiveSettings(readEnvironment(variables), stored)).toMatchObject({
      chat_base_url: address,
      chat_api_key: key,
    });
  },
);
