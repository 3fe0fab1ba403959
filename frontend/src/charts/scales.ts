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
