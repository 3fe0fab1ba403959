import { useState } from "react";

import type { Figure } from "./Plot";
import { loadPlotly, plain } from "./plotly";

const WIDTH = 960;
const PNG_SCALE = 2;
const TITLE_HEIGHT = 84;

interface Props {
  /** Says what the figure shows, since the file leaves the page behind. */
  title: string;
  figure: () => Figure;
}

async function save({ title, figure }: Props, format: "svg" | "png") {
  const { data, layout } = figure();
  const [heading = "", ...details] = title.split("\n").map(plain);
  const height = layout.height + TITLE_HEIGHT + 24;
  const titled = {
    ...structuredClone(layout),
    title: { text: heading, subtitle: { text: details.join(" ") }, x: 0.015, y: 1 - 22 / height },
    margin: { t: TITLE_HEIGHT + (layout.margin?.t ?? 0), r: 16, b: 16, l: 16 },
  };
  const options = { format, width: WIDTH, height, scale: format === "png" ? PNG_SCALE : 1 };
  const link = document.createElement("a");
  link.href = await (await loadPlotly()).toImage({ data, layout: titled }, options);
  link.download = `${heading.toLowerCase().replace(/[^a-z0-9]+/g, "-")}.${format}`;
  link.click();
}

export function SaveFigure(props: Props) {
  const [failed, setFailed] = useState(false);
  return (
    <span className="row chart-save">
      {failed && <span role="alert">The figure could not be saved.</span>}
      {(["svg", "png"] as const).map((format) => (
        <button
          key={format}
          className="text-button"
          aria-label={`Save as ${format.toUpperCase()}`}
          onClick={() =>
            void save(props, format).then(
              () => setFailed(false),
              () => setFailed(true),
            )
          }
        >
          {format.toUpperCase()}
        </button>
      ))}
    </span>
  );
}
