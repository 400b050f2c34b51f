import { LIMITS } from "@/lib/domain/limits";

export const TOO_DEEP = `is nested too deeply (over ${LIMITS.nesting} levels). Look for a bracket that is never closed, or flatten it.`;

export function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth >= LIMITS.nesting || Object.values(value).some((part) => isTooDeep(part, depth + 1));
}
