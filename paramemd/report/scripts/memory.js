// The data, and the part of it that the filter lets through.

const data = JSON.parse(byId("data").textContent);
const GROUPS = {
  people: "People",
  companies: "Companies",
  projects: "Projects",
  resources: "Resources",
  inbox: "Inbox",
  archives: "Archives",
};
const TIERS = ["hot", "warm", "cold"];

const memories = { path: "", name: "Memories", group: "memories", aliases: [], facts: data.memories };
const entities = new Map(data.entities.map((entity) => [entity.path, entity]));
const factsByRef = new Map();
const filter = { words: [], tier: null };

for (const holder of [...data.entities, memories]) {
  holder.neighbours = [];
  holder.active = holder.facts.filter((fact) => !fact.until);
  holder.words = holder === memories ? "" : fold([holder.name, ...holder.aliases].join(" "));
  for (const fact of holder.facts) {
    factsByRef.set(fact.ref, Object.assign(fact, { holder, replaced: [] }));
  }
}
for (const fact of factsByRef.values()) {
  factsByRef.get(fact.successor)?.replaced.push(fact);
}
for (const [one, other] of data.links) {
  entities.get(one).neighbours.push(entities.get(other));
  entities.get(other).neighbours.push(entities.get(one));
}

const age = (date) => (Date.parse(data.today) - Date.parse(date)) / 86_400_000;
const isFiltering = () => filter.words.length > 0 || filter.tier !== null;
const isNamed = (holder) => filter.words.every((word) => holder.words.includes(word));

function hasWords(fact) {
  return filter.words.every((word) => {
    fact.words ??= fold(`${fact.text} ${fact.category}`);
    return fact.words.includes(word) || fact.holder.words.includes(word);
  });
}

/** Sets on each holder the facts that pass, and whether it is shown at all. */
function applyFilter() {
  for (const holder of [...data.entities, memories]) {
    holder.worded = holder.facts.filter(hasWords);
    holder.passing = holder.worded.filter((fact) => !filter.tier || fact.tier === filter.tier);
    holder.shown = holder.passing.length > 0 || (!filter.tier && isNamed(holder));
  }
}

function tierCounts(facts) {
  const counts = { hot: 0, warm: 0, cold: 0 };
  for (const fact of facts) {
    if (fact.tier) counts[fact.tier] += 1;
  }
  return counts;
}

/** What it replaced, and what those replaced, latest first. Stored chains can have loops. */
function historyOf(fact) {
  const found = new Set([fact]);
  for (const later of found) {
    later.replaced.forEach((earlier) => found.add(earlier));
  }
  return [...found].slice(1).sort((one, other) => other.date.localeCompare(one.date));
}
