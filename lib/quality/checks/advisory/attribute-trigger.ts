import { type Check, eachBehavior, quoting } from "../check";

const PEOPLE = "(?:user|customer|member|patient|subscriber|caller)";
const PLANS = "(?:premium|free|paid|trial|vip|gold|silver|bronze|enterprise)(?:[- ](?:tier|plan))?";

/** Each matches from the start: in the middle of a trigger, the same words are something that a user says. */
const ATTRIBUTE_TESTS = [
  /^(?:(?:if|when) )?user(?:_model)?[._]\w+(?:\s|[=!<>:]|$)/i,
  /^(?:(?:if|when|user) ){0,2}(?:tier|plan|age|location|country|region|language|subscription)\s*(?:(?:[=<>]=?|!=)\s*\S|:\s*\S+$)/i,
  new RegExp(
    `^(?:(?:if|when|only|for|all|the|an?|is)\\s+){0,3}${PLANS} ${PEOPLE}s?(?: only| (?:asks?|asking|who|with)\\b.*)?$`,
    "i",
  ),
  new RegExp(
    `^(?:(?:if|when|only|for|the|an?)\\s+){0,3}${PEOPLE}(?:s|['’]s)? (?:` +
      `(?:(?:is|are|has|have|on|with) (?:(?:on|in|an?|the) ){0,2})${PLANS}\\b|` +
      "(?:(?:is|are) )?(?:aged|over|under|older than|younger than) \\d|" +
      "(?:(?:is|are) )?(?:located|based|living|lives?) in\\b|" +
      "(?:tier|age|location|country|language|subscription|plan) (?:is|equals)\\b)",
    "i",
  ),
];

export const attributeTrigger: Check = {
  id: "attribute-trigger",
  severity: "advisory",
  title: "Trigger tests a user attribute",
  why: "Triggers are compared with what is said. They never see the user's tier, age or location.",
  find: eachBehavior(({ conversation_triggers }) =>
    quoting(
      conversation_triggers.filter((trigger) => ATTRIBUTE_TESTS.some((test) => test.test(trigger))),
      {
        field: "conversation_triggers",
        problem: "A trigger describes who the user is, not what they say.",
        remedy: "Move it into a condition on the user model.",
      },
    ),
  ),
};
