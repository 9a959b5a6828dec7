// The border with the WebAssembly module, which imports the last two functions here.

import { Reader, Writer } from "./bytes.js";
import { inCamelCase } from "./names.js";

/** Answers one of the module's questions about a world. */
export interface Responder {
  respond(question: Reader, answer: Writer): void;
}

const usual = new Writer();
let message = usual;
/** How many arguments are being written. A getter in one of them may make a call of its own. */
let nesting = 0;
const reader = new Reader();
let memory: WebAssembly.Memory | undefined;
/** This tells that the memory has grown, by becoming empty. A `DataView` would throw instead. */
let memoryBytes = new Uint8Array(0);
let responder: Responder | undefined;
/** What rapier.js has thrown in this call. An exception must not pass through the module, whose stack it would leak. */
let failure: { error: unknown } | undefined;

export function connect(to: WebAssembly.Memory): void {
  memory = to;
}

/** Starts a call, and returns the writer of its arguments. */
export function begin(): Writer {
  if (!memory) throw new Error("sealegs is not ready: call `await init()` first");
  message = nesting > 0 ? new Writer() : usual;
  return message.clear();
}

export function beginArgument(): void {
  nesting++;
}

/** Makes the call whose writer is `to` the present one again. */
export function endArgument(to: Writer): void {
  nesting--;
  message = to;
}

/** Has `world` answer the questions of the call that is about to be made, and returns the arguments' length. */
export function send(world?: Responder): number {
  responder = world;
  failure = undefined;
  return message.length;
}

/** Says whether rapier.js has thrown in the last call. */
export function hasFailed(): boolean {
  return failure !== undefined;
}

/** Returns the reader of a call's reply, or throws its error. */
export function finish(address: number): Reader {
  responder = undefined;
  if (failure) throw failure.error;
  const reply = open(address);
  if (reply.flag()) throw new Error(inCamelCase(reply.text()));
  return reply;
}

function open(address: number): Reader {
  if (memoryBytes.length === 0 && memory) {
    memoryBytes = new Uint8Array(memory.buffer);
    reader.view = new DataView(memory.buffer);
  }
  reader.at = address;
  return reader;
}

export function answerQuestion(address: number): number {
  try {
    if (failure) return 0;
    responder?.respond(open(address), message.clear());
    return message.length;
  } catch (error) {
    failure = { error };
    return 0;
  }
}

export function copyMessage(address: number): void {
  message.copyTo(open(address).view, address);
}
