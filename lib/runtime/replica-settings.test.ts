import { expect, it } from "vitest";
import { scratchFolder } from "@/testing/run-cli";
import { ownSecret } from "./replica-secret";
import { readReplicaSettings } from "./replica-settings";

const PUBLIC = { STUDIO_HOST: "0.0.0.0", STUDIO_API_KEYS: "one,two", STUDIO_BUNDLE_KEY: "A".repeat(43) };
const read = (variables = {}) => readReplicaSettings({ ...PUBLIC, ...variables });

it.each([
  [{ STUDIO_API_KEYS: "" }, "Set STUDIO_API_KEYS"],
  [{ STUDIO_BUNDLE_KEY: "" }, "Set STUDIO_BUNDLE_KEY"],
  [{ STUDIO_CONTINUITY_SECRET: "two" }, "no caller knows"],
  [{ STUDIO_WEBHOOK_URL: "http://127.0.0.1/hook" }, "needs both"],
  [{ STUDIO_WEBHOOK_URL: "hook" }, "STUDIO_WEBHOOK_URL must start with"],
  [{ STUDIO_WEBHOOK_SECRET: "whsec_short" }, "STUDIO_WEBHOOK_SECRET must be"],
  [{ STUDIO_REDIS_URL: "localhost:6379" }, "STUDIO_REDIS_URL must be an address"],
  [{ STUDIO_REDIS_URL: "redis://:100%@localhost" }, "STUDIO_REDIS_URL must be an address"],
  [{ STUDIO_REDIS_URL: "redis://localhost/studio" }, "STUDIO_REDIS_URL must be an address"],
  [{ STUDIO_REDIS_URL: "redis://localhost" }, "the same STUDIO_CONTINUITY_SECRET"],
])("refuses %o off loopback", (variables, cause) => {
  expect(() => read(variables)).toThrow(cause);
});

it("signs continuity, off loopback, with nothing that a caller holds", async () => {
  expect(read().secret).toBeUndefined();
  expect(read({ STUDIO_FROM_KEY: "two" }).secret).toBeUndefined();
  const shared = read({ STUDIO_FROM_KEY: "ours" }).secret;
  expect(shared).toMatch(/^\w{64}$/);
  expect(read({ STUDIO_FROM_KEY: "ours", STUDIO_API_KEYS: "three" }).secret).toBe(shared);

  const folder = scratchFolder();
  expect(await ownSecret(folder)).toBe(await ownSecret(folder));
  expect(await ownSecret(folder)).not.toBe(await ownSecret(scratchFolder()));
});
