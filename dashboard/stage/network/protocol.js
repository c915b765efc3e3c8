// Reads the bytes that dashboard/frames/protocol.py writes. schema.d.ts has the types of the messages.

/** @typedef {{ batches: Uint8Array<ArrayBuffer>[] }} WithBatches */
/** @typedef {Schema.Opening & WithBatches} Opening */
/** @typedef {Schema.Reply & WithBatches} Reply */

// Put before a typed value, it tells Python that the value is in the units of the visitor's table.
export const TYPED_IN_UNITS = "=";

/**
 * A message is one line of JSON, and then its batches end to end.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Opening | Reply | Schema.Document | Schema.LessonsPage | Schema.PracticePage | Schema.Forward}
 */
export function readMessage(bytes) {
  const end = bytes.indexOf(10);
  const { sizes, ...header } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  let at = end + 1;
  return { ...header, batches: sizes.map((size) => bytes.subarray(at, at += size)) };
}

/**
 * A new frame that shares every unchanged part with the one before.
 * @param {Partial<Schema.Frame>} before @param {Schema.Delta["changes"]} changes
 */
function withChanges(before, changes) {
  const traces = [...before.traces ?? []];
  const frame = { ...before, traces };
  for (const [name, value] of Object.entries(changes)) {
    const [part, index, field] = name.split(".");
    if (part === "traces") traces[index] = { ...traces[index], [field]: value };
    else frame[part] = value;
  }
  return frame;
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export async function readBatch(bytes) {
  const inflater = new DecompressionStream("deflate");
  const writer = inflater.writable.getWriter();
  writer.write(bytes);
  writer.close();
  /** @type {Schema.Batch} */
  const { state, slider, frames } = await new Response(inflater.readable).json();
  // A later frame may have more traces again, so `known` keeps those that a frame has no use for.
  let known = /** @type {ReturnType<withChanges>} */ ({});
  return frames.map(({ stop, changes }) => {
    known = withChanges(known, changes);
    const frame = /** @type {Schema.Frame} */ ({ ...known, traces: known.traces.slice(0, known.kinds?.length) });
    return { state: slider ? { ...state, [slider]: stop } : state, frame };
  });
}

/** @param {string} text */
export function fromBase64(text) {
  const raw = atob(text);
  const bytes = new Uint8Array(raw.length);
  for (let i = 0; i < raw.length; i++) bytes[i] = raw.charCodeAt(i);
  return bytes;
}

/** @param {Schema.Numbers} numbers */
export function readNumbers({ itemBytes, base64 }) {
  const { buffer } = fromBase64(base64);
  return itemBytes === 4 ? new Float32Array(buffer) : new Float64Array(buffer);
}

/** The text of a control that holds rows of numbers, such as "1_2~3_4". @param {string | undefined} text */
export const readRows = (text) => text ? text.split("~").map((row) => row.split("_")) : [];
/** @param {(string | number)[][]} rows */
export const writeRows = (rows) => rows.map((row) => row.join("_")).join("~");
