import { expect, test } from "vitest";
import { pathsOf } from "./paths";

const history = (text: string) => text.split(" ").map((turn) => (turn === "-" ? [] : [...turn]));
const stepsOf = (...histories: string[]) =>
  pathsOf(histories.map(history)).steps.map(
    ({ from, to, conversations, in_loop }) => `${from}${to}${conversations}${in_loop ? " loop" : ""}`,
  );

test("a step leads to each behavior that begins, across turns with none, and counts once a conversation", () => {
  expect(stepsOf("a a - bc b", "a b", "a")).toEqual(["ab2", "ac1"]);
  expect(pathsOf(["a b", "a a", "-"].map(history)).conversations).toBe(1);
});

test("only a conversation that really came back makes a loop, wherever it entered", () => {
  expect(stepsOf("a b", "b a")).toEqual(["ab1", "ba1"]);
  expect(stepsOf("d a b c a b c a")).toEqual(["da1", "ab1 loop", "bc1 loop", "ca1 loop"]);
  expect(pathsOf(["a b a", "b a b"].map(history)).loops).toEqual([{ through: ["a", "b"], conversations: 2 }]);
});
