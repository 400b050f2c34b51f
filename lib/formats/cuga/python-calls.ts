import { invalidFile } from "../file-problem";
import type { Report } from "../report";
import { type Document, listOf } from "../syntax/document";
import { parseJson } from "../syntax/json";
import { POLICY_KINDS } from "./policy";

const CALL = new RegExp(String.raw`\.add_(${POLICY_KINDS.join("|")})\s*\($`);
const STRING = String.raw`"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
/** A string, a comment, a method call, an argument's name, a word or number, or any one other character. */
const TOKEN = new RegExp(String.raw`${STRING}|#.*|\.\w+\s*\(|\w+\s*=(?!=)|-?\d[\d.]*|\w+|[\s\S]`, "g");

const CONSTANTS = new Map([
  ["True", "true"],
  ["False", "false"],
  ["None", "null"],
]);
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", "\n": "" };

export function hasPolicyCalls(text: string): boolean {
  return new RegExp(String.raw`\.policies\.add_(${POLICY_KINDS.join("|")})\s*\(`).test(text);
}

function stringValue(token: string): string {
  const quotes = /^("""|''')/.test(token) ? 3 : 1;
  return token
    .slice(quotes, -quotes)
    .replace(/\\(u[\da-f]{4}|[nt\n\\'"])/gi, (_, code: string) =>
      code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
    );
}

/** The token as JSON, on as many lines. Undefined for what only running the code could tell. */
function toJson(token: string): string | undefined {
  const lineBreaks = token.replace(/[^\n]/g, "");
  if (token.length > 1 && /^["']/.test(token)) return JSON.stringify(stringValue(token)) + lineBreaks;
  if (token.startsWith("#")) return "";
  if (/^\w+\s*=$/.test(token)) return `"${token.slice(0, -1).trim()}":${lineBreaks}`;
  return /^([\s,:[\]{}]|-?\d[\d.]*)$/.test(token) ? token : CONSTANTS.get(token);
}

/** Reads the plain arguments of calls such as `policies.add_playbook(name="…")`, as text. Nothing is run. */
export function parsePolicyCalls(text: string, file: string, report: Report): Document {
  const policies: Document[] = [];
  let call: { json: string; line: number } | undefined;
  let line = 1;
  function refuse(message: string): void {
    report.refuse("behaviors", null, invalidFile(file, [{ place: `line ${line}`, message }]));
    call = undefined;
  }

  for (const [token] of text.matchAll(TOKEN)) {
    const kind = CALL.exec(token)?.[1];
    if (!call) {
      if (kind) call = { json: `{"policy_type": "${kind}",`, line };
    } else if (token === ")") {
      const { json, line: first } = call;
      const policy = report.attempt("behaviors", null, () => parseJson(`${json}}`, file, first));
      if (policy) policies.push(policy);
      call = undefined;
    } else {
      const json = toJson(token);
      if (json !== undefined) call.json += json;
      else
        refuse(
          `"${token}" is code, which is never run. Write the value out, or export the policies as JSON.`,
        );
    }
    line += token.split("\n").length - 1;
  }
  if (call) refuse("ends before the last call is closed");
  return listOf(file, policies);
}
