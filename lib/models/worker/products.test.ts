import { expect, it } from "vitest";
import { productsAmong, productsWith, VECTORS_PER_PRODUCT } from "./products";

const numbers = (count) => Array.from({ length: count }, (_, at) => at);

it("gives each vector its own products, however many come together", async () => {
  const multiply = productsWith(Float32Array.of(1, 0, 0, 1, 2, 3), 2);
  const all = numbers(2 * VECTORS_PER_PRODUCT + 1);
  const products = await Promise.all(all.map((n) => multiply(Float32Array.of(n, 1))));
  expect(products.map((row) => [...row])).toEqual(all.map((n) => [n, 1, 2 * n + 3]));
});

it("lets no caller write over the vectors of another that is still waiting", async () => {
  for (const count of [5, 20]) {
    const squares = await Promise.all(
      numbers(count).map((n) => productsAmong([Float32Array.of(n, 0), Float32Array.of(1, 1)], 2)),
    );
    expect(squares.map((square) => [...square])).toEqual(numbers(count).map((n) => [n * n, n, n, 2]));
  }
});
