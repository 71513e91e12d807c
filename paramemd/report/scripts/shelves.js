// Entities by PARA type, and the memories that belong to none.

const CARDS = 12;

function entityCard(entity) {
  const best = entity.passing.find((fact) => !fact.until) ?? entity.passing[0];
  const links = entity.neighbours.length ? ` · ${counted(entity.neighbours.length, "link")}` : "";
  return button(
    `box.card.${entity.group}`,
    () => openEntity(entity),
    identity(entity, element("b", marked(entity.name)), counted(entity.active.length, "fact") + links),
    best && element(best.until ? "s.excerpt.quiet" : "span.excerpt", marked(best.text)),
    tierBar(entity.active),
  );
}

function memoryCard(memory) {
  const about = `${day(memory.date)} · ${memory.category}`;
  const text = element(memory.until ? "s.excerpt.quiet" : "span.excerpt", marked(memory.text));
  return button("box.card.memories", () => openEntity(memories, memory), text, element("small.quiet", about));
}

function shelf(title, items, card) {
  const heading = element("h2", title, element("small", number(items.length)));
  return items.length ? [element("section", heading, paged(element("div.cards"), items, CARDS, card))] : [];
}

function drawShelves() {
  const ranked = data.entities
    .filter((entity) => entity.shown)
    .sort((one, other) => isNamed(other) - isNamed(one) || weight(other) - weight(one));
  const ofGroup = (group) => ranked.filter((entity) => entity.group === group);
  const sections = [
    ...Object.entries(GROUPS).flatMap(([group, title]) => shelf(title, ofGroup(group), entityCard)),
    ...shelf(memories.name, memories.passing.filter((memory) => isFiltering() || !memory.until), memoryCard),
  ];
  const nothing = isFiltering() ? "Nothing matches." : "Nothing is remembered yet. Facts appear as notes are written.";
  byId("shelves").replaceChildren(...(sections.length ? sections : [element("p.quiet", nothing)]));
}
