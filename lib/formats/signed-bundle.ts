import type { KeyObject } from "node:crypto";
import { stringify } from "safe-stable-stringify";
import { z } from "zod";
import { behaviorSchema, runsOn } from "@/lib/domain/behavior";
import { fieldProblems, StudioError } from "@/lib/domain/errors";
import { idSchema } from "@/lib/domain/fields";
import type { LiveService } from "@/lib/domain/live-service";
import { pairRuleSchema } from "@/lib/domain/pair-rule";
import { splitSchema } from "@/lib/domain/rollout";
import { serviceSchema } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { isSigned, lineageOf, type Succession, signerSchema, signText, successionSchema } from "./signers";

const BUNDLE_VERSION = 1;

function released<Content>(content: z.ZodType<Content>): z.ZodType<Item<Content>> {
  return z.object({ id: idSchema, version: z.int().min(1, "is a draft, which no release holds"), content });
}

const signatureSchema = z.object({
  algorithm: z.literal("ed25519"),
  signer: signerSchema,
  /** Base64url, over the JSON of all other fields with sorted keys and no spaces. */
  value: z.string(),
  succession: successionSchema.optional(),
});

const sideSchema = z.object({
  release: z.object({ number: z.int().min(1), hash: z.string() }),
  models: z.object({
    embedding: z.string(),
    embedding_fingerprint: z.string().optional(),
    selector: z.string().nullable(),
  }),
  service: released(serviceSchema),
  behaviors: z.array(released(behaviorSchema)),
  pair_rules: z.array(released(pairRuleSchema)),
});
type BundleSide = z.infer<typeof sideSchema>;

export const bundleSchema = z.object({
  format_version: z.literal(BUNDLE_VERSION, `must be ${BUNDLE_VERSION}; update Behavior Studio to read this`),
  kind: z.literal("bundle"),
  ...sideSchema.shape,
  signature: signatureSchema,
  rollout: z
    .object({ split: splitSchema, newer: sideSchema })
    .optional()
    .describe(
      "During a rollout. The other fields are then its older side, which a reader that ignores this runs.",
    ),
});
export type Bundle = z.infer<typeof bundleSchema>;

const signedSchema = z.looseObject({ signature: signatureSchema });

function plain<Content>({ id, version, content }: Item<Content>): Item<Content> {
  return { id, version, content };
}

function sideOf({ release, models, service, snapshot }: LiveService): BundleSide {
  const behaviors = snapshot.behaviors.filter(({ content }) => runsOn(content, service.id));
  const ids = new Set(behaviors.map(({ id }) => id));
  const rules = snapshot.pair_rules.filter(
    ({ content }) => !content.is_archived && ids.has(content.winner) && ids.has(content.loser),
  );
  return {
    release,
    models,
    service: plain(service),
    behaviors: behaviors.map(plain),
    pair_rules: rules.map(plain),
  };
}

/** The same bytes each time, for one release or split of one service. It names no author and holds no test. */
export function signBundle(
  live: LiveService,
  { key, succession = [] }: { key: KeyObject; succession?: Succession },
): Bundle {
  const { rollout } = live;
  const body = {
    format_version: BUNDLE_VERSION,
    kind: "bundle",
    ...sideOf(live),
    ...(rollout && { rollout: { split: rollout.split, newer: sideOf(rollout.newer) } }),
  } as const;
  const signature = { ...signText(stringify(body), key), ...(succession.length > 0 && { succession }) };
  return { ...body, signature: { algorithm: "ed25519", ...signature } };
}

export function isBundle(value: unknown): boolean {
  return typeof value === "object" && value !== null && "kind" in value && value.kind === "bundle";
}

/**
 * Gives the bundle if it is a signed release, and throws `invalid` for anything else.
 * A key that one of `signers` handed over to is as good as they are.
 * With no `signers`, the signature shows only that the file is whole, not who made it.
 */
export function verifyBundle(value: unknown, place: string, signers: readonly string[] = []): Bundle {
  const refusal = (cause: string): StudioError => new StudioError("invalid", `${place}: ${cause}`);
  if (!isBundle(value)) {
    throw refusal(
      'is not a bundle. Workspaces and exports hold drafts, and only releases run here. Publish, then use "behavior-studio bundle".',
    );
  }
  const signed = signedSchema.safeParse(value);
  if (!signed.success) throw refusal("has no valid signature, so it cannot be told from a draft.");

  const { signature, ...body } = signed.data;
  if (!isSigned(stringify(body), signature)) {
    throw refusal("was altered after it was signed. Get the bundle from the studio again.");
  }
  if (signers.length > 0 && !lineageOf(signature).some((signer) => signers.includes(signer))) {
    throw refusal(`was signed by ${signature.signer}, which is not the pinned signer.`);
  }
  const parsed = bundleSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [problem] = fieldProblems(parsed.error);
  throw refusal(`${problem?.field}: ${problem?.message}`);
}

export function liveServiceOf({ rollout, signature, ...older }: Bundle): LiveService {
  const signer = lineageOf(signature).at(-1);
  function live({ release, models, service, behaviors, pair_rules }: BundleSide): LiveService {
    return { release, models, service, snapshot: { services: [service], behaviors, pair_rules }, signer };
  }
  return {
    ...live(older),
    ...(rollout && { rollout: { split: rollout.split, newer: live(rollout.newer) } }),
  };
}

export function unpinnedWarning({ signature }: Bundle): string {
  return `No signer is pinned, so anyone's bundle would run. If the studio's Connect page shows this key, pin it: STUDIO_BUNDLE_KEY=${signature.signer}`;
}
