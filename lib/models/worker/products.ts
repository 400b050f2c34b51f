import { matmul, Tensor } from "@huggingface/transformers";

function transpose(matrix: Float32Array, width: number): Float32Array {
  const rows = matrix.length / width;
  const turned = new Float32Array(matrix.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < width; column++) {
      turned[column * rows + row] = matrix[row * width + column] ?? 0;
    }
  }
  return turned;
}

/** Every row of `left` times every row of `right`, row-major. Only `right` is copied, so pass the larger as `left`. */
export async function dotProducts(
  left: Float32Array,
  right: Float32Array,
  width: number,
): Promise<Float32Array> {
  if (left.length === 0 || right.length === 0) return new Float32Array();
  const { data } = await matmul(
    new Tensor("float32", left, [left.length / width, width]),
    new Tensor("float32", transpose(right, width), [width, right.length / width]),
  );
  return data as Float32Array;
}
