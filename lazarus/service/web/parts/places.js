// Where a figure or a claim comes from, with all that is known to tell its cell from its neighbours.

export const citedPlace = (citation) => ({ ...citation, label: `${citation.document}, page ${citation.page}` });

/** The printed inputs of an answer, a verdict or a table's cell. */
export function operandPlaces({ calculation, citations = [] }) {
  return (calculation?.operands ?? []).map((operand) => {
    const { sha256, page, box, amount, column, printed } = operand;
    const onPage = citations.filter((cited) => cited.sha256 === sha256 && cited.page === page);
    const printing = onPage.filter(({ quote }) => quote.includes(printed.replace(/^[$(\s]+|[)%\s]+$/g, "")));
    const quoting = printing.find(({ quote }) => quote.includes(operand.label)) ?? printing[0];
    const label = [operand.label, operand.period].filter(Boolean).join(", ");
    const quote = quoting?.quote ?? operand.label;
    return { sha256, page, box, amount, column, label, quote, figure: printed, document: onPage[0]?.document };
  });
}

/** A result's inputs or, where it has none, its citations. */
export function sourcePlaces(result) {
  const inputs = operandPlaces(result);
  return inputs.length ? inputs : result.citations.map(citedPlace);
}

/** A wrong figure may be printed too, under another year, so only the right one is ever sought. */
export const correctedPlaces = ({ citations, expected }) =>
  citations.map((citation) => ({ ...citedPlace(citation), amount: expected?.amount }));

/** The one cell of the answer's table that rounds to a claim's figure, if there is just one. */
function cellOf({ text }, table) {
  const [, whole, decimals = ""] = text.replaceAll(",", "").match(/(\d+)(?:\.(\d+))?/) ?? [];
  const rounds = (size) => size.toFixed(Math.min(decimals.length, 20)) === (decimals ? `${whole}.${decimals}` : whole);
  const scale = { million: 1e6, billion: 1e9 }[text.match(/[mb]illion/)] ?? 1;
  const cells = (table?.rows ?? []).flatMap((row) => row.cells).filter((cell) => cell && rounds(Math.abs(cell.amount) / scale));
  return cells.length === 1 && cells[0];
}

export function claimPlaces(claim, result) {
  const inputs = operandPlaces(result);
  if (claim.status === "derived" && inputs.length && (claim.final || !claim.citations.length)) return inputs;
  const cell = claim.status === "derived" && cellOf(claim, result.table);
  if (cell) return sourcePlaces(cell);
  // A quotation that the judge could not find still opens the page that it is said to be on.
  const quoting = claim.citations.length || claim.expected ? [] : result.citations.filter(({ quote }) => quote === claim.text);
  if (quoting.length) return quoting.map(citedPlace);
  if (claim.status !== "printed") return correctedPlaces(claim);
  const sole = claim.final && inputs.length === 1 ? inputs[0] : null;
  return claim.citations.map((citation) => ({ ...citedPlace(citation), figure: claim.text, column: sole?.column }));
}
