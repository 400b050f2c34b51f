import { once } from "node:events";
import type { IncomingMessage, Server } from "node:http";
import { isIPv6 } from "node:net";
import { messageOf, StudioError } from "@/lib/domain/errors";

function listenFailure(error: unknown, host: string, port: number): string {
  switch (error instanceof Error && "code" in error && error.code) {
    case "EADDRINUSE":
      return `Port ${port} is in use. Stop the program that uses it, or set PORT to another number.`;
    case "EACCES":
      return `This account may not use port ${port}. Set PORT to a number above 1023.`;
    default:
      return `Cannot listen on ${host}. Set STUDIO_HOST to an address of this machine. (${messageOf(error)})`;
  }
}

/** With a bare `proxy_pass`, nginx adds no header. Only its HTTP/1.0 shows, which a route cannot see. */
function markProxy({ httpVersion, headers, rawHeaders }: IncomingMessage): void {
  if (httpVersion !== "1.0" || headers.via) return;
  // Next reads the one, and Hono the other.
  headers.via = "1.0 proxy";
  rawHeaders.push("via", headers.via);
}

/** Resolves with the server's URL. Port 0 takes any free port. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  server.prependListener("request", markProxy);
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new StudioError("unavailable", listenFailure(error, host, port), { cause: error });
  }
  const address = server.address();
  const boundPort = typeof address === "object" && address ? address.port : port;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${boundPort}`;
}
