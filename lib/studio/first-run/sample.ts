import { addPerson, findPerson, listPeople } from "@/db/account-store";
import { readConversation } from "@/db/conversation-store";
import { markAsSample, workspaceKind } from "@/db/installation-store";
import { workspaceRevision } from "@/db/version-store";
import { actorOf } from "@/lib/accounts/permissions";
import { isLocalOnly } from "@/lib/config/loopback";
import { PERSON_ROLES, type Person, type PersonRole } from "@/lib/domain/account";
import { StudioError } from "@/lib/domain/errors";
import { isModelError } from "@/lib/domain/model-failure";
import { Models } from "@/lib/models/models";
import { playTurn, turnRequestSchema } from "@/lib/playground/play-turn";
import { submitChange } from "@/lib/shipping/review/submit";
import { loadExample } from "@/lib/studio/create-studio";
import { saveItem } from "@/lib/workspace/items";
import type { Studio } from "../studio";
import { SAMPLE_CHANGE, SAMPLE_DRAFT, SAMPLE_TURN, sampleEmail } from "./sample-content";

const DESIGNER = actorOf(sampleEmail("designer"), "designer");

/** Anyone who reaches the sample can be its admin. */
export async function expectSampleIsLocal({ database, environment }: Studio): Promise<void> {
  if (isLocalOnly(environment) || (await workspaceKind(database)) !== "sample") return;
  throw new StudioError(
    "forbidden",
    'This data folder holds the sample, which is served on loopback only. Start without STUDIO_HOST and STUDIO_URL and choose "Start my workspace", or set STUDIO_DATA_DIR to another folder.',
  );
}

/** True of the sample itself, and of a local studio in which nobody has an account and nothing was saved. */
export async function canBeSample({ database, environment }: Studio): Promise<boolean> {
  const kind = await workspaceKind(database);
  const isBlank = kind === "new" && (await workspaceRevision(database)) === 0;
  return isLocalOnly(environment) && (kind === "sample" || isBlank);
}

async function addAccounts({ database }: Studio): Promise<void> {
  for (const role of PERSON_ROLES) {
    const email = sampleEmail(role);
    if (!(await findPerson(database, email)))
      await addPerson(database, { email, role, name: `Sample ${role}` }, "example");
  }
}

async function addChange(studio: Studio): Promise<void> {
  const id = SAMPLE_DRAFT.name;
  if ((await studio.workspace()).behaviors.some((behavior) => behavior.id === id)) return;
  await saveItem(studio, "behaviors", { id, content: SAMPLE_DRAFT, baseVersion: 0, author: DESIGNER.name });
  await submitChange(studio, { ...SAMPLE_CHANGE, items: [{ kind: "behaviors", id }] }, DESIGNER);
}

export async function hasSampleTurn({ database }: Studio): Promise<boolean> {
  return readConversation(database, SAMPLE_TURN.conversation).then(
    () => true,
    () => false,
  );
}

/** A real turn under the local selector: starting the studio calls no chat model. */
async function addTurn(studio: Studio): Promise<void> {
  if (await hasSampleTurn(studio)) return;
  const { conversation, ...turn } = SAMPLE_TURN;
  const { settings, similarity } = studio.models;
  const models = new Models({ ...settings, chat_model: "" }, () => similarity);
  const sender = { name: DESIGNER.name, left: new AbortController().signal, onEvent: (): void => {} };
  await playTurn(
    { ...studio, models },
    conversation,
    turnRequestSchema.parse({ ...turn, after_turn: 0 }),
    sender,
  );
}

async function addRecords(studio: Studio): Promise<void> {
  await markAsSample(studio.database);
  await addAccounts(studio);
  await loadExample(studio);
  await addChange(studio);
}

/**
 * Makes a blank studio the sample, or adds what an interrupted start left out. It resolves before the turn is
 * played, as that waits for the embedding model. `studio.firstRun.preparing` covers the turn too.
 */
export async function makeSample(studio: Studio): Promise<void> {
  if (!(await canBeSample(studio))) {
    throw new StudioError(
      "conflict",
      "The example needs an empty data folder, and a studio on loopback only.",
    );
  }
  const { firstRun, database } = studio;
  const recorded = Promise.resolve(firstRun.preparing).then(() => addRecords(studio));
  const prepared: Promise<void> = recorded
    .then(
      () => addTurn(studio),
      () => undefined,
    )
    .catch((error: unknown) => {
      // The embedder reports its own failure. The next start tries the turn again.
      if (!isModelError(error) && database.$client.open)
        studio.log.error({ event: "sample_failed", err: error }, "The sample's turn was not played.");
    })
    .finally(() => {
      if (firstRun.preparing === prepared) firstRun.preparing = undefined;
    });
  firstRun.preparing = prepared;
  await recorded;
}

/** Whom one click signs in. Only the sample has such a person. */
export async function samplePerson({ database }: Studio, role: PersonRole): Promise<Person> {
  if ((await workspaceKind(database)) !== "sample") {
    throw new StudioError("not_found", "Only the sample workspace has one-click sign-in.");
  }
  const holders = (await listPeople(database)).filter(
    (person) => person.role === role && !person.is_disabled,
  );
  const person = holders.find(({ email }) => email === sampleEmail(role)) ?? holders[0];
  if (!person) throw new StudioError("conflict", `Nobody in the sample has the role ${role} any more.`);
  return person;
}
