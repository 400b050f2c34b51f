import { isSafeguard } from "@/lib/domain/behavior";
import { isSameName } from "@/lib/domain/fields";
import { type Check, eachBehavior } from "../check";

export const unownedSafeguard: Check = {
  id: "unowned-safeguard",
  severity: "advisory",
  title: "Safeguard without an owner of its own",
  why: "Someone has to answer for its misses and false alarms, apart from those who tune the experience.",
  find: eachBehavior((behavior, { behaviors }) => {
    const { owner, tags } = behavior;
    if (!isSafeguard(behavior)) return [];
    if (owner === "")
      return [{ field: "owner", problem: "It has no owner.", remedy: "Name the team that answers for it." }];
    // Where one team owns everything, there is nobody to hand it to.
    const isOnlyTeam = behaviors.every(
      ({ content }) => content.owner === "" || isSameName(content.owner, owner),
    );
    const tuned = behaviors.find(({ content }) => !isSafeguard(content) && isSameName(content.owner, owner));
    if (tags.category !== "safety" || behavior.dual_purpose || isOnlyTeam || !tuned) return [];
    return [
      {
        field: "owner",
        problem: `${owner} also owns behaviors that are no safeguards, such as ${tuned.content.name}.`,
        remedy: "Give it to a team that answers for safety alone.",
        restsOn: owner,
      },
    ];
  }),
};
