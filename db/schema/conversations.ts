import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Signals } from "@/lib/domain/conversation";
import type { UserModel } from "@/lib/domain/persona";
import type { RunsOn } from "@/lib/domain/runs-on";
import type { ScriptTurn } from "@/lib/domain/script";
import type { Corrections, Trace } from "@/lib/domain/trace";
import { decisions } from "./decisions";

export const conversations = sqliteTable(
  "conversations",
  {
    id: text().primaryKey(),
    title: text().notNull(),
    service_id: text().notNull(),
    persona_id: text(),
    /** Laid over the persona's, in a conversation that replays a scenario. */
    user_model: text({ mode: "json" }).$type<UserModel>().notNull().default({}),
    runs_on: text().$type<RunsOn>().notNull().default("drafts"),
    /** One behavior that runs at this version, whatever its latest is. */
    pinned: text({ mode: "json" }).$type<{ behavior_id: string; version: number }>(),
    /** The conversation that this one was made from, and how many of its turns were copied. */
    origin: text({ mode: "json" }).$type<{
      id: string;
      kind: "branch" | "rerun" | "later";
      shared_turns: number;
    }>(),
    /** The real turn whose text it holds. It is read and deleted by that turn's rules. */
    decision_id: text().references(() => decisions.id, { onDelete: "cascade" }),
    /** What the agent said before the first turn. */
    opening: text().notNull().default(""),
    /** Turns that wait to be played, the next one first. */
    script: text({ mode: "json" }).$type<ScriptTurn[]>().notNull().default([]),
    /** What the next turn will be told, such as which held overrides to end. */
    next_signals: text({ mode: "json" }).$type<Signals>().notNull(),
    author: text().notNull(),
    created_at: text().notNull(),
    updated_at: text().notNull(),
  },
  (table) => [
    index("conversations_by_recency").on(table.updated_at),
    index("conversations_by_decision").on(table.decision_id),
  ],
);

/** A turn holds its own input and its closing continuity, so a conversation can go on from any of them. */
export const turns = sqliteTable(
  "turns",
  {
    conversation_id: text()
      .notNull()
      .references(() => conversations.id, { onDelete: "cascade" }),
    number: integer().notNull(),
    text: text().notNull(),
    /** The chat model that wrote the text, playing the persona. */
    played_by: text(),
    signals: text({ mode: "json" }).$type<Signals>().notNull(),
    reply: text({ mode: "json" }).$type<{
      by: "model" | "fixed" | "typed" | "script" | "required";
      text: string;
      /** For a typed or scripted reply: what code would have corrected, had a model written it. */
      faults?: Corrections;
    }>(),
    /** The user stopped the model's reply, or left before it ended. */
    stopped: integer({ mode: "boolean" }).notNull(),
    mark: text({ enum: ["right", "wrong"] }),
    created_at: text().notNull(),
    trace: text({ mode: "json" }).$type<Trace>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.conversation_id, table.number] })],
);
