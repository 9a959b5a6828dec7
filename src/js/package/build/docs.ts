// Turning Rust's names and doc comments into JavaScript's.

import { camelCase } from "../src/names.js";

/** The enums that are strings here, and those whose variants are told apart by a `type`. */
const VARIANT = /^(?:(?:Locomotion|Mode|StepOrder|Steering|Event|Reason|Part)::|(?=Manual|AlongFacing))(\w+)$/;
/** A sentence that has one of these is about Rust alone. */
const RUST_ONLY = /must be given|Match variants|GGRS|displays as|dereferences|BakedCurve|In a file every key/;
const DEFAULTS: Record<string, string> = { FRAC_PI_4: "Math.PI / 4", None: "null" };

function spelt(code: string): string {
  const variant = VARIANT.exec(code)?.[1];
  if (variant) return `"${camelCase(variant)}"`;
  return (DEFAULTS[code] ?? code).replaceAll("::", ".").replace(/\b[a-z]\w*/g, camelCase);
}

function withoutRust(paragraph: string): string {
  if (!RUST_ONLY.test(paragraph.replaceAll("\n", " "))) return paragraph;
  const sentences = paragraph.replaceAll("\n", " ").split(/(?<=\.) (?=[A-Z[])/);
  return sentences.filter((sentence) => !RUST_ONLY.test(sentence)).join(" ");
}

/** Returns a JSDoc comment, with the field's `initial` value if that is a plain one. */
export function comment(doc: string, indent: string, initial?: string): string {
  const paragraphs = doc
    .replace(/```[^]*```/, "")
    .replace("# Errors\n", "@throws ")
    .trim()
    .split("\n\n")
    .map(withoutRust)
    .filter(Boolean);
  let text = paragraphs
    .join("\n\n")
    .replace(/\[([^\]]+)\]\([\w:]+\)|\[(`[^\]]+`)\]/g, "$1$2")
    .replace(/`([^`]+)`/g, (_, code: string) => `\`${spelt(code)}\``);
  if (initial && (/^[\w.-]+$/.test(initial) || VARIANT.test(initial))) text += `\n\n@defaultValue ${spelt(initial)}`;
  if (!text) return "";
  const lines = text.split("\n").map((line) => `${indent} * ${line}`.trimEnd());
  return `${indent}/**\n${lines.join("\n")}\n${indent} */\n`;
}
