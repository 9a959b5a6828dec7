// Writing the TypeScript for the crate's calls, and for every type that they take or give.

import { camelCase } from "../src/names.js";
import { comment } from "./docs.js";
import { type Call, type Field, findCalls, findItem, findQuestions, type Item } from "./rust.js";

/** How a Rust type looks in TypeScript. */
interface Shape {
  /** Its type as an argument, and as a reply. */
  given: string;
  got: string;
  /** The expression of its codec. */
  codec: string;
  /** Whether a reply can be written into an object of the caller's. */
  isReusable?: boolean;
  isGeneric?: boolean;
}

const plain = (type: string, codec: string): Shape => ({ given: type, got: type, codec: `codecs.${codec}` });
const reusable = (type: string, codec: string): Shape => {
  return { given: `math.${type}Like`, got: `math.${type}`, codec: `codecs.${codec}`, isReusable: true };
};
const member = (type: string, codec: string): Shape => {
  return { given: `rapier.${type}<W>`, got: `rapier.${type}<W> | null`, codec: `codecs.${codec}`, isGeneric: true };
};

const shapes = new Map<string, Shape>(
  Object.entries({
    bool: plain("boolean", "flag"),
    f32: plain("number", "float"),
    u8: plain("number", "byte"),
    u32: plain("number", "count"),
    MoveId: plain("number", "count"),
    InteractionGroups: plain("number", "groups"),
    String: plain("string", "text"),
    "Vec<u8>": plain("Uint8Array", "bytes"),
    IVector: plain("math.Vector", "cell"),
    Rotation: plain("math.Rotation", "rotation"),
    Vec2: reusable("Vector2", "vector2"),
    Vector: reusable("Vector", "vector"),
    Pose: reusable("Pose", "pose"),
    RigidBodyHandle: member("RigidBody", "body"),
    ColliderHandle: member("Collider", "collider"),
  }),
);
/** The structs that are no records, and that a game gives. */
const GIVEN_STRUCTS = ["CurveData", "CurvePoint"];
const GENERIC = "<W extends rapier.World = rapier.World>";

let types = "";
let layouts = "";

/** Returns a type's shape. The first time, it declares the type, after all those that it is made of. */
function shapeOf(written: string): Shape {
  const type = written.replace(/^Stored<&(.*)>$/, "$1").replace(/^&\[(.*)\]$/, "Vec<$1>");
  const [, outer, inner] = /^(Option|Vec)<(.*)>$/.exec(type) ?? [];
  const shape = shapes.get(type) ?? (outer ? declareWrapper(outer, inner) : declare(findItem(type)));
  shapes.set(type, shape);
  return shape;
}

function declareWrapper(outer: string, type: string): Shape {
  const { given, got, codec, isGeneric } = shapeOf(type);
  const kind = outer === "Vec" ? "list" : "optional";
  layouts += `export const ${kind}${type} = codecs.${kind}(${codec.replace("layouts.", "")});\n`;
  const wrap = (inner: string) => (outer === "Vec" ? `${inner}[]` : `${inner.replace(" | null", "")} | null`);
  return {
    given: wrap(given),
    got: wrap(got),
    codec: `layouts.${kind}${type}`,
    isGeneric,
    isReusable: outer === "Vec",
  };
}

function declare(item: Item): Shape {
  const fields = item.kind === "enum" ? item.variants.flatMap((variant) => variant.fields) : item.fields;
  const isGeneric = fields.map(({ type }) => shapeOf(type)).some((shape) => shape.isGeneric);
  const isGiven = item.kind === "record" || GIVEN_STRUCTS.includes(item.name);
  const head = item.name + (isGeneric ? GENERIC : "");
  const [declaration, codec] =
    item.kind === "enum"
      ? [`type ${head} =\n${unionOf(item)};`, enumCodec(item)]
      : [`interface ${head} ${bodyOf(fields, "", isGiven)}`, isGiven ? tableCodec(item.kind, fields) : reader(fields)];
  types += `${comment(item.doc, "")}export ${declaration.replaceAll("types.", "")}\n\n`;
  layouts += `export const ${camelCase(item.name)}${codec.replaceAll("layouts.", "")};\n\n`;
  const given = `types.${item.name}${isGeneric ? "<W>" : ""}`;
  const isReusable = item.kind === "struct" && !isGiven;
  return {
    given,
    got: isGiven ? `math.Complete<${given}>` : given,
    codec: `layouts.${camelCase(item.name)}`,
    isGeneric,
    isReusable,
  };
}

/** Returns what a plain struct's doc comment gives as a field's default. */
function statedDefault({ doc }: Field): string | undefined {
  return /Default: (\d+)\./.exec(doc)?.[1];
}

function bodyOf(fields: Field[], indent: string, isGiven: boolean, first = ""): string {
  const lines = fields.map((field) => {
    const { given, got } = shapeOf(field.type);
    const mark = (field.initial ?? statedDefault(field)) ? "?" : "";
    const doc = comment(field.doc, `${indent}  `, field.initial);
    return `${doc}${indent}  ${camelCase(field.name)}${mark}: ${isGiven ? given : got};\n`;
  });
  return `{\n${first}${lines.join("")}${indent}}`;
}

