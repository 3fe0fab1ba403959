import { readFile } from "node:fs/promises";

/** The file that clicking `control` saves. */
export async function saved(page, control): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFile(await download.path());
}
