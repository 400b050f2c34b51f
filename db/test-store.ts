import { and, desc, eq, inArray, lt } from "drizzle-orm";
import { z } from "zod";
import { isSimulated } from "@/lib/domain/decision";
import { StudioError } from "@/lib/domain/errors";
import { groupBy } from "@/lib/domain/group-by";
import {
  type Marks,
  MOST_TESTS,
  messageKey,
  type NewTest,
  type StoredTest,
  type TestContent,
  type TestSet,
  testContentSchema,
} from "@/lib/domain/test-set";
import { type AuditEntry, appendAudit } from "./audit-store";
import { type Database, type Transaction, write } from "./database";
import { type RecordedConversation, testsOf } from "./recorded-conversation-queries";
import { decisions } from "./schema/decisions";
import { testRuns, tests } from "./schema/tests";

/** Whose tests are written, and by whom. */
export interface TestWriter {
  serviceId: string;
  author: string;
}

function audit(
  transaction: Transaction,
  writer: TestWriter,
  action: AuditEntry["action"],
  count: number,
): void {
  if (count === 0) return;
  const subject = { subject_kind: "test_set", subject_id: writer.serviceId };
  appendAudit(transaction, {
    actor: writer.author,
    action,
    ...subject,
    before: null,
    after: { service_id: writer.serviceId, count },
  });
}

function listWithin(database: Database | Transaction, serviceId: string): StoredTest[] {
  return database
    .select()
    .from(tests)
    .where(eq(tests.service_id, serviceId))
    .orderBy(tests.number)
    .all()
    .map(({ number, set_name, content }) => ({
      ...testContentSchema.parse(content),
      id: String(number),
      set: set_name,
    }));
}

export async function listTests(database: Database, serviceId: string): Promise<StoredTest[]> {
  return listWithin(database, serviceId);
}

export async function testedServiceIds(database: Database): Promise<string[]> {
  return database
    .selectDistinct({ id: tests.service_id })
    .from(tests)
    .all()
    .map(({ id }) => id);
}

/** Of every service, in the order in which they were begun. */
export async function listTestSets(database: Database): Promise<TestSet[]> {
  const sets = new Map<string, TestSet>();
  for (const row of database.select().from(tests).orderBy(tests.number).all()) {
    const key = JSON.stringify([row.service_id, row.set_name]);
    const set = sets.get(key) ?? { name: row.set_name, service: row.service_id, tests: [] };
    set.tests.push(testContentSchema.parse(row.content));
    sets.set(key, set);
  }
  return [...sets.values()];
}

/** A message that was a real user's stays marked so when it is added again. */
function keepingMarks(stored: readonly TestContent[], contents: readonly TestContent[]): TestContent[] {
  const real = groupBy(
    [...stored, ...contents].filter(({ is_real }) => is_real),
    messageKey,
  );
  return contents.map((content) => {
    const same = real.get(messageKey(content));
    if (!same) return content;
    return {
      ...content,
      is_real: true,
      said_in: content.said_in ?? same.find((one) => one.said_in)?.said_in,
    };
  });
}

/** A test of a recorded turn is marked as real, and with the live conversation that it is from. */
function withOrigin(transaction: Transaction, { decision_id, ...content }: NewTest): TestContent {
  if (!decision_id) return content;
  const decision = transaction.select().from(decisions).where(eq(decisions.id, decision_id)).get();
  if (!decision) throw new StudioError("not_found", "That turn has been deleted, so no test was added.");
  const { conversation_id, at, traffic } = decision;
  const said_in = conversation_id === null || isSimulated(traffic) ? undefined : { conversation_id, at };
  return { ...content, is_real: true, said_in };
}

function expectRoom(count: number): void {
  if (count <= MOST_TESTS) return;
  const most = MOST_TESTS.toLocaleString("en");
  throw new StudioError(
    "too_large",
    `A service keeps at most ${most} tests, so none was added. Delete some first.`,
  );
}

