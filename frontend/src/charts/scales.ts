/** Viridis (van der Walt and Smith): even in lightness, so it reads with any colour vision. */
export const SEQUENTIAL = [
  "#440154",
  "#482475",
  "#414487",
  "#355f8d",
  "#2a788e",
  "#21918c",
  "#22a884",
  "#44bf70",
  "#7ad151",
  "#bddf26",
  "#fde725",
];

/** The share of that scale above which black text has more contrast than white. */
export const SEQUENTIAL_TURNS_LIGHT = 0.44;

export const colorscale = (colours: string[]): [number, string][] =>
  colours.map((colour, i) => [i / (colours.length - 1), colour]);

/** ColorBrewer's orange and blue ramps (Brewer), a pair that every kind of colour vision tells apart. */
const LOSS = ["#8c2d04", "#d94801", "#f16913", "#fdae6b", "#fee6ce"];
const GAIN = ["#deebf7", "#9ecae1", "#4292c6", "#2171b5", "#084594"];

export interface Scale {
  colours: string[];
  /** Where it starts, as a multiple of where it ends. */
  from: 0 | -1;
  /** Whether black text reads better than white on a value, given as a share of the end. */
  isLight: (share: number) => boolean;
}

export const SCALES = {
  sequential: { colours: SEQUENTIAL, from: 0, isLight: (share) => share > SEQUENTIAL_TURNS_LIGHT },
  diverging: { colours: [...LOSS, ...GAIN], from: -1, isLight: (share) => Math.abs(share) < 0.72 },
} satisfies Record<string, Scale>;

/** Okabe and Ito's colours for series, less the black and the yellow that one theme would hide. */
const CATEGORICAL = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"];

export const seriesColour = (index: number) => CATEGORICAL[index % CATEGORICAL.length] ?? "";

/** Tells apart the series that share a colour. */
export const seriesLap = (index: number) => Math.floor(index / CATEGORICAL.length);
