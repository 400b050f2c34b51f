import DataLoader from "dataloader";
import { InferenceSession, Tensor } from "onnxruntime-node";
import { rowsOf } from "@/lib/domain/matrix-rows";
import { scratch } from "./scratch";

/** Idle threads would otherwise spin, on the cores that the server and the other session need. */
export const NO_SPINNING = { extra: { session: { intra_op: { allow_spinning: "0" } } } };

/**
 * An ONNX model of one node, in opset 13: `c = Gemm<transB = 1>(a, b)`, on floats.
 * The `matmul` of transformers.js takes no session options, and needs one side transposed first.
 */
const GEMM =
  "CAk6RAoeCgFhCgFiEgFjIgRHZW1tKg0KBnRyYW5zQhgBoAECEgFnWgkKAWESBAoCCAFaCQoBYhIECgIIAWIJCgFjEgQKAggBQgIQDQ==";

/** Under this many multiplications, waking a second thread costs more than it saves. */
const SMALL_PRODUCT = 3_000_000;

const sessions: { small?: Promise<InferenceSession>; large?: Promise<InferenceSession> } = {};

function sessionFor(multiplications: number): Promise<InferenceSession> {
  const size = multiplications < SMALL_PRODUCT ? "small" : "large";
  const threads = size === "small" ? { intraOpNumThreads: 1 } : NO_SPINNING;
  sessions[size] ??= InferenceSession.create(Buffer.from(GEMM, "base64"), threads);
  return sessions[size];
}

/** Every row of `left` times every row of `right`, row-major. It is quickest with the fewer rows on the left. */
export async function dotProducts(
  left: Float32Array,
  right: Float32Array,
  width: number,
): Promise<Float32Array> {
  if (left.length === 0 || right.length === 0) return new Float32Array();
  const session = await sessionFor((left.length * right.length) / width);
  const tensorOf = (matrix: Float32Array): Tensor => new Tensor(matrix, [matrix.length / width, width]);
  const { c } = await session.run({ a: tensorOf(left), b: tensorOf(right) });
  return c?.data as Float32Array;
}

/** Bounds a product's memory when a long message meets a large index. */
export const VECTORS_PER_PRODUCT = 64;

/** A vector times every row. Reading the matrix is most of the cost, so vectors that come together share one product. */
export function productsWith(
  matrix: Float32Array,
  width: number,
): (vector: Float32Array) => Promise<Float32Array> {
  const loader = new DataLoader<Float32Array, Float32Array>(
    async (vectors) => rowsOf(await dotProducts(stacked(vectors), matrix, width), vectors.length),
    { cache: false, maxBatchSize: VECTORS_PER_PRODUCT, batchScheduleFn: setImmediate },
  );
  return (vector) => loader.load(vector);
}

const spareRooms: ((length: number) => Float32Array)[] = [];

/** Each vector times each, as a square matrix. */
export async function productsAmong(vectors: readonly Float32Array[], width: number): Promise<Float32Array> {
  const room = spareRooms.pop() ?? scratch(Float32Array);
  const matrix = stacked(vectors, room);
  const products = await dotProducts(matrix, matrix, width);
  spareRooms.push(room);
  return products;
}

/** The vectors end to end, which makes those of one length the rows of a matrix. */
export function stacked(
  vectors: readonly Float32Array[],
  room = (length: number): Float32Array => new Float32Array(length),
): Float32Array {
  const all = room(vectors.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const vector of vectors) {
    all.set(vector, end);
    end += vector.length;
  }
  return all;
}

/** Greatest first, and the earlier among equals. Few of many values get as far as being sorted. */
export function placesOfGreatest(values: Float32Array, count: number): number[] {
  const places: number[] = [];
  let least = Number.NEGATIVE_INFINITY;
  for (let place = 0; place < values.length; place++) {
    const value = values[place] ?? 0;
    if (value <= least) continue;
    let at = Math.min(places.length, count - 1);
    for (; at > 0 && (values[places[at - 1] ?? 0] ?? 0) < value; at--) places[at] = places[at - 1] ?? 0;
    places[at] = place;
    if (places.length === count) least = values[places[count - 1] ?? 0] ?? 0;
  }
  return places;
}
