import type { Environment } from "./environment";

/** Takes a host with or without its port. */
export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])(:\d+)?$/i.test(host);
}

/** False also when the studio listens on loopback but has a public address, as behind a proxy. */
export function isLocalOnly({ STUDIO_HOST, STUDIO_URL }: Environment): boolean {
  return isLoopback(STUDIO_HOST) && (!STUDIO_URL || isLoopback(new URL(STUDIO_URL).host));
}
