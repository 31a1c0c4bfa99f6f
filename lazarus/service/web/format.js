// Figures, filings and statuses in words.

import { h } from "./dom.js";

const SCALES = { 1e3: " thousand", 1e6: " million", 1e9: " billion", 1e12: " trillion" };
const SUFFIXES = { percent: "%", days: " days", ratio: "", count: "" };
const TONES = {
  good: ["verified", "supported", "printed", "derived", "entailed", "approved", "passed"],
  doubt: ["unverified", "unverifiable", "unsupported", "pending"],
  bad: ["contradicted", "rejected", "error", "failed"],
};

export const isMoney = (unit) => !(unit in SUFFIXES) && !unit.endsWith("_per_share");

/** Such as "$1,577 million". Without a scale, a large amount is in millions. */
export function quantity({ amount, unit, scale }) {
  const perShare = unit.endsWith("_per_share");
  const money = !(unit in SUFFIXES);
  const scaled = !perShare && (money || unit === "count");
  const divisor = scaled ? (scale ?? (Math.abs(amount) >= 1e6 ? 1e6 : 1)) : 1;
  const size = Math.abs(amount) / divisor;
  const digits = size.toLocaleString("en-US", {
    minimumFractionDigits: perShare ? 2 : 0,
    maximumFractionDigits: size < 0.1 || perShare ? 4 : scaled ? 3 : 2,
  });
  const currency = unit.replace("_per_share", "");
  const prefix = !money ? "" : currency === "usd" ? "$" : `${currency.toUpperCase()} `;
  const suffix = perShare ? " per share" : (SUFFIXES[unit] ?? "");
  return `${amount < 0 ? "-" : ""}${prefix}${digits}${SCALES[divisor] ?? ""}${suffix}`;
}

export function period({ fiscal_quarter: quarter, fiscal_year: year, period_end: end }) {
  return year ? `${quarter ? `Q${quarter} ` : ""}FY${year}` : (end ?? "");
}

export function title(filing) {
  if (!filing.company) return filing.name;
  return [filing.company, period(filing), filing.form].filter(Boolean).join(" ");
}

/** The ways to write "10-K" or "Johnson & Johnson" all come to the same letters. */
export const squash = (text) =>
  text.normalize("NFKD").toLowerCase().replaceAll("&", "and").replace(/[^\p{L}\p{N}]/gu, "");

export const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export const plural = (count, noun) => `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

export const moment = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const tone = (status) =>
  Object.keys(TONES).find((name) => TONES[name].includes(status)) ?? "plain";

export const badge = (status) => h(`span.badge.${tone(status)}`, {}, words(status));
