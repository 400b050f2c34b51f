/** What Monaco shares with the plain box before it, so that nothing moves when it takes over. */
export const PROSE = {
  ariaLabel: "Instruction",
  placeholder: "Write to the agent: “Suggest one small change…”",
  fontSize: 14.5,
  lineHeight: 23,
};
