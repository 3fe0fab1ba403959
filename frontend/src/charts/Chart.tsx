import "./heatmap.css";

import type { PlotDatum } from "plotly.js";

import { type Figure, Plot } from "./Plot";
import { SaveFigure } from "./SaveFigure";
import { canZoom } from "./useCompact";

interface Props {
  title: string;
  figure: Figure;
  onClick?: (point: PlotDatum) => void;
}

/** A figure that carries its own axis titles and legend, with the means to save it. */
export function Chart({ title, figure, onClick }: Props) {
  return (
    <figure className="heatmap">
      <div role="img" aria-label={title}>
        <Plot figure={figure} onClick={onClick} />
      </div>
      <figcaption className="small muted">
        <span className="row heatmap-tools">
          {canZoom && <span className="heatmap-help">Drag to zoom, double-click to reset</span>}
          <SaveFigure title={title} figure={() => figure} />
        </span>
      </figcaption>
    </figure>
  );
}
