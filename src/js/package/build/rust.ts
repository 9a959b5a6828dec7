// Finding declarations in the crate's source. Most are inside macros, which rustdoc's JSON would need a nightly
// compiler to expand. rustfmt's layout is relied on, and a name that is not found fails the build.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface Field {
  name: string;
  doc: string;
  type: string;
  /** The tag and the default that a record declares. */
  tag?: number;
  initial?: string;
}

export interface Variant {
  name: string;
  doc: string;
  fields: Field[];
}

export type Item =
  | { kind: "record" | "struct"; name: string; doc: string; fields: Field[] }
  | { kind: "enum"; name: string; doc: string; variants: Variant[] };

export interface Call {
  name: string;
  doc: string;
  parameters: Field[];
  reply?: string;
}

export const ROOT = join(import.meta.dirname, "../../../..");

/** Doc comments and attributes, as one group. */
const LEAD = String.raw`((?:[ ]*(?:///|#\[).*\n)*)`;
const TYPE = String.raw`([\w<>&\[\]]+)`;

function read(...paths: string[]): string {
  return paths.map((path) => readFileSync(join(ROOT, "src", path), "utf8").replaceAll("\r\n", "\n")).join("\n");
}

function filesOf(folder: string): string[] {
  const names = readdirSync(join(ROOT, "src", folder)).filter((name) => name.endsWith(".rs"));
  return names.sort().map((name) => join(folder, name));
}

const calls = read("js/calls.rs");
const items = calls + read(...filesOf("."), ...filesOf("config"), "backend/filter.rs", "backend/world.rs");
const methods = read(...filesOf("controller"), ...filesOf("config"), "api/mod.rs", "api/surfaces.rs");

function docOf(lead: string): string {
  return [...lead.matchAll(/^ *\/\/\/ ?(.*)$/gm)].map((line) => line[1]).join("\n");
}

function matches(source: string, pattern: string): RegExpExecArray[] {
  return [...source.matchAll(new RegExp(pattern, "gm"))];
}

/** Finds each block that starts with `head`, as its lead and its body. */
function blocks(source: string, head: string): { doc: string; body: string }[] {
  const found = matches(source, String.raw`^${LEAD}( *)${head} \{\n([^]*?)^\2\}`);
  return found.map(([, lead, , body]) => ({ doc: docOf(lead), body }));
}

function plainFields(body: string): Field[] {
  const found = matches(body, String.raw`^${LEAD} *(?:pub )?(\w+): ${TYPE},$`);
  return found.map(([, lead, name, type]) => ({ name, doc: docOf(lead), type }));
}

/** Reads the lines of `record!` and of `settings!`. */
function taggedFields(body: string): Field[] {
  const line = String.raw`^${LEAD} *(?:pub )?(\w+) @(\d+)[^:]*: ${TYPE}(?:\s+= ([\w:.()-]+))?`;
  return matches(body, line).map(([, lead, name, tag, type, initial]) => {
    return { name, doc: docOf(lead), type, tag: Number(tag), initial };
  });
}

function variantsOf(body: string): Variant[] {
  const found = matches(body, String.raw`^${LEAD}    ([A-Z]\w*)(?:\((\w+)\)| \{([^]*?)\})?,$`);
  return found.map(([, lead, name, only, fields]) => {
    const unnamed = { name: only === "u32" ? "index" : "cell", doc: "", type: only };
    return { name, doc: docOf(lead), fields: only ? [unnamed] : plainFields(fields ?? "") };
  });
}

export function findItem(name: string): Item {
  const [enumeration] = blocks(items, `pub enum ${name}`);
  if (enumeration) return { kind: "enum", name, doc: enumeration.doc, variants: variantsOf(enumeration.body) };
  const [found] = blocks(items, `(?:(?:pub )?struct )?${name}(?:: Default)?`).filter(({ body }) =>
    body.includes("///"),
  );
  if (!found) throw new Error(`the crate declares no ${name}`);
  // A group that both dimensions have gets its last settings, or its doc comment, where its macro is used.
  const macro = `${name.replace("Config", "").toLowerCase()}_settings!`;
  const [{ body: own } = { body: "" }] = blocks(items, macro);
  const fields = taggedFields(found.body + own);
  if (fields.length === 0) return { kind: "struct", name, doc: found.doc, fields: plainFields(found.body) };
  return { kind: "record", name, doc: found.doc || docOf(own), fields };
}

/** Reads one list of `calls.rs`. */
export function findCalls(list: string): Call[] {
  const [{ body }] = blocks(calls, String.raw`fn ${list}\(.*\)`);
  const found = matches(body, String.raw`^${LEAD} {8}(\w+)\((.*?)\)(?: -> ${TYPE})?\s+=> `);
  if (found.length !== matches(body, ";$").length) throw new Error(`a call in ${list} has an unknown layout`);
  return found.map(([, lead, name, parameters, reply]) => {
    const [method] = matches(methods, String.raw`^${LEAD} {4}pub fn ${name}\(`);
    const fields = matches(parameters, String.raw`(\w+): ${TYPE}`).map(([, name, type]) => ({ name, doc: "", type }));
    return { name, doc: docOf(lead) || docOf(method?.[1] ?? ""), parameters: fields, reply };
  });
}

export function findQuestions(): string[] {
  const [{ body }] = blocks(read("backend/js/question.rs"), String.raw`pub\(super\) enum Question`);
  return variantsOf(body).map(({ name }) => name);
}
