import { type Changes, STATE_HEADER, withChanges } from "@/lib/domain/json-changes";
import { succeeded } from "./api";

interface Answer<Body> extends Pick<Response, "ok" | "status" | "headers"> {
  json(): Promise<Body>;
}

const held = new Map<string, { state: string; body: unknown }>();

/** As `call`, for a large answer that is asked for again and again: only what differs from the last under `name` is sent. */
export async function callForChanges<Body>(
  name: string,
  ask: (options: { headers: Record<string, string> }) => Promise<Answer<Body>>,
): Promise<Body> {
  const before = held.get(name);
  const response = await succeeded(ask({ headers: { [STATE_HEADER]: before?.state ?? "none" } }));
  const body = withChanges(before?.body, (await response.json()) as Changes);
  held.set(name, { state: response.headers.get(STATE_HEADER) ?? "none", body });
  return body as Body;
}
