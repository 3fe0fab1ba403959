const LONGEST_BYTES = 512;
const TYPED = /^[0-9a-fx:,\s]*$/i;

export const toHex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** A file of raw bytes or hex as the key field's text. The server judges its length. */
export async function keyFromFile(file: Blob, keyBytes: number) {
  const content = new Uint8Array(await file.slice(0, LONGEST_BYTES).arrayBuffer());
  if (file.size > LONGEST_BYTES) return toHex(content);
  const wide = content[0] === 0xff && content[1] === 0xfe;
  const text = new TextDecoder(wide ? "utf-16le" : "utf-8").decode(content);
  const raw = content.length === keyBytes && !TYPED.test(text);
  return raw || /[^\s!-~]/.test(text) ? toHex(content) : text.trim().replace(/\s+/g, " ");
}
