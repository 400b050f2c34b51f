import { expect, test } from "vitest";
import { LONGEST_TOKEN } from "./continuity-token";
import { turnHeaders } from "./headers";

test("the header of facts holds as many whole facts as a proxy lets through beside the continuity", () => {
  const remember = [..."абвгд"].map((letter) => letter.repeat(200));
  const trace = {
    selection: { selected: [], verdicts: [] },
    application: { escalations: [] },
    end: { remember },
  };
  const token = "t".repeat(600);
  const headers = turnHeaders(
    { release: { number: 1, hash: "h" } } as never,
    { id: "t", trace, token } as never,
  );
  expect(headers.get("x-studio-continuity")).toBe(token);
  const sent = headers.get("x-studio-remember") ?? "";
  expect(sent.length + token.length).toBeLessThanOrEqual(LONGEST_TOKEN);
  expect(sent.split(",").map(decodeURIComponent)).toEqual(remember.slice(0, 1));
});
