import { spawnSync } from "node:child_process";
import { z } from "zod";

const resultSchema = z.object({ overall: z.number(), ms_per_message_p50: z.number() });
export type PeerResult = z.infer<typeof resultSchema>;

/** `command` is a program and its first arguments. It gets `args` too, and prints one JSON object last. */
export function runPeer(command: string, args: readonly string[]): PeerResult {
  const [program = "", ...given] = command.split(" ");
  const { status, stdout, stderr, error } = spawnSync(program, [...given, ...args], { encoding: "utf8" });
  if (status !== 0) throw new Error(`The peer failed: ${error?.message ?? stderr.slice(-500)}`);
  return resultSchema.parse(JSON.parse(stdout.trim().split("\n").at(-1) ?? ""));
}