/** Its rows take the place of the set's rows that have the same message. The others stay. */
export function importTestsWithin(transaction: Transaction, set: TestSet, author: string): void {
  const keys = new Set(set.tests.map(messageKey));
  const stored = listWithin(transaction, set.service);
  const replaced = stored.filter((test) => test.set === set.name && keys.has(messageKey(test)));
  expectRoom(stored.length - replaced.length + set.tests.length);
  transaction
    .delete(tests)
    .where(
      inArray(
        tests.number,
        replaced.map(({ id }) => Number(id)),
      ),
    )
    .run();
  for (const content of keepingMarks(stored, set.tests))
    transaction.insert(tests).values({ service_id: set.service, set_name: set.name, content }).run();
  audit(transaction, { serviceId: set.service, author }, "created", set.tests.length);
}

export interface Added {
  added: number;
  /** Messages that the set had already. Each takes the new label, if one is given. */
  known: number;
}

export async function addTests(
  database: Database,
  writer: TestWriter,
  set: string,
  given: readonly NewTest[],
): Promise<Added> {
  return write(database, (transaction) => {
    const contents = given.map((test) => withOrigin(transaction, test));
    const stored = listWithin(transaction, writer.serviceId);
    const numbers = new Map(
      stored.filter((test) => test.set === set).map((test) => [messageKey(test), Number(test.id)]),
    );
    let added = 0;
    for (const content of keepingMarks(stored, contents)) {
      const known = numbers.get(messageKey(content));
      if (known === undefined) {
        const row = { service_id: writer.serviceId, set_name: set, content };
        numbers.set(messageKey(content), transaction.insert(tests).values(row).returning().get().number);
        added += 1;
      } else if (content.expected !== null) {
        transaction.update(tests).set({ content }).where(eq(tests.number, known)).run();
      }
    }
    expectRoom(stored.length + added);
    audit(transaction, writer, "created", contents.length);
    return { added, known: contents.length - added };
  });
}

export function editTestsWithin(
  transaction: Transaction,
  writer: TestWriter,
  ids: readonly string[],
  change: Partial<TestContent>,
): number {
  const wanted = new Set(ids);
  const found = listWithin(transaction, writer.serviceId).filter(({ id }) => wanted.has(id));
  for (const test of found) {
    const content = testContentSchema.parse({ ...test, ...change });
    transaction
      .update(tests)
      .set({ content })
      .where(eq(tests.number, Number(test.id)))
      .run();
  }
  audit(transaction, writer, "updated", found.length);
  return found.length;
}

export async function editTests(
  database: Database,
  writer: TestWriter,
  ids: readonly string[],
  change: Partial<TestContent>,
): Promise<number> {
  return write(database, (transaction) => editTestsWithin(transaction, writer, ids, change));
}

export async function deleteTests(
  database: Database,
  writer: TestWriter,
  ids: readonly string[],
): Promise<number> {
  return write(database, (transaction) => {
    const numbers = ids.map(Number).filter(Number.isInteger);
    const { changes } = transaction
      .delete(tests)
      .where(and(eq(tests.service_id, writer.serviceId), inArray(tests.number, numbers)))
      .run();
    audit(transaction, writer, "deleted", changes);
    return changes;
  });
}

export async function deleteTestsOf(database: Database, which: RecordedConversation): Promise<void> {
  await write(database, (transaction) => transaction.delete(tests).where(testsOf(which)).run());
}

const marksSchema = z.record(z.string(), z.boolean());

/** Keeps this run and the last one on another basis, which it gives. */
export async function keepRun(
  database: Database,
  serviceId: string,
  basis: string,
  marks: Marks,
): Promise<{ at: string; marks: Marks } | undefined> {
  return write(database, (transaction) => {
    const ofService = eq(testRuns.service_id, serviceId);
    const [last, before] = transaction
      .select()
      .from(testRuns)
      .where(ofService)
      .orderBy(desc(testRuns.number))
      .all();
    if (last?.basis === basis) {
      transaction.update(testRuns).set({ marks }).where(eq(testRuns.number, last.number)).run();
    } else {
      transaction
        .delete(testRuns)
        .where(and(ofService, lt(testRuns.number, last?.number ?? 0)))
        .run();
      transaction
        .insert(testRuns)
        .values({ service_id: serviceId, basis, at: new Date().toISOString(), marks })
        .run();
    }
    const previous = last?.basis === basis ? before : last;
    return previous && { at: previous.at, marks: marksSchema.parse(previous.marks) };
  });
}
