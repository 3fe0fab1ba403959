export const heatmapOf = (page) => page.getByRole("application", { name: /^Heatmap/ });

/** The text drawn in each cell, keyed "row / column" by the axis labels it lines up with on screen. */
export function readHeatmap(page): Promise<Record<string, string>> {
  return heatmapOf(page).evaluate((root) => {
    const texts = (selector) =>
      [...root.querySelectorAll(selector)].map((node) => {
        const box = node.getBoundingClientRect();
        return { text: node.textContent, x: box.x + box.width / 2, y: box.y + box.height / 2 };
      });
    const [rows, columns] = [texts(".ytick text"), texts(".xtick text")];
    const aligned = (ticks, cell, axis) =>
      ticks.find((tick) => Math.abs(tick[axis] - cell[axis]) < 10)?.text;
    return Object.fromEntries(
      texts(".heatmap-label text").map((cell) => [
        `${aligned(rows, cell, "y")} / ${aligned(columns, cell, "x")}`,
        cell.text,
      ]),
    );
  });
}

const SIZES = {
  1000: "1000 B",
  1024: "1 KiB",
  4096: "4 KiB",
  16384: "16 KiB",
  262144: "256 KiB",
  1048576: "1 MiB",
};

/** What a cipher by size heatmap must show for the API's points. */
export function expectedHeatmap(points) {
  const best = points.reduce((a, b) => (b.gbps > a.gbps ? b : a), points[0]);
  const text = (point) => {
    if (point.status === "not-run") return "not run";
    const figure = point.gbps.toLocaleString("en", {
      minimumSignificantDigits: 3,
      maximumSignificantDigits: 3,
    });
    return `${point === best ? "★" : ""}${figure}${point.throttled ? "†" : ""}`;
  };
  return Object.fromEntries(
    points.map((point) => [`${point.cipher} / ${SIZES[point.bytes]}`, text(point)]),
  );
}
