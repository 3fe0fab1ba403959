/** A browser allows six connections to a host, among all its tabs. Half are left for requests. */
const SLOTS = [1, 2, 3].map((n) => `cipherlab.stream.${n}`);

function take(name: string) {
  return new Promise<(() => void) | undefined>((resolve) => {
    const hold = (lock: Lock | null) =>
      lock ? new Promise<void>((release) => resolve(release)) : resolve(undefined);
    navigator.locks.request(name, { ifAvailable: true }, hold).catch(() => resolve(undefined));
  });
}

/**
 * The right to hold a connection open, as the function that gives it back. There is none when other
 * tabs hold them all, or where tabs cannot agree, as on plain HTTP to another host.
 */
export async function takeStreamSlot() {
  if (!navigator.locks) return undefined;
  for (const name of SLOTS) {
    const release = await take(name);
    if (release) return release;
  }
  return undefined;
}
