const LIST_MARKER = /^\s*(?:[•◦▪‣·]\s*|(?:[-*+–—]|\(?\d{1,4}[.)])(?:\s+|$))/;

/** The lines of a pasted list, without their bullets or numbers. */
export function pastedLines(text: string): string[] {
  return text.split(/[\r\n]+/).map((line) => line.replace(LIST_MARKER, ""));
}

function comparable(value: string): string {
  return value.trim().normalize().toLowerCase().replace(/\s+/g, " ");
}

export function hasValue(values: readonly string[], value: string): boolean {
  return values.map(comparable).includes(comparable(value));
}

export function withoutValue(values: readonly string[], value: string): string[] {
  return values.filter((other) => comparable(other) !== comparable(value));
}

/** Appends the additions that are neither blank nor there already, whatever their case and spacing. */
export function withValues(values: readonly string[], additions: readonly string[]): string[] {
  const seen = new Set(["", ...values.map(comparable)]);
  const result = [...values];
  for (const addition of additions) {
    if (!seen.has(comparable(addition))) result.push(addition.trim());
    seen.add(comparable(addition));
  }
  return result;
}
