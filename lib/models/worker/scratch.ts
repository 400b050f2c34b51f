/**
 * Gives a typed array of any length, in memory that its last caller used. A fresh array for each weighing would set
 * off a full garbage collection every few dozen turns.
 */
export function scratch<Numbers extends Float32Array | Float64Array | Int32Array>(
  Kind: new (length: number) => Numbers,
): (length: number) => Numbers {
  let room = new Kind(0);
  return (length) => {
    if (room.length < length) room = new Kind(2 * length);
    return room.subarray(0, length) as Numbers;
  };
}
