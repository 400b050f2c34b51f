const WORDS_IN_NAME = 8;

/** A name for something that has only a sentence, as in `asks-for-a-refund`. */
function nameFrom(sentence: string): string {
  const words = sentence
    .toLowerCase()
    .replace(/^((if|when|whenever|the|an?|user|customer) )+/, "")
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{M}\p{N}]{1,20}/gu);
  return words?.slice(0, WORDS_IN_NAME).join("-") ?? "behavior";
}

/** Gives each sentence a name of its own, and the same name whenever it comes again. */
export function namer(): (sentence: string) => string {
  const names = new Map<string, string>();
  const taken = new Set<string>();
  return (sentence) => {
    const known = names.get(sentence);
    if (known) return known;
    const stem = nameFrom(sentence);
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
    names.set(sentence, name);
    taken.add(name);
    return name;
  };
}
