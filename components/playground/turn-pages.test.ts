import { expect, it } from "vitest";
import { pagesOf } from "./turn-pages";

it("puts every turn on one page, and fills the last page first", () => {
  expect(pagesOf(0)).toEqual([]);
  expect(pagesOf(50)).toEqual([{ first: 1, last: 50 }]);
  expect(pagesOf(101)).toEqual([
    { first: 1, last: 1 },
    { first: 2, last: 51 },
    { first: 52, last: 101 },
  ]);
});
