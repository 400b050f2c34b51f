import { connect } from "node:net";
import { text } from "node:stream/consumers";

/** The status of an answer to a request in the HTTP version given, which `fetch` does not let a caller choose. */
export async function statusOver(version: "1.0" | "1.1", url: string, json?: object): Promise<number> {
  const { host, hostname, port, pathname } = new URL(url);
  const body = json ? JSON.stringify(json) : "";
  const socket = connect(Number(port), hostname);
  socket.write(
    `${json ? "POST" : "GET"} ${pathname} HTTP/${version}\r\nHost: ${host}\r\nConnection: close\r\n` +
      `Content-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
  );
  return Number((await text(socket)).split(" ")[1]);
}
