// Ranks the results of Quarto's search box. Quarto would ask Fuse for the query as one phrase, and
// knows nothing of the manual's parts, so this class stands in for Fuse.
const FIELDS = { title: 12, subtitle: 6, section: 5 }; // what a word is worth in each
const PARTS = { Start: 1.5, Guides: 1.5, Metrics: 1.3, Reference: 1, Internals: 1 };
const EXACT_NAME = 100;
const PER_PAGE = 3;

// Lower case, and with no plural "s". `read_graph` is one word, and also two.
function words(text = "") {
  const found = text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  const parts = found.filter((word) => word.includes("_")).flatMap((word) => word.split("_"));
  return [...found, ...parts].map((word) => word.replace(/(?<=...)s$/, ""));
}

// A word that is only begun counts for less, so that "PAG" is not "page".
function hits(word, among) {
  const whole = among.filter((other) => other === word).length;
  return whole || (among.some((other) => other.startsWith(word)) ? 0.1 : 0);
}

function score({ item, fields }, query) {
  const asked = query.toLowerCase().replace(/^cm\.|\(\)?$/g, "");
  if (item.names?.some((name) => name.toLowerCase() === asked)) return EXACT_NAME;
  let total = 0;
  for (const word of words(query)) {
    let worth = Math.log2(1 + hits(word, fields.text));
    for (const [field, weight] of Object.entries(FIELDS)) worth += weight * Math.min(hits(word, fields[field]), 1);
    if (!worth) return 0;
    total += Math.sqrt(worth); // to match every word well beats matching one very well
  }
  return total * PARTS[item.part];
}

window.Fuse = class {
  entries = [];

  add(item) {
    const fields = ["text", ...Object.keys(FIELDS)].map((field) => [field, words(item[field])]);
    this.entries.push({ item, fields: Object.fromEntries(fields) });
  }

  search(query, { limit }) {
    const isInternal = ({ item }) => item.part === "Internals";
    const ranked = this.entries
      .map((entry) => ({ item: entry.item, score: score(entry, query.trim()) }))
      .filter((result) => result.score)
      .sort((a, b) => isInternal(a) - isInternal(b) || b.score - a.score);
    const byPage = Map.groupBy(ranked, ({ item }) => item.href.split("#")[0]);
    return [...byPage.values()].flatMap((results) => results.slice(0, PER_PAGE)).slice(0, limit);
  }
};
