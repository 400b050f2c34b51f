import { createPrivateKey, generateKeyPairSync, type KeyObject } from "node:crypto";
import type { Database } from "@/db/database";
import { type Replacement, readSigning, replaceSigning, type Signing } from "@/db/signing-key-store";
import { sha256 } from "@/lib/domain/content-hash";
import { handOver, type Succession, signerOf } from "@/lib/formats/signers";

function newKey(): string {
  return generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }).toString();
}

/** It derives from the first key, and outlives it, so that conversations do. */
function secretOf({ continuity_secret, signing_key }: Signing): string {
  return (
    continuity_secret ?? sha256(`continuity ${createPrivateKey(signing_key).export({ format: "jwk" }).d}`)
  );
}

export interface SigningKey {
  key: KeyObject;
  signer: string;
  succession: Succession;
}

/** Signs this workspace's bundles. It is kept in the database, so a restored backup is still the same signer. */
export async function signingKey(database: Database): Promise<SigningKey> {
  const { signing_key, signing_succession } = await readSigning(database, newKey);
  const key = createPrivateKey(signing_key);
  return { key, signer: signerOf(key), succession: signing_succession };
}

/** The present one, and each that it replaced. */
export async function allSigners(database: Database): Promise<string[]> {
  const { signer, succession } = await signingKey(database);
  return [signer, ...succession.map((former) => former.signer)];
}

export async function continuitySecret(database: Database): Promise<string> {
  return secretOf(await readSigning(database, newKey));
}

/** The old key signs the new one and is then forgotten. Gives the new signer. */
export async function replaceSigningKey(database: Database, actor: string): Promise<string> {
  function replace(current: Signing): Replacement {
    const signing_key = newKey();
    const [former, next] = [createPrivateKey(current.signing_key), createPrivateKey(signing_key)];
    const signing_succession = [handOver(former, next), ...current.signing_succession];
    return {
      next: { signing_key, signing_succession, continuity_secret: secretOf(current) },
      signers: { before: signerOf(former), after: signerOf(next) },
    };
  }
  return (await replaceSigning(database, newKey, replace, actor)).after;
}
