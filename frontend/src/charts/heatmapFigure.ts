import type { Data, LayoutAxis, Shape } from "plotly.js";

import type { Theme } from "@/theme/useTheme";

import type { Figure } from "./Plot";
import { plain, themedLayout } from "./plotly";
import { colorscale, SCALES } from "./scales";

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
  /** Label only every so many rows or columns. */
  step?: number;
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
  /** The top of the colour scale, which starts at zero or, if it diverges, as far below. */
  max: number;
  scale?: keyof typeof SCALES;
  /** Makes it a picture of this height, with no text in its cells. */
  pictureHeight?: number;
  selected?: Position;
}

export interface Screen {
  canZoom: boolean;
  compact: boolean;
}

/** Beyond this many cells their text is too small to read and slow to draw. */
const MAX_LABELLED_CELLS = 1500;
const MOST_TICKS = 20;

export const isLabelled = ({ x, y, pictureHeight }: HeatmapData) =>
  !pictureHeight && x.labels.length * y.labels.length <= MAX_LABELLED_CELLS;

function axis(heatmap: HeatmapData, name: "x" | "y", theme: Theme): Partial<LayoutAxis> {
  const { labels, step = isLabelled(heatmap) ? 1 : Math.ceil(labels.length / MOST_TICKS) } =
    heatmap[name];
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

/** The cells off the scale, and then those on it. A trace has one colour of text, hence several. */
function layers(heatmap: HeatmapData, { token }: Theme, compact: boolean): Data[] {
  const { cells, x, y } = heatmap;
  const labelled = isLabelled(heatmap);
  const scale = SCALES[heatmap.scale ?? "sequential"];
  const max = heatmap.max || 1;
  const gap = labelled ? 2 : Number(Math.max(x.labels.length, y.labels.length) <= 40);

  /** Draws the cells to which `z` gives a number. */
  function layer(z: (cell: HeatmapCell) => number | null, color: string) {
    const grid = <T>(of: (cell: HeatmapCell) => T, blank: T) =>
      cells.map((row) => row.map((cell) => (cell && z(cell) !== null ? of(cell) : blank)));
    return {
      type: "heatmap",
      z: grid(z, null),
      text: labelled ? grid((cell) => plain(cell.text), "") : undefined,
      hovertext: grid((cell) => cell.hover.map(plain).join("<br>"), ""),
      texttemplate: labelled ? "%{text}" : "",
      textfont: { size: compact ? 10 : 13, color, weight: 500 },
      hoverinfo: "text",
      hoverongaps: false,
      colorscale: colorscale(scale.colours),
      showscale: false,
      zmin: scale.from * max,
      zmax: max,
      xgap: gap,
      ygap: gap,
    };
  }
  const isLight = ({ value }: HeatmapCell) => labelled && scale.isLight((value ?? 0) / max);
  const offScale = {
    ...layer((cell) => (cell.value === null ? Number(cell.faulty ?? 0) : null), token("text")),
    colorscale: colorscale([token("sunken"), token("bad-soft")]),
    zmin: 0,
    zmax: 1,
  };
  const dark = layer((cell) => (isLight(cell) ? null : cell.value), "#fff");
  const light = labelled ? [layer((cell) => (isLight(cell) ? cell.value : null), "#000")] : [];
  return [offScale, dark, ...light] as unknown as Data[]; // Plotly's typings lack 2-D text
}

function heightOf(heatmap: HeatmapData, compact: boolean) {
  const rows = heatmap.y.labels.length;
  if (!isLabelled(heatmap)) return heatmap.pictureHeight ?? 640;
  return rows * Math.max(26, Math.min(compact ? 34 : 64, Math.floor(440 / rows)));
}

export function heatmapFigure(heatmap: HeatmapData, theme: Theme, screen: Screen): Figure {
  const { x, y } = heatmap;
  return {
    data: layers(heatmap, theme, screen.compact),
    layout: {
      ...themedLayout(theme, screen.compact ? 10 : 12),
      height: 34 + heightOf(heatmap, screen.compact),
      margin: { t: 28, r: 3, b: 4, l: 3 },
      xaxis: { ...axis(heatmap, "x", theme), side: "top", range: [-0.5, x.labels.length - 0.5] },
      yaxis: { ...axis(heatmap, "y", theme), range: [y.labels.length - 0.5, -0.5] },
      dragmode: screen.canZoom ? "zoom" : false,
      uirevision: JSON.stringify([x, y]),
    },
  };
}

/** The same data with one cell outlined, which Plotly redraws far sooner than new data. */
export function withOutline(figure: Figure, cell: Position | undefined, { token }: Theme): Figure {
  const shapes = cell ? [outline(cell, token("surface"), 6), outline(cell, token("text"), 2)] : [];
  return { ...figure, layout: { ...figure.layout, shapes } };
}

/** With the axis titles and the scale that the page draws around it. */
export function standalone(figure: Figure, heatmap: HeatmapData, unit: string, ends: string[]) {
  const { data, layout } = figure;
  const from = SCALES[heatmap.scale ?? "sequential"].from * heatmap.max;
  const colorbar = {
    title: { text: plain(unit), side: "right" },
    tickvals: [from, heatmap.max],
    ticktext: ends,
    thickness: 12,
    outlinewidth: 0,
  };
  const titled = (name: "x" | "y") => ({
    ...layout[`${name}axis`],
    title: { text: plain(heatmap[name].title), standoff: 8 },
  });
  return {
    data: data.map((trace, i) => (i === 1 ? { ...trace, showscale: true, colorbar } : trace)),
    layout: { ...layout, xaxis: titled("x"), yaxis: titled("y"), margin: { t: 52 } },
  } as Figure;
}
