import { z } from "zod";
import { lineSchema, linesSchema, nameSchema, noteSchema } from "@/lib/domain/fields";
import type { Notes } from "../report";
import { toTurnPolicy, turnPolicySchema } from "./turn-policy";

/** A pair is a state of another graph, and the state to come back to. */
const nextStateSchema = z.union([nameSchema, z.array(nameSchema)]);
const toolsSchema = z
  .array(z.object({ tool_id: nameSchema, additional_instruction: noteSchema }))
  .default([]);

const stateSchema = z.object({
  name: nameSchema.optional(),
  type: z.string().default("action"),
  objective: noteSchema,
  problem: noteSchema,
  inner_thought: noteSchema,
  requested_information: noteSchema,
  designated_tool_call_objective: noteSchema,
  actions: z.array(z.union([lineSchema, z.object({ description: lineSchema })])).default([]),
  action_guidelines: linesSchema,
  boundary_constraints: linesSchema,
  intra_state_navigation_guidelines: linesSchema,
  decision_guidelines: linesSchema,
  guardrails: z.array(z.object({ description: lineSchema })).default([]),
  exit_conditions: z.array(z.object({ description: noteSchema, next_state: nextStateSchema })).default([]),
  next_state: nextStateSchema.optional(),
  on_complete: nameSchema.optional(),
  action_tool_call_specs: toolsSchema,
  exit_condition_tool_call_specs: toolsSchema,
  tool_call_specs: toolsSchema,
  turn_policy: turnPolicySchema,
});
type AmigoState = z.infer<typeof stateSchema>;

export const graphSchema = z.object({
  name: nameSchema.optional(),
  state_machine_name: nameSchema.optional(),
  description: noteSchema,
  states: z.union([z.array(stateSchema.extend({ name: nameSchema })), z.object({}).catchall(stateSchema)]),
  new_user_initial_state: nameSchema.optional(),
  global_action_guidelines: linesSchema,
  global_boundary_constraints: linesSchema,
  global_intra_state_navigation_guidelines: linesSchema,
});
export type AmigoGraph = z.infer<typeof graphSchema>;

function toolsOf(state: AmigoState): z.infer<typeof toolsSchema> {
  return [...state.action_tool_call_specs, ...state.exit_condition_tool_call_specs, ...state.tool_call_specs];
}

function exitsOf(state: AmigoState, notes: Notes): object[] {
  const onward = state.next_state ?? state.on_complete;
  const exits = [...state.exit_conditions, ...(onward ? [{ description: "", next_state: onward }] : [])];
  return exits.map(({ description, next_state }) => {
    if (Array.isArray(next_state)) {
      notes.changed(
        "states.next_state",
        "passes through another graph. It leads straight to the state it returns to.",
      );
    }
    return { to: [next_state].flat().at(-1), condition: description };
  });
}

function toState(state: AmigoState, notes: Notes): object {
  if (state.type !== "action") {
    notes.changed("states.type", `"${state.type}" becomes an ordinary state, in which the agent replies.`);
  }
  if (state.boundary_constraints.length + state.guardrails.length > 0) {
    const message =
      "have boundaries or guardrails of their own. These become the state's guidelines, which are not enforced and which an override displaces. Move any that must hold into the service's boundaries.";
    notes.changed("states", message);
  }
  const { objective, problem, inner_thought, requested_information, designated_tool_call_objective } = state;
  const aims = [objective, problem, inner_thought, requested_information, designated_tool_call_objective];
  return {
    name: state.name,
    objective: aims.filter(Boolean).join("\n"),
    guidelines: [
      ...state.actions.map((action) => (typeof action === "string" ? action : action.description)),
      ...state.action_guidelines,
      ...state.boundary_constraints,
      ...state.guardrails.map(({ description }) => description),
      ...state.intra_state_navigation_guidelines,
      ...state.decision_guidelines,
      ...toolsOf(state).flatMap((tool) =>
        tool.additional_instruction ? `${tool.tool_id}: ${tool.additional_instruction}` : [],
      ),
    ],
    tools: [...new Set(toolsOf(state).map(({ tool_id }) => tool_id))],
    turn_policy: toTurnPolicy(state.turn_policy),
    exits: exitsOf(state, notes),
  };
}

/** The fields of a service that a context graph gives. */
export function fromGraph(graph: AmigoGraph, notes: Notes): object {
  const listed: AmigoState[] = Array.isArray(graph.states)
    ? graph.states
    : Object.entries(graph.states).map(([name, state]) => ({ ...state, name }));
  const isFirst = ({ name }: AmigoState): number => Number(name === graph.new_user_initial_state);
  const states = listed.toSorted((a, b) => isFirst(b) - isFirst(a));
  const tools = [...new Set(states.flatMap(toolsOf).map(({ tool_id }) => tool_id))];
  if (tools.length > 0) notes.changed("states", "give their tools by id alone. Name and describe each tool.");
  return {
    graph: {
      name: graph.state_machine_name ?? graph.name,
      description: graph.description,
      states: states.map((state) => toState(state, notes)),
    },
    guidelines: {
      action: graph.global_action_guidelines,
      boundary: graph.global_boundary_constraints,
      navigation: graph.global_intra_state_navigation_guidelines,
    },
    tools: tools.map((name) => ({ name, offered_by_default: false })),
  };
}
