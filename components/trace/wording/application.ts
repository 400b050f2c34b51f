import type { ToolOffer } from "@/lib/domain/trace";

export function describeTool({ fate, by }: ToolOffer): string {
  if (fate === "kept") return "Offered by the service";
  if (fate === "withheld") return by ? `Withheld, though ${by} asks for it` : "Withheld on this turn";
  return `${fate === "added" ? "Added" : "Removed"} by ${by ?? "a behavior"}`;
}
