import type { Data, LayoutAxis, Shape } from "plotly.js";

import type { Theme } from "@/theme/useTheme";

import type { Figure } from "./Plot";
import { plain, themedLayout } from "./plotly";
import { colorscale, SEQUENTIAL, SEQUENTIAL_TURNS_LIGHT } from "./scales";

export interface HeatmapCell {
  /** Null leaves the cell off the colour scale. */
  value: number | null;
  text: string;
  hover: string[];
  faulty?: boolean;
}

export interface HeatmapAxis {
  title: string;
  labels: string[];
}

export interface Position {
  row: number;
  column: number;
}

export interface HeatmapData {
  x: HeatmapAxis;
  y: HeatmapAxis;
  /** By row, from the top. An undefined cell is a hole. */
  cells: (HeatmapCell | undefined)[][];
  /** The top of the colour scale, which starts at zero. */
  max: number;
  selected?: Position;
}

/** Beyond this many cells their text is too small to read and slow to draw. */
const MAX_LABELLED_CELLS = 1500;

export const isLabelled = ({ x, y }: HeatmapData) =>
  x.labels.length * y.labels.length <= MAX_LABELLED_CELLS;

function axis({ labels }: HeatmapAxis, theme: Theme, step: number): Partial<LayoutAxis> {
  const shown = [...labels.entries()].filter(([i]) => i % step === 0);
  return {
    tickvals: shown.map(([i]) => i),
    ticktext: shown.map(([, label]) => plain(label)),
    tickfont: { color: theme.token("text") },
    ticks: "outside",
    ticklen: 5,
    tickcolor: "rgba(0,0,0,0)",
    automargin: true,
    showgrid: false,
    zeroline: false,
  };
}

function outline({ row, column }: Position, color: string, width: number): Partial<Shape> {
  const [x0, x1, y0, y1] = [column - 0.5, column + 0.5, row - 0.5, row + 0.5];
  return { type: "rect", x0, x1, y0, y1, line: { color, width } };
}

interface Screen {
  canZoom: boolean;
  compact: boolean;
}

export function heatmapFigure(
  heatmap: HeatmapData,
  theme: Theme,
  { canZoom, compact }: Screen,
): Figure {
  const { x, y, cells, max, selected } = heatmap;
  const { token } = theme;
  const labelled = isLabelled(heatmap);
  const rows = y.labels.length;
  const step = ({ labels }: HeatmapAxis) => (labelled ? 1 : Math.ceil(labels.length / 20));

  /** Draws the cells to which `z` gives a number. */
  const layer = (
    z: (cell: HeatmapCell) => number | null,
    colours: string[],
    zmax: number,
    color: string,
  ) => ({
    type: "heatmap",
    z: cells.map((row) => row.map((cell) => (cell ? z(cell) : null))),
    text: cells.map((row) => row.map((cell) => (cell && z(cell) !== null ? plain(cell.text) : ""))),
    hovertext: cells.map((row) => row.map((cell) => cell?.hover.map(plain).join("<br>") ?? "")),
    texttemplate: labelled ? "%{text}" : "",
    textfont: { size: compact ? 10 : 13, color, weight: 500 },
    hoverinfo: "text",
    hoverongaps: false,
    colorscale: colorscale(colours),
    showscale: false,
    zmin: 0,
    zmax,
    xgap: labelled ? 2 : 0,
    ygap: labelled ? 2 : 0,
  });
  const isLight = ({ value }: HeatmapCell) => (value ?? 0) > SEQUENTIAL_TURNS_LIGHT * max;
  // A trace has one colour of text, so there is one for each kind of background.
  const data = [
    layer(
      (cell) => (cell.value === null ? Number(cell.faulty ?? 0) : null),
      [token("sunken"), token("bad-soft")],
      1,
      token("text"),
    ),
    layer((cell) => (isLight(cell) ? null : cell.value), SEQUENTIAL, max || 1, "#fff"),
    layer((cell) => (isLight(cell) ? cell.value : null), SEQUENTIAL, max || 1, "#000"),
  ];

  return {
    data: data as unknown as Data[], // Plotly's typings lack two-dimensional text
    layout: {
      ...themedLayout(theme, compact ? 10 : 12),
      height:
        34 +
        (labelled ? rows * Math.max(26, Math.min(compact ? 34 : 64, Math.floor(440 / rows))) : 640),
      margin: { t: 28, r: 3, b: 4, l: 3 },
      xaxis: { ...axis(x, theme, step(x)), side: "top", range: [-0.5, x.labels.length - 0.5] },
      yaxis: { ...axis(y, theme, step(y)), range: [rows - 0.5, -0.5] },
      shapes: selected
        ? [outline(selected, token("surface"), 6), outline(selected, token("text"), 2)]
        : [],
      dragmode: canZoom ? "zoom" : false,
      uirevision: JSON.stringify([x, y]),
    },
  };
}
