import { createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import { z } from "zod";

/** An Ed25519 public key, as the 43 characters of its JWK `x`. */
export const signerSchema = z.string().regex(/^[\w-]{43}$/, "must be a signer's key of 43 characters");

export const successionSchema = z
  .array(z.object({ signer: signerSchema, value: z.string() }))
  .max(1_000)
  .describe('The keys that this one replaced, the latest first. Each signed "successor " and the next one.');
export type Succession = z.infer<typeof successionSchema>;

export function signerOf(key: KeyObject): string {
  return signerSchema.parse(createPublicKey(key).export({ format: "jwk" }).x);
}

export function signText(text: string, key: KeyObject): { signer: string; value: string } {
  return { signer: signerOf(key), value: sign(null, Buffer.from(text), key).toString("base64url") };
}

export function isSigned(text: string, { signer, value }: { signer: string; value: string }): boolean {
  const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x: signer } });
  return verify(null, Buffer.from(text), key, Buffer.from(value, "base64url"));
}

/** With this, whoever pins `former` accepts `next`. No bundle's text begins alike, so neither passes for the other. */
export function handOver(former: KeyObject, next: KeyObject): Succession[number] {
  return signText(`successor ${signerOf(next)}`, former);
}

/** The signer, then each key that really handed over to it, back to the first. */
export function lineageOf({
  signer,
  succession = [],
}: {
  signer: string;
  succession?: Succession;
}): string[] {
  const lineage = [signer];
  for (const former of succession) {
    if (!isSigned(`successor ${lineage.at(-1)}`, former)) break;
    lineage.push(former.signer);
  }
  return lineage;
}
