import type { Signals } from "@/lib/domain/conversation";

/** The signals as they are typed. A blank one is not sent. */
export type SignalForm = Record<
  "state" | "intent" | "emotion" | "inner_thought" | "sub_task" | "variables" | "failed_tool",
  string
>;

/** Numbers, true, false, lists and objects are read as JSON. Anything else is text. */
function readValue(typed: string): unknown {
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

function writeValue(value: unknown): string {
  const isPlain = typeof value === "string" && readValue(value.trim()) === value && !value.includes("\n");
  return isPlain ? value : JSON.stringify(value);
}

export function readVariables(text: string): { variables: Record<string, unknown>; problem?: string } {
  const entries: [string, unknown][] = [];
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    const split = line.search(/[:=]/);
    const name = line.slice(0, Math.max(split, 0)).trim();
    if (!name) return { variables: {}, problem: `Line ${index + 1} needs a name, a colon and a value.` };
    entries.push([name, readValue(line.slice(split + 1).trim())]);
  }
  return { variables: Object.fromEntries(entries) };
}

/** The form for the turn after one with these signals. */
export function formAfter({ variables = {}, sub_task = "" }: Signals = {}): SignalForm {
  const lines = Object.entries(variables).map(([name, value]) => `${name}: ${writeValue(value)}`);
  return {
    state: "",
    intent: "",
    emotion: "",
    inner_thought: "",
    failed_tool: "",
    sub_task,
    variables: lines.join("\n"),
  };
}

export function signalsOf({ variables, failed_tool, ...texts }: SignalForm): Signals {
  const given = Object.entries(texts).filter(([, text]) => text.trim() !== "");
  return {
    ...Object.fromEntries(given),
    ...(failed_tool && { failed_tools: [failed_tool] }),
    ...(variables.trim() && { variables: readVariables(variables).variables }),
  };
}
