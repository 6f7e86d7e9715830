// What a mark has besides its value: the ends of its error bars, a box's statistics, a bin's edges, a bubble's rim.

const NAMES = {
  x: "x",
  low: "low",
  high: "high",
  x_low: "x low",
  x_high: "x high",
  q1: "Q1",
  q3: "Q3",
  from: "from",
  to: "to",
  size: "size",
  outliers: "outliers",
  samples: "samples",
  n: "n",
  weight: "weight",
  colour: "colour",
};

export const isAlongX = (part) => ["x_low", "x_high", "from", "to"].includes(part);
export const isOutlier = (part) => part.startsWith("outlier ");
export const isSample = (part) => part.startsWith("sample ");
/** Whether it shares its cell with others of its sort. */
export const isListed = (part) => isOutlier(part) || isSample(part);
export const isPart = (end) => end !== "at" && end !== "base";
/** Whether the table's cell belongs to a mark, and not to a name. */
export const isOfMark = (cell) => Boolean(cell) && !isName(cell);
export const isName = (cell) => cell?.field === "series" || cell?.field === "category";

/** `end` is "at", "base" or the name of a part. */
export const pixelOf = (mark, end) => (isPart(end) ? mark.parts?.[end]?.at : mark[end]);
export const endsOf = (mark) => ["at", ...(mark.base ? ["base"] : []), ...Object.keys(mark.parts ?? {})];
/** The table's field for a handle, and the other way round. */
export const fieldOf = (end) => (!isPart(end) ? "value" : isListed(end) ? `${end.split(" ")[0]}s` : end);
export const endOf = (mark, field) => endsOf(mark).find((end) => fieldOf(end) === field) ?? "at";

export function textIn(mark, field) {
  if (field === "value" || field === "x") return field === "x" ? mark.x : mark.text;
  if (mark.cells?.[field]) return mark.cells[field];
  return endsOf(mark)
    .filter((end) => fieldOf(end) === field)
    .map((end) => mark.parts[end].text)
    .join(" ");
}

export function nameOf(field, view) {
  if (field === "size" && !view.sizeLegend) return "relative size";
  return NAMES[field] ?? (view.fields.includes("q1") ? "median" : "value");
}

/** What the tool for parts adds to this type of chart, and how; nothing on a polar one. */
export function partTool({ kind }) {
  if (kind === "box")
    return { name: "Boxes", hint: "Click outwards from each median: the quartile, the whisker's end, then outliers" };
  if (kind === "histogram") return { name: "Bin edges", hint: "Click the corners of each bin" };
  if (kind && !["pie", "radar", "polar", "heatmap"].includes(kind))
    return { name: "Error bars", hint: "Click each end, or draw through those of a series", draws: true };
}
