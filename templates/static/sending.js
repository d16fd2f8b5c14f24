// Sending a file of any size to tdtool, in parts that each fit a request.

import { posting } from "./posting.js";

const PART_BYTES = 2_000_000;

/** A GET without `body`. Throws tdtool's own words for a refusal, and `unreachable` if there is no answer. */
export async function askJson(address, body, unreachable) {
  const answer = await fetch(address, body && posting(body)).then((response) => response.json(), () => ({ error: { message: unreachable } }));
  if (answer.error) throw new Error(answer.error.message);
  return answer;
}

/** Each part's offset and bytes. */
export function* partsOf(file) {
  for (let offset = 0; offset < file.size; offset += PART_BYTES) yield [offset, file.slice(offset, offset + PART_BYTES)];
}