function unionOf({ variants }: Item & { kind: "enum" }): string {
  const isPlain = variants.every(({ fields }) => fields.length === 0);
  const lines = variants.map(({ name, doc, fields }) => {
    if (isPlain) return `${comment(doc, "  ")}  | "${camelCase(name)}"`;
    return `  | ${bodyOf(fields, "    ", false, `${comment(doc, "      ")}      type: "${camelCase(name)}";\n`)}`;
  });
  return lines.join("\n");
}

function enumCodec({ variants }: Item & { kind: "enum" }): string {
  if (variants.every(({ fields }) => fields.length === 0)) {
    return ` = codecs.oneOf(${JSON.stringify(variants.map(({ name }) => camelCase(name)))})`;
  }
  const rows = variants.map(({ name, fields }) => {
    const codecs = fields.map((field) => `${camelCase(field.name)}: ${shapeOf(field.type).codec}`);
    return `  ["${camelCase(name)}", { ${codecs.join(", ")} }],\n`;
  });
  return ` = codecs.variants([\n${rows.join("")}])`;
}

function tableCodec(kind: string, fields: Field[]): string {
  const rows = fields.map((field) => {
    const codec = field.type === "f32" ? "codecs.setting" : shapeOf(field.type).codec;
    const rest =
      kind === "record" ? `tag: ${field.tag}, isRequired: ${!field.initial}` : `otherwise: ${statedDefault(field)}`;
    return `  ${camelCase(field.name)}: { codec: ${codec}, ${rest} },\n`;
  });
  return ` = codecs.${kind}({\n${rows.join("")}})`;
}

/** A reply's reader names each field, since V8 would box every number that went through a table. */
function reader(fields: Field[]): string {
  const lines = fields.map(({ name, type }) => {
    const field = `it.${camelCase(name)}`;
    const read = `${shapeOf(type).codec}.read(from, sets, ${field})`;
    return `    ${field} = ${type === "f32" ? "from.view.getFloat32(from.nextFloat(), true)" : read};\n`;
  });
  const head = "  read(from, sets, into) {\n    const it = (into ?? {}) as codecs.Fields;\n";
  return `: codecs.Readable = {\n${head}${lines.join("")}    return it;\n  },\n}`;
}

function method({ name, doc, parameters, reply }: Call, number: number): string {
  const result = reply === undefined ? undefined : shapeOf(reply);
  const head = parameters.map((it) => `${camelCase(it.name)}: ${shapeOf(it.type).given}`);
  const lines = parameters.map(({ name, type }) => {
    return `codecs.writeArgument(to, this.sets, ${shapeOf(type).codec}, ${camelCase(name)}, "${camelCase(name)}");`;
  });
  lines.unshift(parameters.length > 0 ? "const to = this.begin();" : "this.begin();");
  if (result?.isReusable) head.push("into?: T");
  const [generic, got] = result?.isReusable ? [`<T extends ${result.got} = ${result.got}>`, "T"] : ["", result?.got];
  const into = result?.isReusable ? ", into" : "";
  const call = `this.call(${number})`;
  lines.push(result ? `return ${result.codec}.read(${call}, this.sets${into}) as ${got};` : `${call};`);
  const note = into && "\n\n@param into An earlier result, which is filled again so that no garbage is made.";
  const start = doc ? `${comment(doc + note, "  ")}  ` : "  protected ";
  const body = lines.map((line) => `    ${line}\n`).join("");
  return `${start}${camelCase(name)}${generic}(${head.join(", ")}): ${got ?? "void"} {\n${body}  }\n`;
}

function callClass(head: string, list: string): string {
  return `export abstract class ${head} {
  protected abstract readonly sets: codecs.Sets | undefined;
  protected abstract begin(): Writer;
  protected abstract call(call: number): Reader;

${findCalls(list).map(method).join("\n")}}
`;
}

/** Returns the text of each file of `src/generated`, by its name. */
export function generate(): Record<string, string> {
  const classes = [
    callClass(`CharacterCalls${GENERIC}`, "on_character"),
    callClass(`SurfaceCalls${GENERIC}`, "on_surfaces"),
    callClass("ConfigCalls", "on_configs"),
  ];
  const typeImports = `import type * as math from "../math.js";\nimport type * as rapier from "../rapier.js";\n`;
  const codecImport = `import * as codecs from "../codecs.js";\n`;
  const callImports = `import type { Reader, Writer } from "../bytes.js";
import * as layouts from "./layouts.js";
import type * as types from "./types.js";
`;
  return {
    "types.ts": `${typeImports}\n${types}`,
    "layouts.ts": `${codecImport}\n${layouts}`,
    "calls.ts": `${typeImports}${codecImport}${callImports}\n${classes.join("\n")}`,
    "questions.ts": `export const QUESTIONS = ${JSON.stringify(findQuestions().map(camelCase))} as const;\n`,
  };
}
