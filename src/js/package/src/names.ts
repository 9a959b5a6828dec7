// Spelling Rust's names as JavaScript's. The build names the generated methods and fields by the same rule.

export function camelCase(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1).replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** Respells the names that a sentence quotes. */
export function inCamelCase(sentence: string): string {
  return sentence.replace(/`[^`]*`/g, camelCase);
}
